// Finds the mistakes in a scenario that its shape does not rule out.
import type { Lowering } from "../../lowering/lowering";
import { respellings } from "../../lowering/respellings";
import { invalidValue, missingField, unknownField } from "../../lowering/structure";
import { typeFault } from "../../lowering/values";
import { type Step, stepsByPath } from "../../model/document";
import { field, headOf, isObject, isString, itemsOf, membersOf, type Node, type StringNode } from "../../syntax/node";
import { contentOf } from "../../syntax/strings";
import { nearest, nearestOrAll } from "../../text/spelling";
import { capitalised, clip, listOf, sentences, tick } from "../../text/words";
import { type Callable, type TurnOutline, turnNodesOf } from "../calls";
import { containedNode, scenarioNamed, scenariosFor } from "../scenario";
import type { Outlines } from "./call-shapes";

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
      const message = `${tick(key.value)} answers nothing. Write a key such as ${listOf(KEYS, "or")}.`;
      lowering.report(invalidValue, { span: key, message });
    }
    for (const reply of member.type === "array" ? member.children : [member]) {
      const text = field(reply, "text");
      if (text && field(reply, "body"))
        lowering.report(invalidValue, { span: text.key, message: "A reply has `body` or `text`, and not both." });
    }
  }
}

/** Reports a name that is not among `names`, with a fix for each near one. */
function reportName(node: StringNode, names: Iterable<string>, message: string, lowering: Lowering): void {
  const fixes = () => respellings(contentOf(node), nearest(node.value, names));
  lowering.report(invalidValue, { span: node, message, fixes });
}

function checkLike(like: StringNode, { name, scenarioFile }: Callable, lowering: Lowering): void {
  const file = scenarioFile?.();
  if (scenarioNamed(file, name, like.value)) return;
  const names = scenariosFor(file, name).map((each) => each.name);
  const advice = nearestOrAll(like.value, names);
  reportName(like, names, `${tick(name)} has no scenario ${tick(like.value)}. ${advice}`, lowering);
}

export function checkTurns(scenario: Node, outlines: Outlines | undefined, lowering: Lowering): void {
  for (const turn of turnNodesOf(scenario).filter(isObject)) {
    checkReplies(turn, lowering);
    const [tool, like] = [field(turn, "tool"), field(turn, "like")];
    if (!tool && !field(turn, "user"))
      lowering.report(missingField, { span: headOf(turn), message: "A turn needs `user` or `tool`." });
    if (!outlines) continue;
    // The shape of a turn offers names for `tool` and `like`, but leaves it to this function to report a wrong name.
    for (const node of [tool, like])
      if (node && !isString(node)) lowering.report(invalidValue, typeFault(node, "string"));

    const { callables, whyNot } = outlines.ofTurn(turn) as TurnOutline;
    if (isString(tool) && whyNot && !callables.has(tool.value))
      reportName(tool, callables.keys(), capitalised(whyNot(tool.value)).replace(/(?<![.?])$/, "."), lowering);
    const callable = outlines.callableOf(turn);
    if (callable && isString(like)) checkLike(like, callable, lowering);
    if (callable?.own && field(turn, "expect")) checkPositions(turn, stepsByPath(callable.own.tool), lowering);
  }
}
