import type { Refusal } from "./common";

/** A request that a source has. */
export interface Importable {
  /** The name of its tool, which is unique in the source. */
  readonly name: string;
  /** What the source itself calls it, such as an `operationId`. */
  readonly id?: string;
  /** Its method and path. */
  readonly line: string;
  readonly description: string;
}

export interface Importables {
  /** The platforms that tools can be made for. The first is the one that the text suggests. */
  readonly platforms: readonly string[];
  readonly requests: readonly Importable[];
}

/** An argument that the model is not asked for. With no `fill`, it must be optional, and is left out. */
export interface WithheldArgument {
  /** Left out, the choice holds for every tool. */
  readonly tool?: string;
  readonly name: string;
  /** The value that is sent in its place, which may have tokens. */
  readonly fill?: string;
}

export interface ImportChoices {
  readonly platform?: string;
  /** The requests to take, by their tool's name or their `operationId`. Left out, all are taken. */
  readonly names?: readonly string[];
  readonly withheld?: readonly WithheldArgument[];
  readonly requiredOnly?: boolean;
  /** The user has gone through the arguments, and needs no advice on their number. */
  readonly isReviewed?: boolean;
}

export interface NewFile {
  readonly name: string;
  readonly text: string;
}

export interface ImportedTool {
  readonly name: string;
  /** By the names that the source gives them. */
  readonly arguments: readonly { readonly name: string; readonly required: boolean; readonly description: string }[];
  readonly file: NewFile;
  readonly scenarios?: NewFile;
}

export const filesOf = ({ file, scenarios }: ImportedTool): NewFile[] => (scenarios ? [file, scenarios] : [file]);

/** The paths that must be free for a new file: its own, and the same with `.jsonc`. */
export const jsonAndJsonc = (path: string): string[] => [path, `${path}c`];

export interface Imported {
  readonly tools: readonly ImportedTool[];
  /** Sentences on what was skipped, what differs from the source, and which secrets to add. */
  readonly remarks: readonly string[];
  readonly skipped: number;
}

export interface ImportRequests {
  "tooldef/importables": [{ readonly text: string; readonly platform?: string }, Importables | Refusal];
  "tooldef/import": [{ readonly text: string } & ImportChoices, Imported | Refusal];
}
