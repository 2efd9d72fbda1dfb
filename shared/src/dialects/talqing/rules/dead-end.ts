// Finds the key at which a path leads to nothing, and words the advice.
import { follow, isOneOf, type Type } from "../../../model/type";
import { nearest } from "../../../text/spelling";
import { didYouMean, join, listOf, withArticle } from "../../../text/words";

export interface DeadEnd {
  /** The type of the last value on the path, and the index of the key that the value lacks. */
  readonly type: Type;
  readonly depth: number;
  readonly key: string;
  /** The keys that may have been meant. */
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

/** Finds where a path leads to nothing. A sample may lack real fields, so in a sample only a misspelling counts. */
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
