import type { Edit } from "../syntax/edits";
/** A request that could not be met, and why. */
export interface Refusal {
  readonly refusal: string;
}

export const isRefusal = (answer: unknown): answer is Refusal =>
  typeof answer === "object" && answer !== null && "refusal" in answer;

/** Edits to a file, which is created if it is not there. */
export interface FileEdits {
  readonly uri: string;
  readonly edits: readonly Edit[];
}

export interface InFile {
  readonly uri: string;
}

/** Both count from 0. */
export interface Position {
  readonly line: number;
  readonly character: number;
}

/** A stretch of a file's text, as LSP gives one. */
export interface EditorLocation extends InFile {
  readonly range: { readonly start: Position; readonly end: Position };
}
