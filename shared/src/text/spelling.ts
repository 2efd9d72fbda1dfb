import { didYouMean, listOf } from "./words";

const MAX_CANDIDATES = 200;

/** Whether `a` becomes `b` in at most `edits` insertions, deletions, changes or swaps of neighbours. */
function within(edits: number, a: string, b: string, i = 0, j = 0): boolean {
  if (Math.abs(a.length - i - (b.length - j)) > edits) return false;
  while (i < a.length && a[i] === b[j]) [i, j] = [i + 1, j + 1];
  if (i >= a.length || j >= b.length) return true;
  if (edits === 0) return false;
  return (
    within(edits - 1, a, b, i + 1, j + 1) ||
    within(edits - 1, a, b, i + 1, j) ||
    within(edits - 1, a, b, i, j + 1) ||
    (a[i] === b[j + 1] && a[i + 1] === b[j] && within(edits - 1, a, b, i + 2, j + 2))
  );
}

/** `unpaid` is no misspelling of `paid`, and a fix from one to the other would turn a test round. */
const isOpposite = (word: string, other: string) =>
  word.endsWith(other) && /^(?:un|in|no)_?$/.test(word.slice(0, word.length - other.length));

const isNear = (edits: number, a: string, b: string) => within(edits, a, b) && !isOpposite(a, b) && !isOpposite(b, a);

/** The candidates that are nearest to a misspelt word, if any is near. Case is ignored. */
export function nearest(word: string, candidates: Iterable<string>): string[] {
  const others = new Set<string>();
  for (const candidate of candidates) {
    if (candidate !== word && others.add(candidate).size > MAX_CANDIDATES) return [];
  }
  const lower = word.toLowerCase();
  for (let edits = 0; edits <= (word.length <= 5 ? 1 : 2); edits++) {
    const found = [...others].filter((other) => isNear(edits, lower, other.toLowerCase()));
    if (found.length > 0) return found;
  }
  return [];
}

/** The words of a name in snake case or camel case, in lower case. */
export const wordsOf = (name: string) =>
  name
    .replace(/([a-z\d])([A-Z])/g, "$1_$2")
    .toLowerCase()
    .split("_")
    .filter(Boolean);

/** The keys that may be meant by one that is not there: near ones, or else those with more or fewer words, as `slot_id` for `slot`. */
export function similarKeys(key: string, candidates: Iterable<string>): string[] {
  const others: string[] = [];
  for (const candidate of candidates) if (others.push(candidate) > 2 * MAX_CANDIDATES) return [];
  const near = nearest(key, others);
  if (near.length > 0) return near;
  const includes = (all: string[], some: string[]) => some.length > 0 && some.every((word) => all.includes(word));
  const words = wordsOf(key);
  // Splitting every candidate into words is slow, so only those that hold one of the key's words are split.
  const holdsWord = (other: string) => words.some((word) => other.toLowerCase().includes(word));
  return [...new Set(others.filter(holdsWord))].filter(
    (other) => other !== key && (includes(wordsOf(other), words) || includes(words, wordsOf(other))),
  );
}

/** Whether a word can only be a slip for another. A near word is not enough: `age` does not mean `page`. */
export function isSlip(word: string, meant: string): boolean {
  const [a, b] = [word.toLowerCase(), meant.toLowerCase()];
  if (`${a}s` === b || a === `${b}s`) return true;
  const hasSameLetters = [...a].sort().join("") === [...b].sort().join("");
  return within(1, a, b) && (hasSameLetters || a.length >= 6);
}

/** Advice for a name that something lacks: the near names, or else all that it has. */
export const nearestOrAll = (word: string, names: readonly string[]): string =>
  didYouMean(nearest(word, names)) || `It has ${listOf(names) || "none"}.`;
