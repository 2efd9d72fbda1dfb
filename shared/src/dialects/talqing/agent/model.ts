// A Talqing agent or task, as typed fields that keep their nodes. A field of the wrong type is left out.
import type { Agent, Document, Tool } from "../../../model/document";
import { agentsIn } from "../../../project/facts";
import type { Node, StringNode } from "../../../syntax/node";
import type { AgentTraits } from "../agent-traits";
import type { Hook } from "./hooks";

export interface TalqingAgent extends Agent {
  readonly traits: AgentTraits;
  readonly prompt?: StringNode;
  /** Left out for a text agent, whose greeting Talqing discards. */
  readonly greeting?: StringNode;
  /** The tool of one step that holds the tokens of its prompt, greeting and other texts. */
  readonly prose: Tool;
  readonly variables: readonly StringNode[];
  /** The entries of `tools`, and then its hooks. */
  readonly toolEntries: readonly ToolEntry[];
  readonly handoffs: readonly HandoffEntry[];
  readonly taskEntries: readonly TaskEntry[];
  readonly tasks: readonly TalqingAgent[];
  /** The names under a task's `output`. */
  readonly outputs: readonly StringNode[];
}

export interface ToolEntry {
  readonly node: Node;
  readonly hook?: Hook;
  /** Its `tool_id`. */
  readonly id?: StringNode;
  readonly inline?: Tool;
}

export interface HandoffEntry {
  readonly node: Node;
  readonly name?: StringNode;
  /** The name of the tool that Talqing makes for it. */
  readonly toolName?: string;
  /** Its `agent_id`, unless that is blank. */
  readonly id?: StringNode;
  readonly context: string;
  readonly description?: StringNode;
  readonly message?: StringNode;
}

export interface TaskEntry {
  readonly node: Node;
  /** Also the name of the tool that starts the task. */
  readonly name?: StringNode;
  /** Its `task_id`. */
  readonly id?: StringNode;
  readonly inline?: TalqingAgent;
  readonly description?: StringNode;
  readonly message?: StringNode;
}

/** A file's agent. Only Talqing has agents, so it is of this type. */
export const agentOf = (document: Document): TalqingAgent | undefined => document.agent as TalqingAgent | undefined;

/** A file's agent, and then its inline tasks. */
export const agentAndTasksOf = (document: Document): TalqingAgent[] => agentsIn(document) as TalqingAgent[];
