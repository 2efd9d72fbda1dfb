// What an agent's prompt and greeting must agree with.

import type { Rule } from "../../../analysis/rule";
import { respellings } from "../../../lowering/respellings";
import type { Agent } from "../../../model/document";
import type { Fact } from "../../../project/facts";
import type { Surroundings } from "../../../project/file-in-project";
import { replace } from "../../../syntax/edits";
import { addMember } from "../../../syntax/insert";
import { eachNode, field, isString, type Node, stringField, wholeOf } from "../../../syntax/node";
import { replaceInString, sourceSpan } from "../../../syntax/strings";
import { IN_BRACES } from "../../../syntax/tokens";
import { nearest } from "../../../text/spelling";
import { calledIn } from "../../../text/tool-names";
import { didYouMean, listOf, sentences, tick } from "../../../text/words";
import { agentAndTasksOf, agentOf } from "../agent/model";
import { AGENT_CONFIG } from "../agent/shapes";
import { misspellingsIn } from "../agent/structure";
import { allToolFiles, namesOfTools, storedTools } from "../agent/toolbox";
import { AGENT_EXAMPLE, agentExample } from "../examples";
import { consequence } from "../tokens/places";
import { ROOTS } from "../tokens/roots";
import { RESERVED_NAMES } from "../tool/shapes";

const NOTICE = "{{recording.notice}}";
/** A token that is meant as the notice has a finding of its own, if it is not quite that. */
const ANY_NOTICE = /\{\s*(?:recording|consent)\b|\.notice\s*\}/;

export const missingNotice: Rule = {
  code: "missing-notice",
  severity: "error",
  explanation: `An agent's \`recording.consent\` is \`disclosure\`, and its greeting does not give the notice. Put \`${NOTICE}\` in the greeting.`,
  example: () => ({
    file: AGENT_EXAMPLE,
    wrong: agentExample({ recording: { consent: "disclosure" }, greeting: "Hello." }),
    right: agentExample({ recording: { consent: "disclosure" }, greeting: `Hello. ${NOTICE}` }),
  }),
  file({ document }, report) {
    const agent = agentOf(document);
    const consent = stringField(field(agent?.node, "recording"), "consent");
    if (!agent || consent?.value !== "disclosure" || agent.traits.channel === "text") return;
    const greeting = field(agent.node, "greeting");
    if (isString(greeting) && ANY_NOTICE.test(greeting.value)) return;
    if (misspellingsIn(agent.node, AGENT_CONFIG).some(([, meant]) => meant.includes("greeting"))) return;
    const edits = (text: string) => {
      if (!isString(greeting))
        return greeting ? [replace(greeting, `"${NOTICE}"`)] : addMember(text, agent.node, "greeting", NOTICE);
      const end = greeting.value.length;
      return [replaceInString(greeting, { start: end, end }, /\S$/.test(greeting.value) ? ` ${NOTICE}` : NOTICE)];
    };
    report({
      span: wholeOf(consent),
      message: `The greeting must tell people that they are recorded. Put ${tick(NOTICE)} in it. ${consequence("agent publish")}`,
      fixes: (text) => [{ title: "Add the notice to the greeting", edits: edits(text) }],
    });
  },
};

/** Where the platform breaks a name into words is not known. */
const squashed = (name: string) =>
  name
    .normalize("NFKD")
    .replace(/[^a-z0-9]/gi, "")
    .toLowerCase();

/** The words that may be an argument, a choice, a key or a part of a reply, in those of an agent's files that have a `sought` one. */
function vocabularyOf(
  surroundings: Surroundings,
  agent: Agent,
  files: readonly Fact[],
  sought: readonly string[],
): Set<string> {
  const words = new Set([...ROOTS.values()].flatMap(({ name, fixed = [] }) => [name, ...new Map(fixed).keys()]));
  const add = (text = "") => {
    for (const [word] of text.matchAll(/\w+/g)) words.add(word);
  };
  const gather = (root: Node, guidance: ReadonlySet<Node>) =>
    eachNode(root, (node) => {
      add(node.key?.value);
      if (!isString(node)) return;
      // A text for the model may itself name a tool that is gone.
      if (guidance.has(node)) for (const [token] of node.value.matchAll(IN_BRACES)) add(token);
      else add(node.value);
    });

  for (const key of surroundings.suppliedKeys("userdata")) words.add(key);
  const isRelevant = (path: string) => sought.some((word) => surroundings.fullTextAt(path)?.includes(word));
  for (const path of new Set([surroundings.document.path, ...files.map((fact) => fact.path)])) {
    const scenarios = surroundings.scenarioPathOf(path);
    if (scenarios !== undefined && isRelevant(scenarios)) add(surroundings.textAt(scenarios));
    if (!isRelevant(path)) continue;
    const document = surroundings.documentAt(path);
    const guidance = new Set(document?.tools.flatMap((tool) => tool.guidance?.() ?? []));
    const own = files.flatMap((fact) => (fact.path === path && document?.tools[fact.tool ?? -1]?.node) || []);
    for (const root of document === surroundings.document ? [agent.node] : own) gather(root, guidance);
  }
  return words;
}

export const unknownToolName: Rule = {
  code: "unknown-tool-name",
  severity: "warning",
  explanation:
    "A prompt tells the model to call, use or run something in snake case that the agent does not have. The model cannot call it, and may pretend that it did. Nothing is claimed while any of the agent's tools is unknown, as those of an MCP server are.",
  example: () => {
    const tools = [{ tool: { name: "hang_up", operations: [{ kind: "end_call" }] } }];
    return {
      file: AGENT_EXAMPLE,
      wrong: agentExample({ prompt: "At the end, call hang_upp.", tools }),
      right: agentExample({ prompt: "At the end, call hang_up.", tools }),
    };
  },
  file(surroundings, report) {
    const { document } = surroundings;
    for (const agent of agentAndTasksOf(document)) {
      const { prompt } = agent;
      const called = prompt ? calledIn(prompt.value) : [];
      const files = called.length > 0 && allToolFiles(surroundings, agent);
      if (!prompt || !files) continue;

      const generated = (agent.generated ?? []).map(({ name }) => name);
      const { tools: own, hooks } = namesOfTools(document, agent, files);
      const tools = [...own, ...generated];
      // An agent that says nothing of its tools may have any of the project's.
      const isSilent = files.length === 0 && !field(agent.node, "tools");
      const possible = isSilent ? storedTools(surroundings).map(({ key }) => key) : [];
      const [names, loosely] = [
        new Set([...tools, ...hooks, ...possible, ...RESERVED_NAMES]),
        new Set(generated.map(squashed)),
      ];
      const strange = called.filter(({ word }) => !names.has(word) && !loosely.has(squashed(word)));
      const sought = [...new Set(strange.map(({ word }) => word))];
      const vocabulary = sought.length > 0 ? vocabularyOf(surroundings, agent, files, sought) : undefined;

      for (const { word, ...place } of strange) {
        if (vocabulary?.has(word)) continue;
        const [span, meant] = [sourceSpan(prompt, place), nearest(word, tools)];
        report({
          span,
          message: sentences(
            `The agent has no tool ${tick(word)}, so the model cannot call it, and may pretend that it did.`,
            didYouMean(meant) || (tools.length > 0 ? `It has ${listOf(tools)}.` : "Add it under `tools`."),
          ),
          fixes: () => respellings(span, meant),
        });
      }
    }
  },
};
