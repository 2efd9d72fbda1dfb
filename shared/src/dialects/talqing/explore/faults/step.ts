// A step as the judges of faults get it.
import type { stepsOf } from "../../../../explore/outcome";
import type { Step } from "../../../../model/document";
import { headOf, type Span } from "../../../../syntax/node";
import { sourceSpan } from "../../../../syntax/strings";

export type JudgedStep = ReturnType<typeof stepsOf>[number];

/** A line of a step's code, counted from 1. Left out, it is the line of the handler's parameter, or the first. */
export function codeSpan({ code, node: step }: Step, line?: number): Span {
  if (!code) return headOf(step);
  const { node, parameter } = code;
  const at =
    line === undefined ? (parameter?.start ?? node.value.search(/\S/)) : node.value.split("\n", line).join("\n").length;
  const start = node.value.lastIndexOf("\n", at - 1) + 1;
  const [, indent = "", text = ""] = /^([ \t]*)(.*)/.exec(node.value.slice(start)) ?? [];
  return sourceSpan(node, { start: start + indent.length, end: start + indent.length + text.trimEnd().length });
}
