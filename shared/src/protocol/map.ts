// The map of a project: its agents, their tools, and the keys through which tools pass values to each other.
import type { EditorLocation, InFile, Refusal } from "./common";

export interface MapPart {
  /** Unique in the map. It is made of a letter and digits, and holds no text of the user's. */
  readonly id: string;
  readonly name: string;
  /** Something refers to it, but no file of the project has it. */
  readonly isMissing?: boolean;
}

export interface MapAgent extends MapPart {
  readonly isTask: boolean;
  /** Its tools, and the hooks that run them. */
  readonly tools: readonly { readonly id: string; readonly hook?: string }[];
  /** The agents that it hands off to, and the tasks that it starts. */
  readonly leadsTo: readonly string[];
  /** The keys that its prompt, greeting or other texts read. */
  readonly reads: readonly string[];
}

export interface MapTool extends MapPart {
  readonly description?: string;
  /** Without the keys that it reads only after it has written them. */
  readonly reads: readonly string[];
  readonly writes: readonly string[];
  /** The agents that one of its operations hands off to. */
  readonly leadsTo: readonly string[];
}

export interface MapKey extends MapPart {
  /** A session may start with it: the platform sets it, or the settings list it. */
  readonly isGivenAtStart: boolean;
}

/** Its parts refer to each other by their ids. */
export interface ProjectMap {
  /** What the platform calls the store that holds the keys. */
  readonly store: string;
  readonly agents: readonly MapAgent[];
  readonly tools: readonly MapTool[];
  readonly keys: readonly MapKey[];
}

export interface MapRequests {
  /** The map of a file's project, and where each part is written, by its id. */
  "tooldef/map": [
    InFile,
    { readonly map: ProjectMap; readonly places: Readonly<Record<string, EditorLocation>> } | Refusal,
  ];
}
