// What the driver needs of a platform, and what it hands it.

import type { Step, Tool } from "../model/document";
import type { Fields } from "../model/value";
import type { AgentFacts, Attachment } from "../project/facts";
import type { Journal } from "./journal";
import type { Wire } from "./request";
import type { Given, RunStep, Told } from "./run";
import type { LookUp, Substitution } from "./substitute";
import type { Reply } from "./world";

/** A tool in its place. */
export interface Subject {
  readonly tool: Tool;
  /** The text of its file. */
  readonly text: string;
  /** The agents that have it, each with the hook that it is in, if it is. */
  readonly attachments: readonly Attachment[];
  /** Any agent of its project. */
  agentCalled(name: string): AgentFacts | undefined;
}

/** One step, as it is being run. */
export interface Turn {
  readonly step: Step;
  readonly record: RunStep;
  readonly substitution: Substitution;
  /** The successful reply to the step's own request, where it has one and the world gave one. */
  readonly reply?: Reply;
}

/** How one run goes on one platform. Any part may throw a `Failure`. */
export interface Conduct {
  readonly stores: ReadonlyMap<string, Fields>;
  readonly lookUp: LookUp;
  readonly wire: Wire;
  /** The checks before the first step. */
  start?(): Promise<void>;
  /** A step's work, beyond its own request. */
  perform?(turn: Turn): Promise<void>;
  /** What follows a step that took no branch. Left out, a failure fails the run. */
  after?(step: Step, record: RunStep): "next" | "end" | "fail";
  told?(ok: boolean): Told;
}

export type Runner = (subject: Subject, given: Given, journal: Journal) => Conduct;
