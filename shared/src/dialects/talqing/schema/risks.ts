// What a valid schema does that its author would not expect.

import { respellings } from "../../../lowering/respellings";
import type { Problem } from "../../../model/finding";
import {
  field,
  isObject,
  isString,
  itemsOf,
  membersOf,
  type Node,
  type StringNode,
  stringField,
} from "../../../syntax/node";
import { contentOf, replaceInString } from "../../../syntax/strings";
import { nearest } from "../../../text/spelling";
import { didYouMean, tick } from "../../../text/words";
import { COMBINATORS, IN_PLACE, schemasInPlace } from "./keywords";

function* undeclaredNames(schema: Node, isRoot: boolean, judged: Set<Node>): Generator<Problem> {
  const all = schemasInPlace(schema);
  for (const part of all.slice(1)) judged.add(part);
  // Under `if` and `not`, `required` only asks whether a field is there.
  const demanding = schemasInPlace(schema, ["if", "not"]).flatMap((each) => itemsOf(field(each, "required")));
  const properties = field(schema, "properties");
  if (demanding.every((name) => !isString(name) || field(properties, name.value))) return;
  const isUnsure = (each: Node) =>
    field(each, "$ref") ||
    field(each, "patternProperties") ||
    isObject(field(each, "additionalProperties")) ||
    (field(each, "properties") && !isObject(field(each, "properties")));
  const names = new Set(all.flatMap((each) => membersOf(field(each, "properties")).map(({ key }) => key.value)));
  if (all.some(isUnsure) || (names.size === 0 && !isRoot)) return;
  for (const name of demanding.filter(isString)) {
    if (names.has(name.value)) continue;
    const meant = nearest(name.value, names);
    yield {
      span: name,
      message: `${tick(name.value)} is required, but is no property. The model is not told what to give, and each call without it is refused. ${didYouMean(meant) || "Add it to `properties`, or remove it here."}`,
      fixes: () => respellings(contentOf(name), meant),
    };
  }
}

/** Finds a round multiple of `step` that `multipleOf` refuses, since it divides in floating point. */
function refusedMultiple(step: number): number | undefined {
  if (!(step > 0) || Number.isInteger(step * 1024)) return undefined;
  for (let times = 2; times < 1000; times++) {
    const multiple = Number((times * step).toPrecision(15));
    if (!Number.isInteger(multiple / step)) return multiple;
  }
  return undefined;
}

/** A regular expression as JavaScript writes it. A path such as `/v1/orders/` has a bare slash inside. */
const BETWEEN_SLASHES = /^\/(\^.*|.*\$|(?:[^/\\[]|\\.|\[[^\]]*\])+)\/([gimsu]*)$/s;

function* slashedPattern(pattern: StringNode | undefined): Generator<Problem> {
  const [, inner, flags = ""] = (pattern && BETWEEN_SLASHES.exec(pattern.value)) ?? [];
  if (!pattern || inner === undefined) return;
  const kept = flags.replace(/[gu]/g, "");
  const { length } = pattern.value;
  const edits = [
    replaceInString(pattern, { start: 0, end: 1 }, kept && `(?${kept})`),
    replaceInString(pattern, { start: length - flags.length - 1, end: length }, ""),
  ];
  yield {
    span: pattern,
    message:
      "A `pattern` is written without slashes around it. These slashes must be in the value too, so the values that you mean are refused. Remove them.",
    fixes: () => [{ title: "Remove the slashes", edits }],
  };
}

/** `judged` collects the subschemas whose `required` names have been checked as part of an outer schema. */
export function* risksOf(schema: Node, isRoot: boolean, judged: Set<Node>): Generator<Problem> {
  yield* slashedPattern(stringField(schema, "pattern"));

  const step = field(schema, "multipleOf");
  const refused = step?.type === "number" ? refusedMultiple(step.value as number) : undefined;
  if (step && refused !== undefined) {
    yield {
      span: step,
      message: `Talqing divides in floating point, so this refuses ${refused}, and the call fails. Remove \`multipleOf\`, or ask for a whole number, such as cents.`,
    };
  }

  const type = field(schema, "type");
  const isArray = type && (type.value === "array" || itemsOf(type).some(({ value }) => value === "array"));
  if (isArray && !["items", "prefixItems", "$ref", ...COMBINATORS].some((keyword) => field(schema, keyword))) {
    yield {
      span: type,
      severity: "info",
      message:
        'Some model providers refuse a tool whose array has no `items`. Add `"items": { "type": "string" }`, or what it holds.',
    };
  }

  for (const combinator of isRoot ? COMBINATORS.flatMap((keyword) => field(schema, keyword) ?? []) : []) {
    yield {
      span: combinator.key,
      severity: "info",
      message: `Some model providers refuse a tool with ${tick(combinator.key.value)} at the top of its schema. Say the condition in a \`description\` instead.`,
    };
  }

  const namesFields = membersOf(schema).some(({ key }) => key.value === "required" || IN_PLACE.has(key.value));
  if (namesFields && !judged.has(schema)) yield* undeclaredNames(schema, isRoot, judged);
}
