// Compares JSON values as a platform keeps them: the order of keys means nothing, and `1.0` is not `1`.
import { groupBy } from "../collections";
import { jsonText } from "../model/print";
import { bare, isFields, isList, type Value } from "../model/value";

/** A text that is the same for two values exactly when they are equal. */
export function fingerprint(value: Value): string {
  if (isList(value)) return `[${value.map(fingerprint)}]`;
  if (isFields(value)) return `{${[...value].map(([key, each]) => JSON.stringify(key) + fingerprint(each)).sort()}}`;
  const text = jsonText(value);
  if (typeof bare(value) !== "number") return text;
  // An integer keeps every digit. Any other number is a float, however it is spelt.
  return /^-?\d+$/.test(text) ? text.replace(/^-0$/, "0") : `${bare(value)}f`;
}

export function isSame(a: Value | undefined, b: Value | undefined): boolean {
  if (a === undefined || b === undefined) return a === b;
  if (isList(a)) return isList(b) && a.length === b.length && a.every((item, index) => isSame(item, b[index]));
  if (isFields(a)) return isFields(b) && a.size === b.size && [...a].every(([key, each]) => isSame(each, b.get(key)));
  return a === b || (typeof bare(a) === "number" && bare(a) === bare(b) && fingerprint(a) === fingerprint(b));
}

/** From 0 to 1, the share of their fields that two values have in common. */
function likeness(a: Value | undefined, b: Value | undefined): number {
  if (!isFields(a) || !isFields(b) || a.size + b.size === 0) return isSame(a, b) ? 1 : 0;
  const keys = [...new Set([...a.keys(), ...b.keys()])];
  return keys.reduce((sum, key) => sum + likeness(a.get(key), b.get(key)), 0) / keys.length;
}

/** How many old items a changed item is compared with. The limit keeps the work linear. */
const CANDIDATES = 16;

/** For each item of `after`, where it was in `before`. Items whose `tag` fields differ are never the same item. */
export function align(before: readonly Value[], after: readonly Value[], tag: string): (number | undefined)[] {
  const [old, fresh] = [before.map(fingerprint), after.map(fingerprint)];
  const moved = [...old.keys()].filter((index) => old[index] !== fresh[index]);
  const unclaimed = groupBy(moved.toReversed(), (index) => old[index] ?? "");
  const sources = fresh.map((print, index) => (print === old[index] ? index : unclaimed.get(print)?.pop()));

  const kept = new Set(sources);
  const tagOf = (value: Value | undefined) => (isFields(value) ? value.get(tag) : undefined);
  // A changed item is matched by the unchanged item that it follows, or else by having mostly the same fields.
  let anchor = -1;
  const changed = before.flatMap((value, index) => {
    if (kept.has(index)) anchor = index;
    return kept.has(index) ? [] : [{ index, value, anchor }];
  });
  anchor = -1;
  return after.map((value, index) => {
    anchor = sources[index] ?? anchor;
    if (sources[index] !== undefined) return sources[index];
    const scores = changed
      .slice(0, CANDIDATES)
      .map((each) =>
        isSame(tagOf(each.value), tagOf(value)) ? likeness(each.value, value) + (each.anchor === anchor ? 0.51 : 0) : 0,
      );
    const best = Math.max(...scores);
    return best > 0.5 ? changed.splice(scores.indexOf(best), 1)[0]?.index : undefined;
  });
}

/** A field that was added has no `before`, and one that was removed no `after`. */
export interface Difference {
  readonly path: readonly (string | number)[];
  readonly before?: Value;
  readonly after?: Value;
}

export function differences(
  before: Value | undefined,
  after: Value | undefined,
  tag: string,
  path: Difference["path"] = [],
): Difference[] {
  if (isSame(before, after)) return [];
  const at = (key: string | number, old: Value | undefined, fresh: Value | undefined) =>
    differences(old, fresh, tag, [...path, key]);
  if (isFields(before) && isFields(after))
    return [...new Set([...after.keys(), ...before.keys()])].flatMap((key) => at(key, before.get(key), after.get(key)));
  if (!isList(before) || !isList(after)) return [{ path, before, after }];

  // An item that has moved up shows as removed in one place, and added in the other.
  let last = -1;
  const sources = align(before, after, tag).map((source = -1) => {
    if (source <= last) return -1;
    last = source;
    return source;
  });
  const kept = new Set(sources);
  return [
    ...before.flatMap((item, index) => (kept.has(index) ? [] : at(index, item, undefined))),
    ...sources.flatMap((source, index) => at(index, before[source], after[index])),
  ];
}
