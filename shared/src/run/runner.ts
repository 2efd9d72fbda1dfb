// What the driver needs of a platform, and what it hands to one.
import type { Document, Step, Tool } from "../model/document";
import type { Fields, Piece } from "../model/value";
import type { AgentFacts, Attachment } from "../project/facts";
import type { Recorder } from "./recorder";
import type { RequestStyle } from "./request";
import type { ModelOutput, RunInput, RunStep } from "./run";
import type { LookUp, Substitution } from "./substitute";
import type { Reply } from "./world";

/** The tool to run, with what the run must know of its project. */
export interface RunTarget {
  readonly tool: Tool;
  /** The tool's file. */
  readonly document: Document;
  /** The agents that use the tool, each with the hook that holds it, if one does. */
  readonly attachments: readonly Attachment[];
  /** The agents that can start a task. None if `task` is no task. */
  agentsAbove(task: AgentFacts): readonly AgentFacts[];
  /** Finds any agent of the project by its name. */
  agentCalled(name: string): AgentFacts | undefined;
}

/** One step, as it is being run. */
export interface StepContext {
  readonly step: Step;
  readonly record: RunStep;
  readonly substitution: Substitution;
  /** The successful reply to the step's own request, if it has a request and the world answered. */
  readonly reply?: Reply;
}

/** A platform's state and behaviour for one run. Any method may throw a `Failure`. */
export interface Runtime {
  readonly stores: ReadonlyMap<string, Fields>;
  readonly lookUp: LookUp;
  readonly requestStyle: RequestStyle;
  /** The checks before the first step. */
  start?(): Promise<void>;
  /** A step's work, beyond its own request. */
  perform?(context: StepContext): Promise<void>;
  /** What follows a step that took no branch. Without this method, a step's failure fails the run. */
  after?(step: Step, record: RunStep): "next" | "end" | "fail";
  modelOutput?(ok: boolean): ModelOutput;
  /** The text in which the model gets its list of results. */
  modelText?(): readonly Piece[];
}

export type Runner = (target: RunTarget, input: RunInput, recorder: Recorder) => Runtime;
