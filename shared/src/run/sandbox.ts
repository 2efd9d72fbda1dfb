// What the core asks of whoever can run untrusted work, and end it on time. Only text and plain data cross.
import type { FailureKind } from "./failure";

/** The keys of one part of a code's input whose values nobody gave. */
export interface Unknowns {
  readonly keys: readonly string[];
  /** So is any key that the part lacks. */
  readonly others: boolean;
}

export interface CodeJob {
  /** TypeScript. */
  readonly source: string;
  /** The handler's argument, as JSON. */
  readonly input: string;
  /** By the input's top-level fields. Reading one ends the job. */
  readonly unknowns: Readonly<Record<string, Unknowns>>;
  /** Likewise, the keys that tell the time. Reading one is reading the clock. */
  readonly clockKeys: Readonly<Record<string, readonly string[]>>;
  /** Milliseconds since 1970. */
  readonly now: number;
  readonly seconds: number;
  readonly globals: readonly string[];
  readonly consoleMembers: readonly string[];
}

export interface FetchRequest {
  readonly method: string;
  readonly url: string;
  readonly headers: readonly (readonly [name: string, value: string])[];
  /** JSON, for a body that is text too. */
  readonly body: string;
}

/** The reply, the message that `fetch` rejects with, or how the job ends instead. */
export type Fetched =
  | { readonly status: number; readonly headers: Readonly<Record<string, string>>; readonly text: string }
  | { readonly rejection: string; readonly kind: FailureKind }
  | { readonly ending: Ending };

export type Ending =
  /** JSON. */
  | { readonly result: string }
  /** The line is that of the source, from 1. */
  | { readonly kind: FailureKind; readonly error: string; readonly line?: number }
  /** What the code needed, and nobody gave. */
  | { readonly lacks: string };

export interface CodeOutcome {
  readonly ending: Ending;
  readonly logs: readonly string[];
  readonly readClock: boolean;
}

/** Both are JSON. */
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
  /** What is wrong with the instance, or why that cannot be told. Undefined where the time ran out. */
  validate(job: ValidationJob, signal?: AbortSignal): Promise<readonly SchemaFault[] | string | undefined>;
}
