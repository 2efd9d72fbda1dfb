import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { respellings } from "../../../lowering/respellings";
import type { Step } from "../../../model/document";
import type { Complaint } from "../../../model/finding";
import { readText, standsAlone } from "../../../model/spans";
import { valueIn } from "../../../model/value";
import { replace } from "../../../syntax/edits";
import { inlineJson } from "../../../syntax/insert";
import { field, isContainer, isString, type Node, textOf } from "../../../syntax/node";
import { contentOf } from "../../../syntax/strings";
import { nearest } from "../../../text/spelling";
import { didYouMean, listOf, tick } from "../../../text/words";
import { tool } from "../examples";
import { areEqual, numberIn } from "../run/python";

const sizeIs = (right: string) =>
  tool(
    { size: { enum: ["small", "large"] } },
    inlineJson({ kind: "if", config: { left: "{{args.size}}", op: "eq", right } }),
  );

/** Why a literal can never equal the argument that it is compared with. */
function mismatch(
  literal: Node,
  other: Node | undefined,
  step: Step,
  scope: Scope,
): Omit<Complaint, "span"> | undefined {
  const read = step.templates.find(({ node }) => node === other)?.reads[0];
  const schema = read && standsAlone(read) ? scope.schemaOf(read) : undefined;
  if (!read || !schema || literal.type === "null" || isContainer(literal)) return undefined;
  const shown = String(literal.value);

  if (schema.is("boolean") && (literal.value === "true" || literal.value === "false")) {
    return {
      message: `${tick(readText(read))} is a boolean, which never equals the text ${tick(`"${shown}"`)}. Write ${tick(shown)} without quotes.`,
      fixes: () => [{ title: `Change to ${tick(shown)}`, edits: [replace(literal, shown)] }],
    };
  }
  const { choices } = schema;
  if (!choices || choices.some((choice) => areEqual(valueIn(choice), valueIn(literal)))) return undefined;
  const names = choices.map(({ value }) => String(value));
  const meant = isString(literal) ? nearest(shown, names) : [];
  return {
    message: `${tick(readText(read))} is never ${tick(shown)}, so one branch is never taken. ${didYouMean(meant) || `It is ${listOf(names, "or")}.`}`,
    fixes: () => (isString(literal) ? respellings(contentOf(literal), meant) : []),
  };
}

export const badComparison: Rule = {
  code: "bad-comparison",
  severity: "warning",
  explanation:
    'An `if` has a literal that cannot work. Under `gt` or `lt` it is not a number, which fails the operation. Under `eq` or `neq` it is outside the other side\'s `enum`, or is the text `"true"` or `"false"` against a boolean.',
  example: () => ({ wrong: sizeIs("Large"), right: sizeIs("large") }),
  step(step, scope, report) {
    if (step.kind !== "if") return;
    const config = field(step.node, "config");
    const op = textOf(config, "op");
    const sides = [field(config, "left"), field(config, "right")];
    sides.forEach((side, index) => {
      if (!side || step.templates.some(({ node, reads, misses }) => node === side && reads.length + misses.length > 0))
        return;
      if (op === "eq" || op === "neq") {
        const complaint = mismatch(side, sides[1 - index], step, scope);
        if (complaint) report({ span: side, ...complaint });
      } else if ((op === "gt" || op === "lt") && numberIn(valueIn(side)) === undefined) {
        report({
          span: side,
          message: `${tick(op)} compares numbers, so this fails the operation on every call. Write a number.`,
        });
      }
    });
  },
};
