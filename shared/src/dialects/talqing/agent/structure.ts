// What Talqing asks of an agent beyond the shape of each field.

import type { Lowering } from "../../../lowering/lowering";
import { respellings } from "../../../lowering/respellings";
import { invalidValue, unknownField } from "../../../lowering/structure";
import type { ObjectShape } from "../../../model/shape";
import { insert } from "../../../syntax/edits";
import {
  field,
  headOf,
  isAbsent,
  isObject,
  itemsOf,
  type Member,
  membersOf,
  type Node,
  stringField,
  textOf,
  wholeOf,
} from "../../../syntax/node";
import { contentOf } from "../../../syntax/strings";
import { isSlip, nearest } from "../../../text/spelling";
import { capitalised, didYouMean, tick } from "../../../text/words";
import { teamOnlyHandoff } from "../tool/handoffs";
import { isTool } from "../tool/lower-tool";
import { hookConflict } from "./hook-conflict";
import { HOOK_NAMES, TURN_HOOK } from "./hooks";
import { HANDOFF, MCP_ENTRY, TASK_ENTRY, TOOL_ENTRY, VARIABLE } from "./shapes";
import { timezoneFault } from "./timezone";

/** A field that has a value. The API spells the others out as `null`. */
export function given(node: Node | undefined, name: string): Member | undefined {
  const member = field(node, name);
  return isAbsent(member) ? undefined : member;
}

/** Beside a field that is set, a near name may well be a newer field, as `languages` or `sts` would be. */
const mayBeNewer = (name: string, known: string) => name.length <= 3 || name.startsWith(known) || !isSlip(known, name);

/** Each unknown field, with those that it may stand for. */
export function misspellingsIn(node: Node, { fields }: ObjectShape): [Member, string[]][] {
  return membersOf(node).flatMap((member): [Member, string[]][] => {
    if (fields.has(member.key.value)) return [];
    const isSet = (name: string) => (isAbsent(member) ? field(node, name) : given(node, name));
    const candidates = [...fields.keys()].filter((name) => !isSet(name) || !mayBeNewer(member.key.value, name));
    const meant = nearest(member.key.value, candidates);
    return meant.length > 0 ? [[member, meant]] : [];
  });
}

/** Reports the fields that look misspelt, and says whether there are none. */
function checkSpelling(node: Node, shape: ObjectShape, lowering: Lowering): boolean {
  const misspellings = misspellingsIn(node, shape);
  for (const [{ key }, meant] of misspellings) {
    // The walk has reported what stands for a field that must be there.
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

function checkNotBoth(entry: Node, [id, inline]: [string, string], lowering: Lowering): void {
  const second = given(entry, id) && given(entry, inline);
  if (second)
    lowering.refuse(invalidValue, { span: second.key, message: `Give ${tick(id)} or ${tick(inline)}, not both.` });
}

function checkToolEntry(entry: Node, lowering: Lowering): void {
  if (!isObject(entry)) return;
  checkNotBoth(entry, ["tool_id", "tool"], lowering);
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
  const hasTarget = textOf(entry, "agent_id")?.trim() ?? given(entry, "agent_id");
  const name = stringField(entry, "name");
  if (!checkSpelling(entry, HANDOFF, lowering) || hasTarget || !name) return;
  lowering.report(teamOnlyHandoff, {
    span: name,
    message: "This handoff fails outside a team that has an agent of its name. Give it an `agent_id` to work anywhere.",
  });
}

/** `shape` is that of an agent, or of an inline task. */
export function checkAgent(node: Node, shape: ObjectShape, lowering: Lowering): void {
  const listed = (name: string) => (shape.fields.has(name) ? itemsOf(field(node, name)) : []);
  checkSpelling(node, shape, lowering);

  const timezone = stringField(node, "timezone");
  const fault = timezone && timezoneFault(timezone);
  if (fault) lowering.refuse(invalidValue, fault);

  for (const entry of listed("vars")) checkSpelling(entry, VARIABLE, lowering);
  checkUnique(listed("vars"), "name", "variable", lowering);

  const hooks = HOOK_NAMES.flatMap((name) => given(node, name) ?? []);
  for (const entry of [...listed("tools"), ...hooks]) checkToolEntry(entry, lowering);
  checkUnique(listed("tools"), "tool_id", "tool", lowering);
  const turnHook = given(node, "realtime") && given(node, TURN_HOOK);
  if (turnHook)
    lowering.refuse(hookConflict, {
      span: turnHook.key,
      message: `An agent with a \`realtime\` model cannot have ${tick(TURN_HOOK)}. Remove one of the two.`,
    });

  for (const entry of listed("handoffs")) checkHandoffEntry(entry, lowering);
  checkUnique(listed("handoffs"), "name", "handoff", lowering);
  for (const entry of listed("tasks")) {
    checkSpelling(entry, TASK_ENTRY, lowering);
    checkNotBoth(entry, ["task_id", "task"], lowering);
  }
  for (const entry of listed("mcps")) {
    checkSpelling(entry, MCP_ENTRY, lowering);
    checkNotBoth(entry, ["integration_id", "mcp"], lowering);
  }
}

/** An agent is written bare, or under `config` as the API has it. */
export const configOfAgent = (node: Node): Node => field(node, "config") ?? node;
