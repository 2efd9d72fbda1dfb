// Names of tools in the texts that the model reads.
import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { once } from "../../../collections";
import { respellings } from "../../../lowering/respellings";
import { agentKey, type Fact, nameGroup } from "../../../project/facts";
import { isWithin, type StringNode } from "../../../syntax/node";
import { sourceSpan } from "../../../syntax/strings";
import { nearest } from "../../../text/spelling";
import { type SnakeWord, snakeWordsIn } from "../../../text/tool-names";
import { capitalised, didYouMean, listOf, sentences, tick } from "../../../text/words";
import { agentsWhere } from "../agent/attachments";
import { projectAgents } from "../agent/starting";
import { storedTools, type Toolbox, toolboxOf } from "../agent/toolbox";
import { AGENT_EXAMPLE, agentExample } from "../examples";
import { isInScenarios, isOtherName } from "./vocabulary";

/** Judges the words in the texts of one tool, or of one agent's prose. It looks at the project only as far as it must. */
class ToolNames {
  /** The tools of each agent that has this one. Undefined if some cannot be seen. */
  private readonly toolboxes = once((): Toolbox[] | undefined => {
    const all = this.scope.agents.map(({ agent }) => toolboxOf(this.scope.surroundings, agent));
    return all.every((each) => each !== undefined) ? all : undefined;
  });
  private readonly stored = once(() => storedTools(this.scope.surroundings));
  private readonly agents = once(() => projectAgents(this.scope.surroundings));
  private readonly allPaths = once(() => [...new Set([...this.stored(), ...this.agents()].map(({ path }) => path))]);
  /** The tools that the model has when it reads the text. If nothing says which, all of the project's. */
  readonly available = once(() => {
    const toolboxes = this.toolboxes() ?? [];
    const isOpen = toolboxes.length === 0 || toolboxes.some((each) => each.isOpen);
    return new Set([
      ...toolboxes.flatMap(({ callable }) => callable),
      ...(isOpen ? this.stored().map(({ key }) => key) : []),
    ]);
  });

  constructor(private readonly scope: Scope) {}

  private storedCalled(word: string): Fact[] {
    const { dialect, surroundings } = this.scope;
    return [...surroundings.facts(nameGroup(dialect, { role: "stored" }, ""), word)];
  }

  private isInlineSomewhere(word: string): boolean {
    const { dialect, surroundings } = this.scope;
    return this.agents().some(({ path }) => surroundings.hasFact(nameGroup(dialect, { role: "inline" }, path), word));
  }

  /** The agents that have a stored tool of this name. */
  private usersOf(word: string): string[] {
    return this.storedCalled(word)
      .flatMap(({ owner, path }) => (owner ? this.scope.surroundings.agentsOf(owner, path) : []))
      .map(({ agent }) => agentKey(agent));
  }

  /** `elsewhere` for a tool of the project that the model lacks here, and `nowhere` for a name that nothing has. */
  faultOf({ word, marking }: SnakeWord, text: StringNode): "elsewhere" | "nowhere" | undefined {
    const { surroundings, tool, agents } = this.scope;
    const ownPath = surroundings.document.path;
    const users = this.usersOf(word);
    if (word === tool.name?.value || agents.some(({ agent }) => users.includes(agentKey(agent)))) return undefined;
    if (isOtherName(word, [ownPath], surroundings)) return undefined;
    const toolboxes = this.toolboxes();
    if (!toolboxes || this.available().has(word) || toolboxes.some(({ hooks }) => hooks.includes(word)))
      return undefined;

    if (this.storedCalled(word).length > 0 || this.isInlineSomewhere(word)) {
      // The description of a handoff or a task may well say what the other side can do.
      const isOfEntry = tool.role === "prose" && text.key?.value === "description";
      const paths = toolboxes.flatMap((each) => each.paths);
      const isFine = toolboxes.length === 0 || (isOfEntry && (users.length > 0 || this.isInlineSomewhere(word)));
      return isFine || isOtherName(word, paths, surroundings) ? undefined : "elsewhere";
    }
    // An argument's description often quotes its values, and a tool without an agent may be used with tools that we cannot see.
    const isMarked =
      toolboxes.length > 0 &&
      (marking === "sure" || word.startsWith("handoff_to_") || (marking && !isWithin(text, tool.schema?.root)));
    if (!isMarked && nearest(word, this.available()).length === 0) return undefined;
    const paths = [ownPath, ...this.allPaths()];
    return isOtherName(word, paths, surroundings) || isInScenarios(word, paths, surroundings) ? undefined : "nowhere";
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
    'A text for the model names a tool that the model does not have. It cannot call it, and may pretend that it did. Such texts are prompts, descriptions, and those of `add_message` and `generate_reply`. A word in snake case counts if it is a tool of the project that the agent lacks. It also counts if it names nothing in the project, and is near a tool\'s name, in backticks, after "call", "use", "run", "invoke", "with", "via" or "offer", or before "tool" or "function". Nothing is reported while some of the agent\'s tools cannot be seen, such as those of an MCP server.',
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
    for (const text of scope.tool.guidance?.() ?? []) {
      for (const found of snakeWordsIn(text.value)) {
        const fault = names().faultOf(found, text);
        if (!fault) continue;
        const available = names().available();
        const [span, meant] = [sourceSpan(text, found), nearest(found.word, available)];
        report({
          span,
          message: sentences(
            `${whoLacks(scope)} no tool ${tick(found.word)}, so the model cannot call it, and may pretend that it did.`,
            fault === "elsewhere"
              ? "Add it under the agent's `tools`, or reword this."
              : didYouMean(meant) ||
                  (available.size > 0 ? `The model has ${listOf(available)}.` : "Add it under `tools`."),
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
