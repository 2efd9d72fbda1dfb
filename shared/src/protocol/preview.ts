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
  /** Where the step's code threw: the line and column in the file, and the line of the code, each from 1. */
  readonly thrownAt?: {
    readonly line: number;
    readonly column: number;
    readonly codeLine: number;
    /** For code in a file of its own: that file's path, relative to the tool's. The line and column are then in that file. */
    readonly file?: string;
  };
  readonly note?: string;
  readonly rows: readonly Row[];
  /** The step has sent a request, which can be copied as curl. */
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

/** Names a step by what it does, such as `GET /slots`. */
export interface Caption {
  readonly icon: Icon;
  readonly title: string;
}

/** Whether the outcome gives a step a card. The other steps show in the flow, or in what the person hears. */
export const hasCard = ({ icon }: Caption): boolean => !["fork", "store", "speech", "spark"].includes(icon);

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
  /** What the run had to guess about the step, such as "succeeds". */
  readonly assumption?: string;
  /** The request's headers that are not sent, since they have no value. */
  readonly droppedHeaders: readonly string[];
}

/** A field of the preview's form. */
export interface Input {
  readonly name: string;
  readonly label: string;
  /** The value that the run uses, as it would be typed. */
  readonly value: string;
  /** Where the value comes from, such as "scenario". If there is no value, what takes its place, such as "stand-in". */
  readonly origin: string;
  /** Whether the run has a real value, a stand-in, or neither. */
  readonly state: "given" | "stand-in" | "absent";
  /** The field has a value even when nothing is typed, so emptying the field means empty text. */
  readonly preset?: boolean;
  /** For a part of a reply: the key under which the tool stores that part. */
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
  /** The group's fields make up the reply to one request. */
  readonly isReply?: boolean;
  readonly inputs: readonly Input[];
}

/** What was typed, by the name of an input. `null` leaves the value out. */
export type Edits = Readonly<Record<string, string | null>>;

/** How the names of a reply's inputs start. `status`, `body` or `body.PATH` follows. */
export const replyPrefix = (id: string): string => `reply(${id}).`;
export const isReplyField = (name: string): boolean => name.startsWith("reply(");

/**
 * An operation or a `fetch` that gets a reply. Editing the operation changes its `id`. The panel finds it again by
 * `address`, a digest of its URL, or by `rest`, a digest of everything else in it.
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
  /** What goes wrong in the scenario, such as the message of a finding. It is shown until anything is edited. */
  readonly note?: string;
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
  /** Asks only for what the panel shows at first: no chart, and of a very long run only the first steps. */
  readonly isBrief?: boolean;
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
  /** The preview is of an agent's greeting and prompt. Those are the rows of the only step. */
  readonly isProse: boolean;
  readonly groups: readonly InputGroup[];
  readonly chart: readonly ChartNode[];
  /** Where each operation stands in the file, by its path. */
  readonly spans: Readonly<Record<string, Span>>;
  /** A brief preview has only the steps that the outcome shows. */
  readonly steps: readonly PanelStep[];
  /** How many steps ran, how many of those rest on a guess, and how many a brief preview has cut off. */
  readonly counts: { readonly steps: number; readonly guesses: number; readonly cutOff: number };
  readonly heard: OutcomeView["heard"];
  readonly told: OutcomeView["told"];
  /** The exact text that the model gets, where `told` is a list of results. */
  readonly modelText?: Row["pieces"];
  readonly error?: string;
}
