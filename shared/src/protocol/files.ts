import type { FileEdits, InFile, Refusal } from "./common";

/** The client's command that saves the files of some URIs. */
export const SAVE_COMMAND = "tooldef.save";

/** The client's notification of the URIs of all the files that have a tab. */
export const TABS_NOTIFICATION = "tooldef/tabs";

export interface Template {
  readonly label: string;
  readonly doc: string;
  /** How the name of a file of this kind ends, such as `.agent.json`. */
  readonly ending: string;
  /** A name for the tool or agent, to start from. */
  readonly name: string;
  readonly snippet: string;
}

export interface FileInfo {
  /** Such as "Talqing", "Scenarios" or "Settings". */
  readonly label: string;
  readonly settingsUri?: string;
  /** The names of the environments in those settings. */
  readonly environments: readonly string[];
  /**
   * For a JSON file of another name: the settings include it, or it looks like a tool that they miss, or it is not
   * ours.
   */
  readonly standing: "included" | "overlooked" | "foreign";
}

export interface FileRequests {
  "tooldef/fileInfo": [InFile & { readonly text?: string }, FileInfo];
  "tooldef/include": [InFile, FileEdits | Refusal];
  "tooldef/explain": [{ readonly code: string }, string | null];
  /** With a `name`, each snippet has that one. */
  "tooldef/templates": [{ readonly name?: string }, Template[]];
}
