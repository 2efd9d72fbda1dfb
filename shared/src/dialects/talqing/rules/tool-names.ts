// Names of tools in the texts that the model reads.
import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { once } from "../../../collections";
import { respellings } from "../../../lowering/respellings";
import { stepsByPath } from "../../../model/document";
import { type AgentFacts, agentKey, type Group, nameGroup } from "../../../project/facts";
import { isWithin, type StringNode } from "../../../syntax/node";
import { sourceSpan } from "../../../syntax/strings";
import { nearest } from "../../../text/spelling";
import { type SnakeWord, snakeWordsIn } from "../../../text/tool-names";
import { capitalised, didYouMean, listOf, sentences, tick } from "../../../text/words";
import { agentsWhere } from "../agent/attachments";
import { type Toolbox, toolboxOf } from "../agent/toolbox";
import { AGENT_EXAMPLE, agentExample } from "../examples";
import { isOtherName } from "./vocabulary";

/** `elsewhere` is a tool of the project that the model lacks here, and `nowhere` a name that nothing has. */
type Fault = "elsewhere" | "nowhere";

/**
 * Judges the words in the texts of one tool, or of one agent's prose. Listing an agent's tools takes time in a large
 * project, so that comes last, when a word is already likely to be a mistake.
 */
class ToolNames {
  /** The tools of each agent that has this tool. Undefined if some cannot be seen. */
  private readonly toolboxes = once((): Toolbox[] | undefined => {
    const all = this.scope.agents.map(({ agent }) => toolboxOf(this.scope.surroundings, agent));
    return all.every((each) => each !== undefined) ? all : undefined;
  });
  private readonly handsOff = once(() => [...stepsByPath(this.scope.tool).values()].some((step) => step.handsOffTo));

  constructor(private readonly scope: Scope) {}

  /** The group of facts with the names of an agent's inline tools, or else with those of the stored tools. */
  private groupOf(agent?: AgentFacts): Group {
    return nameGroup(this.scope.dialect, { role: agent ? "inline" : "stored", task: agent?.task }, agent?.path ?? "");
  }

  /** Whether nothing says which tools the model has, so that it may have any of the project's. */
  private get isOpen(): boolean {
    const toolboxes = this.toolboxes() ?? [];
    return toolboxes.length === 0 || toolboxes.some(({ isOpen }) => isOpen);
  }

  /** The tools that the model has when it reads the text. */
  *available(): Generator<string> {
    for (const { callable } of this.toolboxes() ?? []) yield* callable;
    if (this.isOpen) yield* this.scope.surroundings.keys(this.groupOf());
  }

  private isToolOfOwnAgent(word: string): boolean {
    const { surroundings, agents } = this.scope;
    const users = [...surroundings.facts(this.groupOf(), word)]
      .flatMap(({ owner, path }) => (owner ? surroundings.agentsOf(owner, path) : []))
      .map(({ agent }) => agentKey(agent));
    return agents.some(
      ({ agent }) => users.includes(agentKey(agent)) || surroundings.hasFact(this.groupOf(agent), word),
    );
  }

  private *namesNearby(): Generator<string> {
    const { surroundings, agents } = this.scope;
    for (const { agent } of agents) yield* surroundings.keys(this.groupOf(agent));
    yield* surroundings.keys(this.groupOf());
  }

  private looksLikeTool({ word, marking }: SnakeWord, text: StringNode): boolean {
    const { tool, agents } = this.scope;
    // An argument's description often quotes its values.
    const isMarked =
      marking === "sure" || word.startsWith("handoff_to_") || (marking && !isWithin(text, tool.schema?.root));
    // A tool without an agent may be used with tools that are not in the project.
    if (isMarked && agents.length > 0) return true;
    return nearest(word, tool.role === "prose" ? this.available() : this.namesNearby()).length > 0;
  }

  private suspicionOf(found: SnakeWord, text: StringNode): Fault | undefined {
    const { surroundings, tool, agents } = this.scope;
    const { word } = found;
    if (word === tool.name?.value || this.isToolOfOwnAgent(word)) return undefined;
    if (!surroundings.hasFact(this.groupOf(), word) && !surroundings.hasFact("inline tools", word))
      return this.looksLikeTool(found, text) && !isOtherName(word, surroundings) ? "nowhere" : undefined;
    // The texts of a handoff or a task may well say what the other side can do.
    const leadsAway = tool.role === "prose" ? text.key?.value === "description" : this.handsOff();
    return agents.length === 0 || leadsAway ? undefined : "elsewhere";
  }

  faultOf(found: SnakeWord, text: StringNode): Fault | undefined {
    const { word } = found;
    const fault = this.suspicionOf(found, text);
    const toolboxes = fault && this.toolboxes();
    if (!toolboxes || toolboxes.some(({ callable, hooks }) => callable.has(word) || hooks.includes(word)))
      return undefined;
    const { surroundings } = this.scope;
    if (this.isOpen && surroundings.hasFact(this.groupOf(), word)) return undefined;
    // An argument or a key may have the same name as another agent's tool.
    return fault === "elsewhere" && toolboxes.some((each) => isOtherName(word, surroundings, each)) ? undefined : fault;
  }
}

function whoLacks(scope: Scope): string {
  const all = agentsWhere(scope, () => true);
  return all ? `${capitalised(all.named)} ${all.agents.length > 1 ? "have" : "has"}` : "The project has";
}

export const unknownToolName: Rule = {
  code: "unknown-tool-name",
  severity: "warning",
  explanation:
    'A text for the model names a tool that the model does not have. It cannot call it, and may pretend that it did. Such texts are prompts, descriptions, and those of `add_message` and `generate_reply`. A word in snake case counts if it is a tool of the project that the agent lacks. It also counts if it names nothing in the project, and is near a tool\'s name, in backticks, after "call", "use", "run", "invoke", "with", "via" or "offer", or before "tool" or "function". A word that reads as a value does not, as in "fails with slot_taken". Nothing is reported while some of the agent\'s tools cannot be seen, such as those of an MCP server.',
  example: () => {
    const tools = [{ tool: { name: "hang_up", operations: [{ kind: "end_call" }] } }];
    return {
      file: AGENT_EXAMPLE,
      wrong: agentExample({ prompt: "At the end, call hang_upp.", tools }),
      right: agentExample({ prompt: "At the end, call hang_up.", tools }),
    };
  },
  tool(scope, report) {
    const names = once(() => new ToolNames(scope));
    const isHook = scope.agents.length > 0 && scope.agents.every(({ hook }) => hook);
    for (const text of scope.tool.guidance?.() ?? []) {
      // The model never reads the descriptions of a hook.
      if (isHook && text.key?.value === "description") continue;
      for (const found of snakeWordsIn(text.value)) {
        const fault = names().faultOf(found, text);
        if (!fault) continue;
        const [span, meant] = [sourceSpan(text, found), nearest(found.word, names().available())];
        const available = listOf(names().available());
        report({
          span,
          message: sentences(
            `${whoLacks(scope)} no tool ${tick(found.word)}, so the model cannot call it, and may pretend that it did.`,
            fault === "elsewhere"
              ? "Add it under the agent's `tools`, or reword this."
              : didYouMean(meant) || (available ? `The model has ${available}.` : "Add it under `tools`."),
            fault === "nowhere" &&
              meant.length === 0 &&
              found.marking === "likely" &&
              "If this is no tool, write it in plain words.",
          ),
          fixes: () => respellings(span, meant),
        });
      }
    }
  },
};
