// The settings of an agent that its tools, and the agents that hand off to it, are checked and run by.
import type { Agent } from "../../model/document";

export type Channel = "voice" | "video" | "text";

/** Plain data with no nodes, since the project's index keeps it for closed files. */
export interface AgentTraits {
  /** Undefined if the file's `channel` is invalid. */
  readonly channel?: Channel;
  readonly timezone?: string;
  /** The variables that every starting request must give. */
  readonly required: readonly string[];
  /** Whether its model hears and speaks by itself. */
  readonly isRealtime: boolean;
  /** The settings of its `avatar` and its `tts`, each value as JSON. Undefined if the file has none. */
  readonly avatar?: Readonly<Record<string, string>>;
  readonly tts?: Readonly<Record<string, string>>;
  /** Whether a session starts with the `userdata` that earlier calls saved onto the contact. */
  readonly loadsContact: boolean;
}

/** The traits of an agent, or of the facts about one. Only Talqing has agents, so they are of this type. */
export const traitsOf = (agent: Pick<Agent, "traits">): AgentTraits => agent.traits as AgentTraits;
