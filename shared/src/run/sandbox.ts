// The interface of the sandbox, which runs users' code and schemas and stops them on time. Only plain data crosses it.
import type { HttpMessage } from "../model/request";
import type { FailureKind } from "./failure";

/** The keys of one part of a code's input whose values nobody gave. */
export interface Unknowns {
  readonly keys: readonly string[];
  /** Any key that the part lacks is unknown too, unless it is known to be `absent`. */
  readonly others: boolean;
  readonly absent?: readonly string[];
}

export interface CodeJob {
  /** TypeScript. */
  readonly source: string;
  /** The handler's argument, as JSON. */
  readonly input: string;
  /** The unknown keys of each top-level field of the input. Reading such a key ends the job. */
  readonly unknowns: Readonly<Record<string, Unknowns>>;
  /** The keys of each field that tell the time. Reading such a key counts as reading the clock. */
  readonly clockKeys: Readonly<Record<string, readonly string[]>>;
  /** Milliseconds since 1970. */
  readonly now: number;
  /** Decides the numbers of `Math.random`: a whole number from 1 to 2 ** 30. Left out, it is always the same. */
  readonly seed?: number;
  readonly seconds: number;
  readonly globals: readonly string[];
  readonly consoleMembers: readonly string[];
}

export interface FetchRequest extends HttpMessage {
  /** JSON, for a body that is text too. */
  readonly body: string;
}

/** The reply, the message that `fetch` rejects with, or how the job ends instead. */
export type Fetched =
  | { readonly status: number; readonly headers: Readonly<Record<string, string>>; readonly text: string }
  | { readonly rejection: string; readonly kind: FailureKind }
  | { readonly ending: Ending };

export type Ending =
  /** `result` is JSON. `notANumber` is the first key in it whose value was `NaN`. */
  | { readonly result: string; readonly notANumber?: string }
  /** `line` is a line of the source, counted from 1. */
  | { readonly kind: FailureKind; readonly error: string; readonly line?: number }
  /** What the code needed, and nobody gave. */
  | { readonly lacks: string };

export interface CodeOutcome {
  readonly ending: Ending;
  readonly logs: readonly string[];
  readonly readClock: boolean;
}

/** `schema` and `instance` are JSON. */
export interface ValidationJob {
  readonly schema: string;
  readonly instance: string;
  readonly seconds: number;
}

export interface SchemaFault {
  readonly keyword: string;
  readonly keywordLocation: string;
  readonly instanceLocation: string;
  readonly error: string;
}

/** Each call rejects with the signal's reason, once that is aborted. */
export interface Sandbox {
  runCode(job: CodeJob, fetch: (request: FetchRequest) => Promise<Fetched>, signal?: AbortSignal): Promise<CodeOutcome>;
  /** The instance's faults, or a message if the schema cannot be applied. Undefined if the time ran out. */
  validate(job: ValidationJob, signal?: AbortSignal): Promise<readonly SchemaFault[] | string | undefined>;
}
