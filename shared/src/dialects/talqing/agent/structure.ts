// What Talqing asks of an agent beyond the shape of each field.

import type { Lowering } from "../../../lowering/lowering";
import { respellings } from "../../../lowering/respellings";
import { invalidValue, missingField, missingFieldIn, unknownField } from "../../../lowering/structure";
import type { ObjectShape } from "../../../model/shape";
import { insert } from "../../../syntax/edits";
import {
  field,
  given,
  headOf,
  isAbsent,
  isObject,
  itemsOf,
  type Member,
  membersOf,
  type Node,
  stringField,
  stringsUnder,
  textOf,
  wholeOf,
} from "../../../syntax/node";
import { contentOf } from "../../../syntax/strings";
import { isSlip, nearest } from "../../../text/spelling";
import { capitalised, didYouMean, tick } from "../../../text/words";
import { TURNS_WITH_TRANSCRIPT } from "../operations/handoff";
import { teamOnlyHandoff } from "../tool/handoffs";
import { isTool } from "../tool/lower-tool";
import { HOOK_NAMES } from "./hooks";
import { AGENT_CONFIG, HANDOFF, MCP_ENTRY, MOST_OUTPUTS, OUTPUT, TASK_ENTRY, TOOL_ENTRY, VARIABLE } from "./shapes";
import { timezoneFault } from "./timezone";

/** Whether a name that is near a field which is also set could be a newer field, such as `languages` or `sts`. */
const mayBeNewer = (name: string, known: string) => name.length <= 3 || name.startsWith(known) || !isSlip(known, name);

/** The unknown fields that look misspelt, each with the fields that may be meant. */
export function misspellingsIn(node: Node, { fields }: ObjectShape): [Member, string[]][] {
  return membersOf(node).flatMap((member): [Member, string[]][] => {
    if (fields.has(member.key.value)) return [];
    const isSet = (name: string) => (isAbsent(member) ? field(node, name) : given(node, name));
    const candidates = [...fields.keys()].filter((name) => !isSet(name) || !mayBeNewer(member.key.value, name));
    const meant = nearest(member.key.value, candidates);
    return meant.length > 0 ? [[member, meant]] : [];
  });
}

/** Reports the fields that look misspelt. Returns true if there are none. */
function checkSpelling(node: Node, shape: ObjectShape, lowering: Lowering): boolean {
  const misspellings = misspellingsIn(node, shape);
  for (const [{ key }, meant] of misspellings) {
    // The walk of the shape has reported a misspelt required field already.
    if (meant.some((name) => shape.mandatory.includes(name))) continue;
    lowering.report(unknownField, {
      span: key,
      severity: "warning",
      message: `${capitalised(shape.label)} has no field ${tick(key.value)} that tooldef knows. ${didYouMean(meant)} Talqing refuses a field that it does not know.`,
      fixes: () =>
        respellings(
          contentOf(key),
          meant.filter((name) => !field(node, name)),
        ),
    });
  }
  return misspellings.length === 0;
}

/** This is no error, since a file may hold only the settings that its tools are checked against. */
function checkNamed(config: Node, lowering: Lowering): void {
  if (!isObject(config) || field(config, "name")) return;
  const message = "This agent has no `name`. Talqing needs one to save it.";
  lowering.report(missingField, { ...missingFieldIn(AGENT_CONFIG, config, "name"), severity: "info", message });
}

function checkUnique(entries: readonly Node[], name: string, noun: string, lowering: Lowering): void {
  const firsts = new Map<string, Node>();
  for (const node of entries.flatMap((entry) => stringField(entry, name) ?? [])) {
    const first = firsts.get(node.value);
    if (!first) firsts.set(node.value, node);
    else
      lowering.refuse(invalidValue, {
        span: node,
        message: `The ${noun} ${tick(node.value)} is listed twice. Remove one of the two.`,
        related: [{ ...wholeOf(first), message: "It is first listed here." }],
      });
  }
}

const refuseAt = (node: Node, message: string, lowering: Lowering) =>
  lowering.refuse(invalidValue, { span: wholeOf(node), message });

function checkNotBoth(entry: Node, [id, inline]: [string, string], lowering: Lowering): void {
  const second = given(entry, id) && given(entry, inline);
  if (second)
    lowering.refuse(invalidValue, { span: second.key, message: `Give ${tick(id)} or ${tick(inline)}, not both.` });
}

function checkToolEntry(entry: Node, lowering: Lowering): void {
  if (!isObject(entry)) return;
  checkNotBoth(entry, ["tool_id", "tool"], lowering);
  const version = given(entry, "tool") && given(entry, "tool_version");
  if (version) refuseAt(version, "An inline tool has no versions. Remove `tool_version`.", lowering);
  if (isTool(entry)) {
    lowering.refuse(invalidValue, {
      span: { start: entry.start, end: (field(entry, "name") ?? headOf(entry)).end },
      message: 'An agent takes no bare tool. Write it as `{ "tool": … }`, or give its `tool_id`.',
      fixes: () => [
        { title: "Wrap it in `tool`", edits: [insert(entry.start, '{ "tool": '), insert(entry.end, " }")] },
      ],
    });
  } else if (checkSpelling(entry, TOOL_ENTRY, lowering) && !given(entry, "tool_id") && !given(entry, "tool")) {
    lowering.refuse(invalidValue, { span: headOf(entry), message: "This names no tool. Give it `tool_id` or `tool`." });
  }
}

