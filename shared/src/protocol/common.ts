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
