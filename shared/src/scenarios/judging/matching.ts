// Matches a part of `expect` to what happened. The same walk gives the value that `--update` would write.
import { jsonText } from "../../model/print";
import { bare, type Fields, isFields, isList, type Value } from "../../model/value";
import { HeaderFields } from "../../run/record";
import { isLike } from "../wildcards";

export const ABSENT = "$absent";
export const CONTAINS = "$contains";
export const LIKE = "$like";

/**
 * How much of a value `expect` must give:
 * - `whole`: all of it.
 * - `entry`: any of its fields, each of them whole.
 * - `entries`: each item of a list, as an `entry`.
 * - `part`: any of its fields, at any depth.
 */
export type Strictness = "whole" | "entry" | "entries" | "part";

export function identical(expected: Value | undefined, actual: Value | undefined): boolean {
  const [a, b] = [bare(expected), bare(actual)];
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, index) => identical(item, b[index]));
  if (isFields(a))
    return isFields(b) && a.size === b.size && [...a].every(([key, item]) => identical(item, b.get(key)));
  // Long ids differ in digits that a double has no room for.
  if (a === b && typeof a === "number" && Math.abs(a) > Number.MAX_SAFE_INTEGER)
    return jsonText(expected as Value) === jsonText(actual as Value);
  return a === b;
}

const operandOf = (expected: Value, operator: string) =>
  isFields(expected) && expected.size === 1 ? expected.get(operator) : undefined;

/** The operand of a `{ "$contains": … }`. */
export const containedIn = (expected: Value): Value | undefined => operandOf(expected, CONTAINS);

const ofItems = (strictness: Strictness): Strictness => (strictness === "entries" ? "entry" : "whole");

const matches = (expected: Value, actual: Value, strictness: Strictness) =>
  conformed(expected, actual, strictness) === expected;

function holdsItems(items: readonly Value[], wanted: readonly Value[], strictness: Strictness): boolean {
  let found = 0;
  for (const item of items) if (found < wanted.length && matches(wanted[found] as Value, item, strictness)) found++;
  return found === wanted.length;
}

function conformedContains(expected: Value, wanted: Value, actual: Value, strictness: Strictness): Value {
  const found = bare(actual);
  // An API may have a `$contains` of its own.
  if (isFields(found) && found.has(CONTAINS) && identical(expected, actual)) return expected;
  if (isFields(wanted) && isFields(found)) {
    const fields = conformedFields(wanted, found, "entry");
    return fields === wanted ? expected : new Map([[CONTAINS, fields]]);
  }
  const holds =
    typeof found === "string"
      ? typeof wanted === "string" && found.includes(wanted)
      : isList(found) && isList(wanted) && holdsItems(found, wanted, ofItems(strictness));
  return holds ? expected : actual;
}

/** The headers that were sent, with each name spelt as `expected` spells it. */
function respelt(sent: Fields, expected: Fields): Fields {
  const byLowerCase = new Map([...sent.keys()].map((name) => [name.toLowerCase(), name]));
  const headers = new Map(sent);
  for (const name of expected.keys()) {
    const sentName = byLowerCase.get(name.toLowerCase());
    if (sentName === undefined || sent.has(name)) continue;
    if (!expected.has(sentName)) headers.delete(sentName);
    headers.set(name, sent.get(sentName) as Value);
  }
  return headers;
}

function conformedFields(expected: Fields, found: Fields, strictness: Strictness): Fields {
  const actual = found instanceof HeaderFields ? respelt(found, expected) : found;
  const fields = new Map<string, Value>();
  for (const [key, part] of expected) {
    const value = conformed(part, actual.get(key), strictness === "part" ? "part" : "whole");
    if (strictness !== "whole" || actual.has(key) || value === part) fields.set(key, value);
  }
  if (strictness === "whole") for (const [key, value] of actual) if (!expected.has(key)) fields.set(key, value);
  const isSame = fields.size === expected.size && [...fields].every(([key, value]) => value === expected.get(key));
  return isSame ? expected : fields;
}

/** How far to look for an entry that still matches. With no limit, the time would grow with the square of the list. */
const MOST_SKIPPED = 50;

function conformedItems(expected: readonly Value[], actual: readonly Value[], strictness: Strictness): Value {
  if (expected.length === actual.length) {
    const items = expected.map((item, index) => conformed(item, actual[index], strictness));
    return items.every((item, index) => item === expected[index]) ? expected : items;
  }
  // Entries were added or taken out. The entries that still match stay as they were written.
  let [next, spare] = [0, Math.max(0, expected.length - actual.length)];
  return actual.map((item) => {
    const ahead = expected.slice(next, next + Math.min(spare, MOST_SKIPPED) + 1);
    const skipped = ahead.findIndex((each) => matches(each, item, strictness));
    if (skipped < 0) return item;
    [next, spare] = [next + skipped + 1, spare - skipped];
    return expected[next - 1] as Value;
  });
}

/** An expected entry with a field that the actual entry lacks describes something else, so none of it is kept. */
const isAboutAnother = (entry: Fields, actual: Fields) =>
  [...entry].some(([key, value]) => value !== ABSENT && !actual.has(key));

/** Gives `expected` itself if it matches. Otherwise gives a value that does, which keeps each part of `expected` that holds. */
export function conformed(expected: Value, actual: Value | undefined, strictness: Strictness): Value {
  if (actual === undefined) return ABSENT;
  const [wanted, found] = [containedIn(expected), bare(actual)];
  if (wanted !== undefined) return conformedContains(expected, wanted, actual, strictness);
  const pattern = operandOf(expected, LIKE);
  if (typeof pattern === "string" && typeof found === "string") return isLike(found, pattern) ? expected : actual;
  if (isList(expected) && isList(found)) return conformedItems(expected, found, ofItems(strictness));
  if (isFields(expected) && isFields(found))
    return strictness === "entry" && isAboutAnother(expected, found)
      ? actual
      : conformedFields(expected, found, strictness);
  return identical(expected, actual) ? expected : actual;
}

/** Whether a part of `expect` would match any value of its type. */
export function isVacuous(expected: Value): boolean {
  const wanted = containedIn(expected);
  if (/^\*+$/.test(String(operandOf(expected, LIKE)))) return true;
  if (wanted === undefined) return isFields(expected) && [...expected.values()].every(isVacuous);
  return isFields(wanted) ? wanted.size === 0 : (typeof wanted === "string" || isList(wanted)) && wanted.length === 0;
}
