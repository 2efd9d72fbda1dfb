import type { Step } from "./document";
import type { Shape } from "./shape";

/** The names that a platform's scenarios use for the parts of a run. */
export interface ScenarioTerms {
  /** The fields of `expect`, and of a step in it, besides the fields that every run has. */
  readonly ofRun: Readonly<Record<string, Shape>>;
  readonly ofStep: Readonly<Record<string, Shape>>;
  /** The fields of a whole call's `expect`, besides `requests`. Left out if the platform has no calls. */
  readonly ofCall?: Readonly<Record<string, Shape>>;
  /** What a new `expect` gets after `ok` and `requests`. */
  readonly recorded: readonly string[];
  /** What a new `expect` of a whole call gets. */
  readonly recordedOfCall?: readonly string[];
  /** The fields of a step that hold a `store` and a `key`, or a list of objects that do. */
  readonly storing?: readonly string[];
  /** The expectations whose fields are an operation's own, so that a rename of a tool reaches the texts in them. */
  readonly withOperationFields?: readonly string[];
  /** The root whose keys stand in braces in its own `route`. */
  readonly routed?: string;
  /** The field of `given` that stops the clock. */
  readonly clock?: string;
  /** What a step calls other than by a request of its own, as far as its text shows. */
  callsOf?(step: Step): readonly WrittenCall[];
}

/** A call as a tool writes it. */
export interface WrittenCall {
  readonly kind: "http" | "fetch" | "rpc" | "transfer";
  /** The first word of a reply's key: a request's method, or else the kind. */
  readonly verb: string;
  /** The URL or the name, in the parts between the values that only a run knows. */
  readonly target: readonly string[];
}
