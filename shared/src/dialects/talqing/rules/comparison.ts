import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { respellings } from "../../../lowering/respellings";
import type { Read, Step } from "../../../model/document";
import type { Complaint } from "../../../model/finding";
import { readText, standsAlone } from "../../../model/spans";
import { isOneOf, type Type } from "../../../model/type";
import { valueIn } from "../../../model/value";
import { replace } from "../../../syntax/edits";
import { inlineJson } from "../../../syntax/insert";
import { isContainer, isString, type Node, type Scalar } from "../../../syntax/node";
import { contentOf } from "../../../syntax/strings";
import { nearest } from "../../../text/spelling";
import { didYouMean, listOf, tick } from "../../../text/words";
import { tool } from "../examples";
import { forKind } from "../operations";
import { areEqual, numberIn } from "../python/text";
import { CLOCK_KEYS } from "../tokens/roots";
import { kindsOf } from "./dead-end";

const sizeIs = (right: string) =>
  tool(
    { size: { enum: ["small", "large"] } },
    inlineJson({ kind: "if", config: { left: "{{args.size}}", op: "eq", right } }),
  );

const DIRECTIONS = ["inbound", "outbound"];

type Objection = Omit<Complaint, "span"> | undefined;

const clockKeyOf = ({ root, path: [key] }: Read) =>
  root === "system_vars" && key !== undefined && CLOCK_KEYS.includes(key) ? key : undefined;

/** Why a literal can never equal the value that it is compared with. */
function mismatch(literal: Node, read: Read, type: Type): Objection {
  if (literal.type === "null" || isContainer(literal)) return undefined;
  const shown = String(literal.value);
  const token = tick(readText(read));

  if (clockKeyOf(read) === "time" && /^\d\d?:\d\d(?::\d\d)?$/.test(shown.trim())) {
    return {
      message: `${token} is written as in \`7:26 PM\`, so it never equals ${tick(shown)}. Write the time in that way, or compare times in a \`code\` step.`,
    };
  }
  // Empty text is a way to ask whether the session has no direction.
  if (read.root === "system_vars" && read.path[0] === "direction" && !["", ...DIRECTIONS].includes(shown)) {
    return {
      message: `${token} is never ${tick(shown)}, so one branch is never taken. It is ${listOf(DIRECTIONS, "or")}.`,
      fixes: () => (isString(literal) ? respellings(contentOf(literal), DIRECTIONS) : []),
    };
  }
  if (isOneOf(type, "boolean") && (literal.value === "true" || literal.value === "false")) {
    return {
      message: `${token} is a boolean, which never equals the text ${tick(`"${shown}"`)}. Write ${tick(shown)} without quotes.`,
      fixes: () => [{ title: `Change to ${tick(shown)}`, edits: [replace(literal, shown)] }],
    };
  }
  const { choices, basis } = type;
  if (!choices || choices.some((choice) => areEqual(choice, valueIn(literal)))) return undefined;
  const names = choices.map(String);
  const meant = isString(literal) ? nearest(shown, names) : [];
  // A sample may lack a value, and a constant may be a switch that its author throws by hand.
  if (meant.length === 0 && (basis === "sample" || (basis !== "schema" && choices.length === 1))) return undefined;
  return {
    message: `${token} is never ${tick(shown)}, so one branch is never taken. ${didYouMean(meant) || `It is ${listOf(names, "or")}.`}`,
    fixes: () => (isString(literal) ? respellings(contentOf(literal), meant) : []),
  };
}

/** What a value is, if it can never be a number. */
function asNonNumber(read: Read, type: Type): string | undefined {
  if (isOneOf(type, "array", "object")) return kindsOf(type);
  const isWord = (choice: Scalar) => typeof choice === "string" && numberIn(choice) === undefined;
  const areWords = type.basis !== "sample" && type.choices?.length && type.choices.every(isWord);
  return clockKeyOf(read) || areWords ? "text that is no number" : undefined;
}

function judge(op: string | undefined, side: Node, other: Node | undefined, step: Step, scope: Scope): Objection {
  const templateOf = (of: Node | undefined) => step.templates.find(({ node }) => node === of);
  const loneRead = (of: Node | undefined) => templateOf(of)?.reads.find(standsAlone);
  const template = templateOf(side);
  const isLiteral = !template || template.reads.length + template.misses.length === 0;

  if (op === "eq" || op === "neq") {
    const read = isLiteral ? loneRead(other) : undefined;
    return read && mismatch(side, read, scope.typeOf(read));
  }
  if (op !== "gt" && op !== "lt") return undefined;
  const outcome = `${tick(op)} compares numbers, so this fails the operation on every call.`;
  if (isLiteral) return numberIn(valueIn(side)) === undefined ? { message: `${outcome} Write a number.` } : undefined;
  const read = loneRead(side);
  const kind = read && asNonNumber(read, scope.typeOf(read));
  return read && kind
    ? { message: `${tick(readText(read))} is ${kind}, and ${outcome} Work a number out in a \`code\` step.` }
    : undefined;
}

export const badComparison: Rule = {
  code: "bad-comparison",
  severity: "warning",
  explanation:
    'An `if` has a side that cannot work. Under `gt` or `lt` it is not a number, which fails the operation. Under `eq` or `neq` it is a literal that the other side never equals: one outside its `enum` or what code returns, the text `"true"` or `"false"` against a boolean, or a 24-hour time against `system_vars.time`.',
  example: () => ({ wrong: sizeIs("Large"), right: sizeIs("large") }),
  ...forKind("if", (step, scope, report) => {
    const { left, op, right } = step.config;
    const sides = [left, right];
    // One mistake, such as `{{system_vars.time}} gt "17:00"`, spoils both sides.
    for (const index of [1, 0]) {
      const side = sides[index];
      const objection = side && judge(op?.value, side, sides[1 - index], step, scope);
      if (side && objection) return report({ span: side, ...objection });
    }
  }),
};
