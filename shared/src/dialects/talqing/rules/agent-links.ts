// How agents and tools name each other.

import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { invalidValue } from "../../../lowering/structure";
import { eachStep, type Tool } from "../../../model/document";
import { SETTINGS_FILE } from "../../../model/file-names";
import { agentsIn, isTaskIn } from "../../../project/facts";
import type { Surroundings } from "../../../project/file-in-project";
import { duplicateName } from "../../../rules/names";
import { inlineJson } from "../../../syntax/insert";
import { globFor, relativeTo } from "../../../text/paths";
import { listOf, sentences, tick } from "../../../text/words";
import { agentsWhere } from "../agent/attachments";
import { inlineTools, linkedTools } from "../agent/toolbox";
import { AGENT_EXAMPLE, agentExample } from "../examples";
import { consequence } from "../tokens/places";
import { isUuid } from "./references";

const [ID, OTHER_ID] = ["7a1e5f0c-1111-4222-8333-944445555666", "0b9c1f5e-1111-4222-8333-944445555666"];
const BYE = inlineJson({ id: ID, name: "bye", operations: [{ kind: "end_call" }] });

export const unlinkedTool: Rule = {
  code: "unlinked-tool",
  severity: "info",
  explanation:
    "No file of the project has this `tool_id` as its `id`, so that tool is not checked against the agent. Give its file the `id`, or name the agent's tool files under `attach` in `tooldef.json`. For a hook or a task, only the `id` will do.",
  example: () => ({
    file: AGENT_EXAMPLE,
    wrong: agentExample({ tools: [{ tool_id: OTHER_ID }] }),
    right: agentExample({ tools: [{ tool_id: OTHER_ID }] }),
    besideRight: { "b.tool.json": BYE.replace(ID, OTHER_ID) },
  }),
  file(surroundings, report) {
    const { document } = surroundings;
    const attaching = () => {
      const own = globFor(relativeTo(surroundings.folder, document.path));
      const tools = own.replace(/[^/]*$/, "**/*.tool.{json,jsonc}");
      const change = surroundings.addToSettings("attach", new Map([[own, [tools]]]));
      return change ? [{ title: `Attach this folder's tools to the agent in ${SETTINGS_FILE}`, ...change }] : [];
    };
    for (const { links, task } of agentsIn(document)) {
      for (const { id, hook } of links) {
        if (!isUuid(id.value) || surroundings.referredTo("tool", id.value).length > 0) continue;
        const role = hook ? "as a hook" : isTaskIn(document, { task }) ? "against this task" : undefined;
        if (!role && surroundings.settings.hasAttach(document.path)) continue;
        report({
          span: id,
          message: `No file has this \`id\`, so the tool is not checked ${role ?? "against this agent"}. Give its file the \`id\`${role ? "" : `, or name it under \`attach\` in ${SETTINGS_FILE}`}.`,
          fixes: role ? undefined : attaching,
        });
      }
    }
  },
};

export const handoffInTask: Rule = {
  ...invalidValue,
  kinds: ["handoff"],
  step({ kindNode }, scope, report) {
    const tasks = agentsWhere(scope, ({ agent }) => agent.isTask);
    if (!tasks || !kindNode) return;
    report({
      span: kindNode,
      message: `This is a tool of ${tasks.named}, and a task may not hand off. Do that in a tool of the agent. ${consequence("agent publish")}`,
      related: tasks.related,
    });
  },
};

export const duplicateGeneratedName: Rule = {
  ...duplicateName,
  tool: undefined,
  file(surroundings, report) {
    const { agent } = surroundings.document;
    if (!agent?.generated?.length) return;
    const callable = ({ hook }: { hook?: string }) => !hook;
    const taken = new Set([
      ...inlineTools(surroundings.document, agent)
        .filter(callable)
        .map(({ name }) => name?.value),
      ...linkedTools(surroundings, agent.links.filter(callable)).map(({ name }) => name),
    ]);
    for (const { name, node } of agent.generated) {
      if (taken.has(name))
        report({
          span: node,
          message: `This makes a tool called ${tick(name)}, and the agent has another of that name. A name must be unique, so rename one.`,
        });
      taken.add(name);
    }
  },
};

/** The shared keys that another tool or a prompt reads, and that nothing but this tool supplies. */
function keysOnlyFrom({ surroundings, tool, dialect }: Scope): string[] {
  const keys: string[] = [];
  eachStep(tool.steps, ({ writes }) => {
    for (const { root, key } of writes) {
      if (dialect.roots.get(root)?.fixed?.has(key) || surroundings.isSupplied(root, key, tool)) continue;
      const readers = [...surroundings.facts(`reads ${root}`, key)];
      if (readers.some((fact) => surroundings.isAboutAnother(fact, tool))) keys.push(`${root}.${key}`);
    }
  });
  return keys;
}

/** Whether an agent may have the tool in a way that the files do not show. */
function mayBeUsedUnseen(surroundings: Surroundings, tool: Tool): boolean {
  const leadsOutside = (kind: "tool" | "task") => (reference: string) =>
    surroundings.referredTo(kind, reference).length === 0;
  // A stored task that has no file may have any tool, and an id that no file has may belong to a tool with no `id`.
  if ([...surroundings.keys("task links")].some(leadsOutside("task"))) return true;
  if (tool.id) return false;
  const references = [...surroundings.keys("links")];
  return references.some(leadsOutside("tool")) || references.every((each) => surroundings.hasFact("tool id", each));
}

export const unusedTool: Rule = {
  code: "unused-tool",
  severity: "hint",
  faded: true,
  explanation:
    "The project's agents and tasks list their tools by name or by id, but none lists this one. It is a warning if the tool alone writes a key that something reads, since that key then stays empty.",
  example: () => ({
    wrong: BYE,
    right: BYE.replace(ID, OTHER_ID),
    beside: { [AGENT_EXAMPLE]: agentExample({ tools: [{ tool_id: OTHER_ID }] }) },
  }),
  tool(scope, report) {
    const { surroundings, tool } = scope;
    if (tool.role !== "stored" || !tool.name || scope.agents.length > 0) return;
    if (surroundings.keys("links").next().done || surroundings.linksTo("tool", tool).length > 0) return;
    if (mayBeUsedUnseen(surroundings, tool)) return;
    const keys = keysOnlyFrom(scope);
    report({
      span: tool.name,
      severity: keys.length > 0 ? "warning" : undefined,
      message: sentences(
        "No agent has this tool, so it never runs.",
        keys.length > 0 && `Nothing else writes ${listOf(keys)}, so whatever reads that finds it empty.`,
        "List it under an agent's `tools`, or in a hook.",
      ),
    });
  },
};
