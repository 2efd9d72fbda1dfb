// What scenarios need of a platform on which a whole call can be tested.
import type { Document, Tool } from "../model/document";
import type { Fields } from "../model/value";
import type { FileInProject, Surroundings } from "../project/file-in-project";
import type { LabelledText, Run } from "../run/run";
import type { Host } from "../run/world";
import { field, itemsOf, type Node } from "../syntax/node";
import type { Scenario } from "./scenario";
import type { TestRun } from "./test-run";

/** A tool, or an agent's texts, and the file that holds it. */
export interface ToolInFile {
  readonly document: Document;
  readonly tool: Tool;
}

/** Something that the model can call: a tool of the project, or one that the platform makes, such as a handoff. */
export interface Callable {
  readonly name: string;
  /** Markdown. */
  readonly doc: string;
  readonly own?: ToolInFile;
  /** The arguments of a tool that the platform makes. Undefined if they are not known. */
  readonly parameters?: readonly string[];
  /** Where those arguments are declared, if they are keys of a root, as a task's arguments are its `vars`. */
  readonly parametersAre?: { readonly root: string; readonly of: ToolInFile };
  /** The file with the scenarios that a turn can be `like`. */
  scenarioFile?(): Document | undefined;
}

/** What can be told of a turn without running the call. Several agents may have the call, since a tool may hand off. */
export interface TurnOutline {
  readonly callables: ReadonlyMap<string, readonly Callable[]>;
  /** The texts of each agent that may have the call, and its hooks. */
  readonly agents: readonly ToolInFile[];
  readonly hooks: readonly ToolInFile[];
  /** Says why the model cannot call a name, and what it could do. Undefined if the call may be with an unknown agent. */
  readonly whyNot?: (name: string) => string;
}

/** Given the turns of a call, an outline for each and one for the end. */
export type CallOutliner = (turns: readonly Node[]) => readonly TurnOutline[];

/** Runs a scenario that has a `call`. `now` is the real clock, in milliseconds since 1970. */
export type CallTester = (scenario: Scenario, host: Host, now: number) => Promise<TestRun>;

/** The start of a call, one of its turns, or its end. */
export interface Passage {
  readonly title: string;
  readonly lines: readonly LabelledText[];
  readonly error?: string;
}

export interface CallPreview {
  /** Why the first turn that fails does so. */
  readonly error: string | null;
  readonly passages: readonly Passage[];
  readonly runs: readonly Run[];
  /** What `preview --format json` prints. */
  readonly record: Fields;
}

/** What a platform provides for the calls that start at the agent of a file. */
export interface CallSupport {
  outlinerFor(surroundings: Surroundings, agentPath: string): CallOutliner;
  testerFor(agentFile: FileInProject): CallTester;
  preview(agentFile: FileInProject, scenario: Scenario, host: Host): Promise<CallPreview>;
}

export const turnNodesOf = (scenario: Node | undefined): readonly Node[] => itemsOf(field(scenario, "call"));
