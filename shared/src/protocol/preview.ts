// What the panel shows of one tool's run, and what the user has chosen there.
import type { Span } from "../syntax/node";

export interface Row {
  readonly label: string;
  readonly pieces: readonly { readonly text: string; readonly token?: string; readonly standIn?: boolean }[];
}

export interface StepView {
  readonly path: string;
  readonly kind: string;
  readonly error?: string;
  /** Where its code threw: the line and column in the file, and the line of the code, each from 1. */
  readonly thrownAt?: {
    readonly line: number;
    readonly column: number;
    readonly codeLine: number;
    /** For code in a file of its own: that file's path, relative to the tool's. The line and column are then in that file. */
    readonly file?: string;
  };
  readonly note?: string;
  readonly rows: readonly Row[];
  /** It has a request that can be copied as curl. */
  readonly sends?: boolean;
}

export interface OutcomeView {
  /** Whether the run succeeds, and the guesses that this rests on, each as a sentence. */
  readonly verdict: string;
  readonly assumed?: string;
  /** What the person hears and the model is told, on a platform that has them. */
  readonly heard?: readonly Row[];
  readonly told?: Row["pieces"];
}

export type Icon =
  | "request"
  | "code"
  | "screen"
  | "fork"
  | "store"
  | "speech"
  | "spark"
  | "note"
  | "keypad"
  | "person"
  | "phone"
  | "stop"
  | "unknown";

/** A step, by what it does. */
export interface Caption {
  readonly icon: Icon;
  readonly title: string;
}

export interface ChartNode extends Caption {
  readonly path: string;
  readonly state: "run" | "failed" | "not run";
  readonly faults: readonly { readonly severity: string; readonly message: string }[];
  readonly branches: readonly {
    readonly name: string;
    readonly taken: boolean;
    readonly nodes: readonly ChartNode[];
  }[];
}

export interface PanelStep extends StepView, Caption {
  /** What was guessed about it, for want of a value: "succeeds". */
  readonly assumption?: string;
  /** The headers of its request that are not sent, since they have no value. */
  readonly droppedHeaders: readonly string[];
}

/** A field of the preview's form. */
export interface Input {
  readonly name: string;
  readonly label: string;
  /** What the run has for it, as it would be typed. */
  readonly value: string;
  /** Where that comes from: "edited", "scenario". With no value, what the run has in its stead. */
  readonly origin: string;
  /** Whether the run has a value for it, a stand-in, or neither. */
  readonly state: "given" | "stand-in" | "absent";
  /** It has a value even when nothing is typed, so an emptied field means empty text. */
  readonly preset?: boolean;
  /** The key under which the tool stores it, if it is part of a reply. */
  readonly storedAs?: string;
  readonly omissible?: boolean;
  readonly type?: string;
  readonly description?: string;
  readonly required?: boolean;
  readonly choices?: readonly string[];
  /** What the choice with no text is called. */
  readonly blank?: string;
  /** The choices are only the usual values, and any other may be typed. */
  readonly takesOtherText?: boolean;
  readonly multiline?: boolean;
}

export interface InputGroup {
  readonly id: string;
  readonly title: string;
  /** Its fields make up the reply to a call. */
  readonly isReply?: boolean;
  readonly inputs: readonly Input[];
}

/** What was typed, by the name of an input. `null` leaves the value out. */
export type Edits = Readonly<Record<string, string | null>>;

/** How the names of a reply's inputs start. `status`, `body` or `body.PATH` follows. */
export const replyPrefix = (id: string): string => `reply(${id}).`;
export const isReplyField = (name: string): boolean => name.startsWith("reply(");

/**
 * Something that gets a reply. Its `id` changes when it is edited. The other two fields let the panel find it again
 * after such an edit: they are digests of its URL, and of everything else in it.
 */
export interface ReplyOwner {
  readonly id: string;
  readonly address: string;
  readonly rest: string;
}

/** The argument of the command `tooldef.showScenario`, which opens a scenario that need not be in any file. */
export interface ShowScenario {
  /** The file of the tool, or of the agent at which the call starts. */
  readonly uri: string;
  /** Which of an agent's inline tools the scenario runs. */
  readonly tool?: string;
  /** As JSON. The `given` that the scenario file shares lies under it. */
  readonly scenario: string;
}

export const SHOW_SCENARIO = "tooldef.showScenario";

/** A turn of a call that is being edited in the panel. */
export interface DraftTurn {
  /** As JSON, the way that a scenario's `call` has it. */
  readonly written: string;
  readonly values: Edits;
}

export interface PreviewChoice {
  readonly tool?: string;
  readonly scenario?: string;
  /** A scenario that is in no file, as JSON. It takes the place of `scenario`. */
  readonly unsaved?: string;
  readonly values: Edits;
  /** For a call, these take the place of the scenario's turns. */
  readonly turns?: readonly DraftTurn[];
  /** The flow is out of sight, so the preview needs no chart. */
  readonly withoutChart?: boolean;
  /** The `now` of an earlier preview, to have the same run again. */
  readonly now?: number;
}

/** What the preview of a tool and the transcript of a call both have. */
export interface PreviewBase {
  readonly tools: readonly string[];
  readonly tool: string;
  readonly scenarios: readonly string[];
  readonly scenario?: string;
  /** What the real clock said, in milliseconds since 1970. */
  readonly now: number;
  readonly replyOwners: readonly ReplyOwner[];
}

export interface Preview extends PreviewBase {
  /** It shows an agent's own greeting and prompt, which are the rows of its one step. */
  readonly isProse: boolean;
  readonly groups: readonly InputGroup[];
  readonly chart: readonly ChartNode[];
  /** Where each operation stands in the file, by its path. */
  readonly spans: Readonly<Record<string, Span>>;
  readonly steps: readonly PanelStep[];
  readonly heard: OutcomeView["heard"];
  readonly told: OutcomeView["told"];
  /** The exact text that the model gets, where `told` is a list of results. */
  readonly modelText?: Row["pieces"];
  readonly error?: string;
}
