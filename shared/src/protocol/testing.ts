import type { Span } from "../syntax/node";
import type { FileEdits, InFile, Refusal } from "./common";
import type { PreviewChoice } from "./preview";
export interface TestFailure {
  readonly span: Span;
  readonly message: string;
  /** For a part of `expect` that does not hold. */
  readonly path?: string;
  readonly expected?: string;
  readonly actual?: string;
}

export interface TestResult {
  readonly name: string;
  readonly failures: readonly TestFailure[];
}

export interface TestingRequests {
  "tooldef/saveScenario": [InFile & PreviewChoice & { readonly name: string }, FileEdits | Refusal];
  "tooldef/scenarios": [InFile, { readonly name: string; readonly line: number }[] | null];
  "tooldef/runScenarios": [InFile & { readonly indexes?: readonly number[] }, TestResult[]];
}
