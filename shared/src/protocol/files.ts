import type { FileEdits, InFile, Refusal } from "./common";

/** The client's command that saves the file of a URI. */
export const SAVE_COMMAND = "tooldef.save";

export interface FileInfo {
  /** Such as "Talqing", "Scenarios" or "Settings". */
  readonly label: string;
  readonly settingsUri?: string;
  /** For JSON of another name: whether the settings include it, or else whether they should. */
  readonly standing: "included" | "overlooked" | "foreign";
}

export interface FileRequests {
  "tooldef/fileInfo": [InFile & { readonly text?: string }, FileInfo];
  "tooldef/include": [InFile, FileEdits | Refusal];
  "tooldef/explain": [{ readonly code: string }, string | null];
  "tooldef/templates": [object, { readonly label: string; readonly doc: string; readonly snippet: string }[]];
}
