// Why a run, or one of its steps, failed.
import type { StepView } from "../protocol/preview";
import type { Node } from "../syntax/node";

export type FailureKind =
  /** Code met an error of the language, such as a `TypeError`, or it cannot be loaded. */
  | "crash"
  /** Code threw an error that its author made. */
  | "throw"
  /** A request, a call to the front end or a transfer got an error, or a reply that cannot be read. */
  | "request"
  /** The arguments do not fit the tool's schema. */
  | "arguments"
  /** The run passed one of tooldef's own limits, so nobody knows what the platform would do. */
  | "limit"
  /** A result lacks a path that the step publishes. */
  | "publish-path"
  /** The step cannot work in this kind of session, such as a transfer in a chat. */
  | "session"
  /** A value cannot be used: a URL, a header or digits cannot be sent, or a comparison has no number. */
  | "value"
  /** The tool needs a secret that is not there. */
  | "secret"
  /** The platform would not publish the tool as it is written, or refuses what it does. */
  | "definition"
  /** The scenario or `--set` gives something impossible, such as an agent that the project lacks. */
  | "setup";

/** Where a failure lies. Whoever throws it gives what they know, and the driver adds the rest. */
export interface FailurePlace {
  /** The path of the step. Undefined if the run failed before its first step. */
  readonly step?: string;
  /** The text at fault, or else the step's `kind`. */
  readonly node?: Node;
  /** The name of the header at fault. */
  readonly header?: string;
  readonly thrownAt?: StepView["thrownAt"];
  /** The line of that throw in the code as it ran, where imported files stand above their importer. */
  readonly joinedLine?: number;
}

/** A result of the run, and no fault in tooldef. The driver catches it. */
export class Failure extends Error {
  constructor(
    readonly kind: FailureKind,
    message: string,
    readonly place: FailurePlace = {},
  ) {
    super(message);
  }
}
