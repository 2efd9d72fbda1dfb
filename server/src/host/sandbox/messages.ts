// What the supervisor and its worker say to each other.
import type { MessagePort } from "node:worker_threads";
import type { CodeJob, FetchRequest, ValidationJob } from "#core";

export type Job = { readonly code: CodeJob } | { readonly validation: ValidationJob };

/** Each event is sent as it happens, so that it is not lost if the worker has to be ended. */
export type WorkerEvent =
  /** The job times out so many seconds from now. This replaces any earlier limit. */
  | { readonly type: "limit"; readonly seconds: number }
  | { readonly type: "log"; readonly line: string }
  | { readonly type: "clock" }
  | { readonly type: "fetch"; readonly request: FetchRequest }
  /** A worker that is `spent` must not be used again. */
  | { readonly type: "done"; readonly answer: unknown; readonly spent?: boolean };

export interface WorkerData {
  /** The answers to `fetch` come here, and `answered` turns to 1 for each. */
  readonly answers: MessagePort;
  readonly answered: Int32Array;
}

export const MEGABYTES = 128;
export const OUT_OF_MEMORY = `the code used more than ${MEGABYTES} MB of memory`;
