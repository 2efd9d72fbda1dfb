// Where a path leaves the type of its value, and how to say so.
import { follow, isOneOf, type Type } from "../../../model/type";
import { nearest } from "../../../text/spelling";
import { didYouMean, join, listOf, withArticle } from "../../../text/words";

export interface DeadEnd {
  /** The last value on the way, and the index of the key that it lacks. */
  readonly type: Type;
  readonly depth: number;
  readonly key: string;
  /** What may have been meant in that key's place. */
  readonly meant: string[];
}

const withoutDigits = (name: string) => name.replace(/\d+/g, "");

function meantFor(key: string, type: Type): string[] {
  const item = isOneOf(type, "array") ? type.at("0") : undefined;
  if (item) return [...item.fields()].includes(key) ? [`0.${key}`] : [];
  const near = nearest(key, type.fields());
  // That a sample has `line1` is no reason to doubt `line2`.
  return type.basis === "sample" ? near.filter((name) => withoutDigits(name) !== withoutDigits(key)) : near;
}

/** A sample may lack what other values have, so there only a misspelling counts. */
export function deadEnd(start: Type, path: readonly string[], from = 0): DeadEnd | undefined {
  const { type, depth } = follow(start, path, from);
  const key = path[depth];
  if (key === undefined) return undefined;
  const meant = meantFor(key, type);
  return type.basis === "sample" && meant.length === 0 ? undefined : { type, depth, key, meant };
}

export const kindsOf = ({ kinds }: Type): string => join(kinds.map(withArticle), "or");

export function wayOut({ type, meant }: DeadEnd, what: "token" | "path"): string {
  if (meant.length > 0) return didYouMean(meant);
  if (isOneOf(type, "array")) return "Index it with digits, as in `.0`.";
  return type.kinds.includes("object") ? `It has ${listOf(type.fields()) || "none"}.` : `End the ${what} there.`;
}
