// Finds the mistakes in a scenario that its shape does not rule out.
import type { Lowering } from "../lowering/lowering";
import { invalidValue, unknownField } from "../lowering/structure";
import type { Step } from "../model/document";
import { field, isString, itemsOf, membersOf, type Node } from "../syntax/node";
import { clip, listOf, sentences, tick } from "../text/words";
import { containedNode } from "./scenario";

/** A step as a message names it: `say` (Booked.) */
export function stepText(step: Step): string {
  const summary = clip(step.summary());
  return summary ? `${tick(step.kind)} (${summary})` : tick(step.kind);
}

/** Describes the last step that a path does reach. */
function whereItEnds(path: string, steps: ReadonlyMap<string, Step>): string {
  const parts = path.split(".", 200);
  const above = parts.map((_, depth) => parts.slice(0, depth).join(".")).findLast((each) => steps.has(each));
  const last = above ?? [...steps.keys()].findLast((each) => !each.includes("."));
  const step = last === undefined ? undefined : steps.get(last);
  if (!step) return "It has no steps.";
  return `${above ? `Step ${above} is now` : `Its last step is now ${last},`} ${stepText(step)}.`;
}

/** Checks the paths that name steps. No near path is suggested, since that step must not get this reply. */
export function checkPositions(scenario: Node, steps: ReadonlyMap<string, Step>, lowering: Lowering): void {
  const lacks = (path: string) => `The tool has no step ${tick(path)}. ${whereItEnds(path, steps)}`;
  for (const { key } of membersOf(field(scenario, "results"))) {
    const step = steps.get(key.value);
    if (step?.hasResult) continue;
    const fault = step ? `Step ${key.value} is now ${stepText(step)}, which gets no result.` : lacks(key.value);
    const advice = "In `replies`, a reply stays with its request wherever that moves.";
    lowering.report(unknownField, { span: key, message: sentences(fault, advice) });
  }
  const expect = field(scenario, "expect");
  for (const { key } of membersOf(field(expect, "steps")))
    if (!steps.has(key.value)) lowering.report(unknownField, { span: key, message: lacks(key.value) });
  for (const item of itemsOf(containedNode(field(expect, "paths")))) {
    if (isString(item) && steps.has(item.value)) continue;
    const message = isString(item) ? lacks(item.value) : 'A path is text, such as `"0"`.';
    lowering.report(invalidValue, { span: item, message });
  }
}

const KEYS = ["GET /orders/*", "rpc map.show", "transfer"];

export function checkReplies(scenario: Node, lowering: Lowering): void {
  for (const member of membersOf(field(scenario, "replies"))) {
    const { key } = member;
    if (!/^\s*(?:[A-Za-z-]+\s+\S|(?:transfer|get|post|put|patch|delete|head|options)\s*$)/i.test(key.value)) {
      const message = `${tick(key.value)} answers nothing. A key is a method and the end of a URL, or another call: ${listOf(KEYS, "or")}.`;
      lowering.report(invalidValue, { span: key, message });
    }
    for (const reply of member.type === "array" ? member.children : [member]) {
      const text = field(reply, "text");
      if (text && field(reply, "body"))
        lowering.report(invalidValue, { span: text.key, message: "A reply has `body` or `text`, and not both." });
    }
  }
}
