// A step as the judges of faults get it.
import type { stepsOf } from "../../../../explore/outcome";
import type { Step } from "../../../../model/document";
import { headOf, type Span } from "../../../../syntax/node";
import { sourceSpan } from "../../../../syntax/strings";
import { clip } from "../../../../text/words";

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

/** The line of the `fetch` that sent a step's request of some index, where the text shows which that is. */
export function fetchSpan({ step, record }: JudgedStep, index: number): Span {
  const source = step.code?.node.value ?? "";
  const lines = [...source.matchAll(/\bfetch\s*\(/g)].map((match) => source.slice(0, match.index).split("\n").length);
  return codeSpan(step, lines.length === 1 ? lines[0] : lines.length === record.sent.length ? lines[index] : undefined);
}

/** Speech, or an error's message, in a finding's message. */
export const quoted = (text: string): string => `“${clip(text, 100).replace(/[\r\n]+/g, " ")}”`;
