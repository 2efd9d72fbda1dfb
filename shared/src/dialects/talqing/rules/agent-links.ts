// How agents and tools name each other.

import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { respellings } from "../../../lowering/respellings";
import { invalidValue } from "../../../lowering/structure";
import { eachStep } from "../../../model/document";
import { SETTINGS_FILE } from "../../../model/file-names";
import { agentsIn, ID_GROUPS } from "../../../project/facts";
import type { Surroundings } from "../../../project/file-in-project";
import { duplicateName } from "../../../rules/names";
import { inlineJson } from "../../../syntax/insert";
import { type StringNode, stringsUnder } from "../../../syntax/node";
import { contentOf } from "../../../syntax/strings";
import { globFor, relativeTo } from "../../../text/paths";
import { nearest } from "../../../text/spelling";
import { didYouMean, listOf, sentences, tick } from "../../../text/words";
import { agentsWhere } from "../agent/attachments";
import { agentAndTasksOf, agentOf } from "../agent/model";
import { inlineTools, linkedTools } from "../agent/toolbox";
import { traitsOf } from "../agent-traits";
import { AGENT_EXAMPLE, agentExample } from "../examples";
import { consequence } from "../tokens/places";

const UUID = /^[\da-f]{8}(?:-?[\da-f]{4}){3}-?[\da-f]{12}$/i;
const [ID, OTHER_ID] = ["7a1e5f0c-1111-4222-8333-944445555666", "0b9c1f5e-1111-4222-8333-944445555666"];
const BYE = inlineJson({ id: ID, name: "bye", operations: [{ kind: "end_call" }] });

/** The ids of the files that may be meant: by an id that is nearly theirs, or by their name. */
function idsNear(surroundings: Surroundings, group: "id" | "agent id", text: string): string[] {
  const ids = [...new Set(surroundings.keys(group))];
  const named = ids.filter((id) => [...surroundings.facts(group, id)].some(({ name }) => name === text));
  return named.length > 0 ? named : nearest(text, ids);
}

const idsOf = (entries: readonly { id?: StringNode }[]) => entries.flatMap(({ id }) => id ?? []);

export const invalidId: Rule = {
  ...invalidValue,
  file(surroundings, report) {
    function judge(ids: readonly StringNode[], group?: "id" | "agent id"): void {
      for (const id of ids) {
        if (UUID.test(id.value) || (group && surroundings.hasFact(group, id.value))) continue;
        const meant = group ? idsNear(surroundings, group, id.value) : [];
        report({
          span: id,
          message: sentences(
            `An id is a UUID, and this is ${group ? "neither that nor the `id` of a file" : "not one"}.`,
            didYouMean(meant) || "Copy it from Talqing.",
            consequence("save"),
          ),
          fixes: () => respellings(contentOf(id), meant),
        });
      }
    }
    for (const agent of agentAndTasksOf(surroundings.document)) {
      const targets = idsOf(agent.handoffs);
      judge(idsOf(agent.toolEntries), ID_GROUPS.tool);
      judge(targets, ID_GROUPS.agent);
      judge([...idsOf(agent.taskEntries), ...stringsUnder(agent.node, "mcps", "integration_id")]);
    }
  },
};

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
        if (!UUID.test(id.value) || surroundings.hasFact("id", id.value)) continue;
        const role = hook ? "as a hook" : task === undefined ? undefined : "against this task";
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

export const handoffMismatch: Rule = {
  code: "handoff-mismatch",
  severity: "error",
  explanation: "An agent hands off to one that has another `channel`. A conversation stays on its channel.",
  example: () => {
    const handoffs = [{ name: "Billing", agent_id: ID, description: "For bills." }];
    return {
      file: AGENT_EXAMPLE,
      wrong: agentExample({ channel: "voice", handoffs }),
      right: agentExample({ channel: "text", handoffs }),
      beside: { "b.agent.json": inlineJson({ id: ID, config: { name: "Billing", channel: "text" } }) },
    };
  },
  file(surroundings, report) {
    const agent = agentOf(surroundings.document);
    const own = agent?.traits.channel;
    for (const id of agent && own ? idsOf(agent.handoffs) : []) {
      const target = surroundings.facts(ID_GROUPS.agent, id.value).next().value?.agent;
      const channel = target && traitsOf(target).channel;
      if (!target || !channel || channel === own) continue;
      report({
        span: id,
        message: `This is a \`${own}\` agent and ${tick(target.name)} is a \`${channel}\` one, but a conversation stays on its channel. Give both the same \`channel\`. ${consequence("agent publish")}`,
        related: [{ ...target.span, path: target.path, message: `The agent ${target.name}.` }],
      });
    }
  },
};

export const handoffInTask: Rule = {
  ...invalidValue,
  kinds: ["handoff"],
  step({ kindNode }, scope, report) {
    const tasks = agentsWhere(scope, ({ agent }) => agent.task !== undefined);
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

export const unusedTool: Rule = {
  code: "unused-tool",
  severity: "hint",
  faded: true,
  explanation:
    "A tool has an `id`, and the project's agents name their tools by id, but none names this one. It is a warning if the tool alone writes a key that something reads, since that key then stays empty.",
  example: () => ({
    wrong: BYE,
    right: BYE.replace(ID, OTHER_ID),
    beside: { [AGENT_EXAMPLE]: agentExample({ tools: [{ tool_id: OTHER_ID }] }) },
  }),
  tool(scope, report) {
    const { surroundings, tool } = scope;
    if (!tool.id || !tool.name || scope.agents.length > 0) return;
    if (surroundings.hasFact("links", tool.id) || surroundings.keys("links").next().done) return;
    const keys = keysOnlyFrom(scope);
    report({
      span: tool.name,
      severity: keys.length > 0 ? "warning" : undefined,
      message: sentences(
        "No agent has this tool, so it never runs.",
        keys.length > 0 && `Nothing else writes ${listOf(keys)}, so whatever reads that finds it empty.`,
        "Give an agent its `id`, under `tools` or in a hook.",
      ),
    });
  },
};
