// What the panel shows of a whole call.
import type { EditorLocation, InFile, Refusal } from "./common";
import type {
  DraftTurn,
  InputGroup,
  PanelStep,
  Preview,
  PreviewBase,
  PreviewChoice,
  Row,
  ShowScenario,
} from "./preview";

/** The entry in an agent's list of tools that stands for a whole call. */
export const WHOLE_CALL = "A whole call";

/** The name of the input for what the person says in a turn. */
export const USER_INPUT = "user";

type Text = Row["pieces"];

export interface TranscriptStep extends PanelStep {
  /** The step's key in `places`. */
  readonly id: string;
  readonly heard: readonly Row[];
  /** The status of the reply to each of the step's requests, or why none came. Empty text where nobody has given a reply. */
  readonly statuses: readonly string[];
}

/** A key of the session's store that a run has set. Both values are JSON. */
export interface StoreChange {
  readonly key: string;
  readonly before?: Text;
  readonly after: Text;
}

/** A tool, a hook, or a tool that the platform makes for a handoff or a task. */
export interface RunEvent {
  readonly kind: "run";
  /** The run's key in `places` and in `runs`. Undefined for a handoff or a task, which has no operations. */
  readonly id?: string;
  readonly agent: string;
  readonly name: string;
  readonly hook?: string;
  readonly args: readonly Row[];
  readonly steps: readonly TranscriptStep[];
  readonly changes: readonly StoreChange[];
  /** The results that the model gets, as JSON. */
  readonly told?: Text;
  /** Why the run stopped. The call survives the failure of a hook. */
  readonly error?: string;
}

export type TranscriptEvent =
  | RunEvent
  /** An agent or a task gets the call. `verb` says how: "answers", "takes over". */
  | {
      readonly kind: "agent";
      readonly id?: string;
      readonly agent: string;
      readonly verb: string;
      readonly prompt?: Text;
    }
  | { readonly kind: "speech"; readonly agent: string; readonly text: Text }
  | { readonly kind: "warning" | "end"; readonly text: string };

/** Something that the model can call next. */
export interface Offer {
  readonly name: string;
  readonly kind: "tool" | "handoff" | "task" | "finish";
  readonly description?: string;
  /** The turn that calls it, as JSON. */
  readonly turn: string;
}

export interface TranscriptTurn {
  /** What the person says in this turn. */
  readonly said?: string;
  readonly events: readonly TranscriptEvent[];
  readonly error?: string;
  /** Each part of the scenario's `expect` that does not hold here, as a sentence. Empty once the call is edited. */
  readonly unmet: readonly string[];
  /** The turn rests on a reply or a value that nobody has given. */
  readonly isGuess: boolean;
  readonly groups: readonly InputGroup[];
  /** Who has the call after this turn, and what their model can call. Undefined once the call has ended. */
  readonly next?: { readonly agent: string; readonly offers: readonly Offer[] };
}

export interface CallPreview extends PreviewBase {
  /** What the platform calls the store that outlasts a tool's run. */
  readonly store: string;
  /** The kind of session, in words: "a phone call". */
  readonly session: string;
  /** The call's opening, each of the turns in `draft`, and the call's end. */
  readonly turns: readonly TranscriptTurn[];
  readonly draft: readonly DraftTurn[];
  readonly places: Readonly<Record<string, EditorLocation>>;
  /** Each run as a scenario of its tool alone. */
  readonly runs: Readonly<Record<string, ShowScenario>>;
}

export interface PreviewRequests {
  /** For an agent, the answer is a transcript, unless one of its tools or texts is chosen. */
  "tooldef/preview": [InFile & PreviewChoice, Preview | CallPreview | Refusal];
  /** The requests of one step of the last preview, as shell commands. `step` is its path, or its id in a transcript. */
  "tooldef/curl": [InFile & { readonly step: string }, string | Refusal];
}
