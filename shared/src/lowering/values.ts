// Checks one value's type and range. The values inside it are checked by the caller.

import type { Problem } from "../model/finding";
import type { ConcreteShape, NumberShape, StringShape } from "../model/shape";
import { replace } from "../syntax/edits";
import { isString, markOf, type Node, type StringNode } from "../syntax/node";
import { contentOf } from "../syntax/strings";
import { nearest } from "../text/spelling";
import { didYouMean, listOf, sentences, tick, withArticle } from "../text/words";
import { isSlipOf, respellings } from "./respellings";

const JSON_TYPE = { integer: "number", map: "object" } as Record<string, string | undefined>;

const typeName = (type: string): string => (type === "null" ? "`null`" : withArticle(type));
const subject = (node: Node) => (node.key ? tick(node.key.value) : "This");

const fault = (node: Node, what: string) => ({ span: node, message: `${subject(node)} ${what}.` });

export function valueFault(node: Node, shape: ConcreteShape): Problem | undefined {
  if (node.type !== shape.type && node.type !== JSON_TYPE[shape.type])
    return typeFault(node, JSON_TYPE[shape.type] ?? shape.type);
  if (shape.type === "string") return stringFault(node as StringNode, shape);
  return shape.type === "number" || shape.type === "integer" ? numberFault(node, shape) : undefined;
}

export function typeFault(node: Node, wanted: string): Problem {
  const requoted =
    wanted === "string"
      ? (node.type === "number" || node.type === "boolean") && `"${node.raw ?? node.value}"`
      : isString(node) &&
        (wanted === "number" ? /^-?(?:0|[1-9]\d{0,8})(?:\.\d+)?$/ : /^(?:true|false)$/).test(node.value) &&
        node.value;
  const meant = wanted !== "object" && wanted !== "array" && requoted;
  const advice = meant
    ? `Write ${tick(meant)}.`
    : node.type === "null" && node.key && "Give it a value, or leave the field out.";
  return {
    span: markOf(node),
    message: sentences(`${subject(node)} must be ${typeName(wanted)}, not ${typeName(node.type)}.`, advice),
    fixes: () => (meant ? [{ title: `Change to ${tick(meant)}`, edits: [replace(node, meant)] }] : []),
  };
}

function stringFault(
  node: StringNode,
  { choices, falseFriends, distinct, pattern, reserved, required }: StringShape,
): Problem | undefined {
  const { value } = node;
  if (choices) {
    if (choices.has(value)) return undefined;
    const instead = falseFriends?.get(value.toLowerCase());
    const meant = instead ? [] : nearest(value, choices.keys());
    return {
      span: node,
      message: sentences(
        `${subject(node)} cannot be ${tick(value)}.`,
        didYouMean(meant) || `Use ${listOf(choices.keys(), "or")}.`,
        instead,
      ),
      fixes: () =>
        respellings(
          contentOf(node),
          meant,
          distinct ? isSlipOf(node, meant) : meant[0]?.toLowerCase() === value.toLowerCase(),
        ),
    };
  }
  if (required && value.trim() === "") return fault(node, "may not be blank");
  if (pattern && !pattern.regex.test(value)) return fault(node, `must be ${pattern.wanted}`);
  return reserved?.includes(value)
    ? fault(node, `cannot be ${tick(value)}, which the platform keeps for itself. Choose another`)
    : undefined;
}

export function rangeOf({ type, above, min, max }: NumberShape): string {
  const bounds = above === undefined ? `from ${min} to ${max}` : `over ${above} and at most ${max}`;
  return `${type === "integer" ? "a whole number" : "a number"} ${bounds}`;
}

function numberFault(node: Node, shape: NumberShape): Problem | undefined {
  const value = node.value as number;
  const { type, above = -Infinity, min = -Infinity, max = Infinity } = shape;
  const fits = value > above && value >= min && value <= max && (type === "number" || Number.isInteger(value));
  return fits ? undefined : fault(node, `must be ${rangeOf(shape)}`);
}