function checkHandoffEntry(entry: Node, lowering: Lowering): void {
  const context = textOf(entry, "context") ?? "transcript";
  const [turns, prompt] = [given(entry, "recent_turns"), stringField(entry, "summary_prompt")];
  if (turns && context === "transcript") refuseAt(turns, TURNS_WITH_TRANSCRIPT, lowering);
  if (prompt?.value.trim() && (context === "transcript" || context === "none"))
    refuseAt(prompt, "`summary_prompt` is used only when `context` is `summary`. Set that, or remove this.", lowering);

  const hasTarget = textOf(entry, "agent_id")?.trim() ?? given(entry, "agent_id");
  const name = stringField(entry, "name");
  if (!checkSpelling(entry, HANDOFF, lowering) || hasTarget || !name) return;
  lowering.report(teamOnlyHandoff, {
    span: name,
    message: "This handoff fails outside a team that has an agent of its name. Give it an `agent_id` to work anywhere.",
  });
}

function checkTaskEntry(entry: Node, lowering: Lowering): void {
  if (!isObject(entry)) return;
  checkNotBoth(entry, ["task_id", "task"], lowering);
  if (checkSpelling(entry, TASK_ENTRY, lowering) && !given(entry, "task_id") && !given(entry, "task"))
    lowering.refuse(invalidValue, { span: headOf(entry), message: "This names no task. Give it `task_id` or `task`." });
}

function checkTask(node: Node, lowering: Lowering): void {
  const list = field(node, "output");
  const outputs = itemsOf(list);
  if (list?.type === "array" && (outputs.length === 0 || outputs.length > MOST_OUTPUTS))
    lowering.refuse(invalidValue, {
      span: list.key,
      message: `A task has 1 to ${MOST_OUTPUTS} outputs, and this one has ${outputs.length || "none"}.`,
    });
  for (const output of outputs) checkSpelling(output, OUTPUT, lowering);
  checkUnique(outputs, "name", "output", lowering);
  const variables = new Set(stringsUnder(node, "vars", "name").map(({ value }) => value));
  for (const name of stringsUnder(node, "output", "name").filter(({ value }) => variables.has(value)))
    refuseAt(name, `The task also has a variable ${tick(name.value)}. Rename one of the two.`, lowering);
  for (const own of ["tasks", "handoffs"].flatMap((name) => field(node, name) ?? []))
    if (own.children.length > 0)
      lowering.refuse(invalidValue, {
        span: own.key,
        message: `A task cannot have ${tick(own.key.value)} of its own. Move them to the agent.`,
      });
}

const MOST_FAQS = 10;

/** Checks an agent or a task. `shape` says which. */
export function checkAgent(node: Node, shape: ObjectShape, lowering: Lowering): void {
  const listed = (name: string) => (shape.fields.has(name) ? itemsOf(field(node, name)) : []);
  if (checkSpelling(node, shape, lowering) && shape === AGENT_CONFIG) checkNamed(node, lowering);

  const timezone = stringField(node, "timezone");
  const fault = timezone && timezoneFault(timezone);
  if (fault) lowering.refuse(invalidValue, fault);

  for (const entry of listed("vars")) checkSpelling(entry, VARIABLE, lowering);
  checkUnique(listed("vars"), "name", "variable", lowering);

  const hooks = HOOK_NAMES.flatMap((name) => given(node, name) ?? []);
  for (const entry of [...listed("tools"), ...hooks]) checkToolEntry(entry, lowering);
  checkUnique(listed("tools"), "tool_id", "tool", lowering);
  for (const entry of listed("handoffs")) checkHandoffEntry(entry, lowering);
  checkUnique(listed("handoffs"), "name", "handoff", lowering);
  for (const entry of listed("tasks")) checkTaskEntry(entry, lowering);
  for (const entry of listed("mcps")) {
    checkSpelling(entry, MCP_ENTRY, lowering);
    checkNotBoth(entry, ["integration_id", "mcp"], lowering);
  }
  checkUnique(listed("mcps"), "integration_id", "integration", lowering);
  checkUnique(listed("faqs"), "faq_id", "FAQ", lowering);
  const surplus = listed("faqs")[MOST_FAQS];
  if (surplus)
    refuseAt(surplus, `An agent can have at most ${MOST_FAQS} FAQs. Join some, or remove this one.`, lowering);
  if (shape.fields.has("output")) checkTask(node, lowering);
}

/** An agent is written bare, or under `config` as the API has it. */
export const configOfAgent = (node: Node): Node => field(node, "config") ?? node;
