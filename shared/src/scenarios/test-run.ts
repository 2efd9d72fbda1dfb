// What happened when a scenario was run, in the form that judging and recording read.
import { entry } from "../collections";
import type { Dialect } from "../model/dialect";
import { type Document, type Step, stepsByPath, type Tool } from "../model/document";
import type { Fields } from "../model/value";
import type { FileInProject } from "../project/file-in-project";
import type { TurnLabel } from "../protocol/testing";
import type { Run } from "../run/run";
import { type ReplyKeyWriter, replyKeysFor } from "./reply-key-writer";
import type { Scenario, Section } from "./scenario";
import type { Exchange } from "./world";

/** One run of one tool. */
export interface ToolRun {
  readonly document: Document;
  readonly tool: Tool;
  /** What a message calls a run that the platform started by itself, such as a hook or a greeting. */
  readonly label?: string;
  /** The values that it started with. */
  readonly given: Fields;
  readonly run: Run;
  readonly exchanges: readonly Exchange[];
}

/** A tool's scenario has one stage. A call has one for its start, one for each turn, and one for its end. */
export interface Stage {
  readonly section: Section;
  readonly turn?: TurnLabel;
  /** Why the turn could not happen, such as a tool that is not there. The call stops here. */
  readonly obstacle?: string;
  /** The run of the tool that the section is about, and any that the platform started, in order. */
  readonly runs: readonly ToolRun[];
  /** What the section's `expect` is compared with. The start of a call has none. */
  readonly outcome?: Fields;
  /** Why the section's tool failed. A hook's failure does not count. */
  readonly error?: string;
}

export interface TestRun {
  readonly scenario: Scenario;
  /** The file of the tool or the agent that the scenario is beside. */
  readonly file: FileInProject;
  readonly dialect: Dialect;
  readonly stages: readonly Stage[];
  /** The moment of the run in ISO 8601, if anything read the clock. */
  readonly clock: string | undefined;
}

export const runsOf = ({ stages }: TestRun): ToolRun[] => stages.flatMap(({ runs }) => runs);

/** The platform turned the run down before its first step. */
export const neverStarted = ({ ok, steps }: Run): boolean => !ok && steps.length === 0;

const steps = new WeakMap<Tool, ReadonlyMap<string, Step>>();

export const stepAt = ({ tool }: ToolRun, path: string): Step | undefined =>
  entry(steps, tool, () => stepsByPath(tool)).get(path);

export const keysOf = ({ tool, document }: ToolRun): ReplyKeyWriter => replyKeysFor(tool, document.dialect as Dialect);
