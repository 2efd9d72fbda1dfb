import type { Rule } from "../../../analysis/rule";
import { eachStep } from "../../../model/document";
import { SETTINGS_FILE } from "../../../model/file-names";
import type { Surroundings } from "../../../project/file-in-project";
import { listing } from "../../../rules/fixes";
import { sentences, tick } from "../../../text/words";
import { agentOf, type TalqingAgent } from "../agent/model";
import { isThereAtStart, projectAgents, startingAgents } from "../agent/starting";
import { AGENT_EXAMPLE, agentExample } from "../examples";
import { isUuid } from "./references";

/** Whether an agent's `on_enter` writes a `userdata` key. Undefined if that tool cannot be seen, or has a mistake. */
function isWrittenOnEnter(agent: TalqingAgent, key: string, surroundings: Surroundings): boolean | undefined {
  const entry = agent.toolEntries.find(({ hook }) => hook === "on_enter");
  if (!entry) return false;
  const [stored] = entry.id ? surroundings.referredTo("tool", entry.id.value) : [];
  const tool = entry.inline ?? (stored && surroundings.documentAt(stored.path)?.tools[stored.tool ?? 0]);
  if (!tool) return undefined;
  let [writes, mayWrite] = [false, false];
  eachStep(tool.steps, (step) => {
    writes ||= step.writes.some((write) => write.root === "userdata" && write.key === key);
    mayWrite ||= step.writesAnything === true;
  });
  return writes || (mayWrite ? undefined : false);
}

/** Whether a handoff to an id that no file has may lead to this agent, which has no `id` of its own. */
function mayTakeOver({ id }: TalqingAgent, surroundings: Surroundings): boolean {
  const { path } = surroundings.document;
  const leadsOutside = (reference: string) =>
    isUuid(reference) &&
    !surroundings.hasFact("agent id", reference) &&
    [...surroundings.facts("handoffs", reference)].some((fact) => fact.path !== path);
  if (id || surroundings.settings.startsAt(path) || projectAgents(surroundings).length < 2) return false;
  return [...surroundings.keys("handoffs")].some(leadsOutside);
}

const NAMING = { kind: "set_variable", config: { key: "name", value: "Ana", store: "userdata" } };
const TELLING = { kind: "add_message", config: { text: "You are talking to {{userdata.name}}." } };
const lookingUp = (prompt: string, ...operations: object[]) =>
  agentExample({ prompt, on_enter: { tool: { name: "look_up", operations } } });

export const readTooEarly: Rule = {
  code: "read-too-early",
  severity: "warning",
  roots: ["userdata"],
  parts: ["prose"],
  explanation:
    "The prompt or the greeting of an agent at which calls start reads a `userdata` key before any tool has written it. Talqing fills the prompt in once, before even `on_enter` runs, and the greeting right after `on_enter`. Tell the model the value with an `add_message` operation instead. Nothing is reported if `tooldef.json` lists the key under `userdata`, or the agent loads the contact's `userdata`.",
  example: () => ({
    file: AGENT_EXAMPLE,
    wrong: lookingUp("You are talking to {{userdata.name}}.", NAMING),
    right: lookingUp("You answer the phone.", NAMING, TELLING),
  }),
  read({ template: { node }, path: [key] }, scope) {
    const { surroundings } = scope;
    const agent = agentOf(surroundings.document);
    const isPrompt = node === agent?.prompt;
    if (!agent || key === undefined || agent.traits.loadsContact || !(isPrompt || node === agent.greeting))
      return undefined;
    if (!surroundings.hasFact("supplies userdata", key) || isThereAtStart(key, surroundings)) return undefined;
    if (!startingAgents(surroundings).some((each) => each.agent.path === surroundings.document.path)) return undefined;
    if (mayTakeOver(agent, surroundings)) return undefined;
    const onEnter = isWrittenOnEnter(agent, key, surroundings);
    if (!isPrompt && onEnter !== false) return undefined;

    const name = tick(`userdata.${key}`);
    return {
      message: sentences(
        isPrompt
          ? `Talqing fills the prompt in once, before ${onEnter ? "`on_enter`" : "any tool"} writes ${name}, so this is empty for the whole call. Tell the model with an \`add_message\` in the tool that writes it.`
          : `Only \`on_enter\` runs before the greeting, and ${name} is written later, so this is empty. Write it in \`on_enter\`, or tell the model later with an \`add_message\`.`,
        `If sessions start with it, list it in ${SETTINGS_FILE}.`,
      ),
      fixes: () => listing(scope, "userdata", key),
    };
  },
};
