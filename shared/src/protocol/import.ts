import type { Refusal } from "./common";

/** A request that a source offers. */
export interface Importable {
  /** Its tool's name, which no other of the source has. */
  readonly name: string;
  /** What the source itself calls it, such as an `operationId`. */
  readonly id?: string;
  /** Its method and path. */
  readonly line: string;
  readonly description: string;
}

export interface NewFile {
  readonly name: string;
  readonly text: string;
}

export interface ImportedTool {
  readonly file: NewFile;
  readonly scenarios?: NewFile;
}

export const filesOf = ({ file, scenarios }: ImportedTool): NewFile[] => (scenarios ? [file, scenarios] : [file]);

/** What must not be there for a new file to be made: the file itself, and its twin with comments. */
export const rivalsOf = (path: string): string[] => [path, `${path}c`];

export interface Imported {
  readonly tools: readonly ImportedTool[];
  /** Sentences on what was skipped, what differs from the source, and which secrets to add. */
  readonly remarks: readonly string[];
  readonly skipped: number;
}

export interface ImportRequests {
  "tooldef/importables": [{ readonly text: string }, readonly Importable[] | Refusal];
  "tooldef/import": [{ readonly text: string; readonly names: readonly string[] }, Imported | Refusal];
}
