// Python's characters and sets of them, as the source of a RegExp with the `u` flag.

/** The first and last code point. */
export type Range = readonly [number, number];

/** What `\d`, `\s` and `\w` hold, in any script and under the flag `a`. */
const CATEGORIES: Record<string, readonly [unicode: string, ascii: string]> = {
  d: ["\\p{Nd}", "0-9"],
  s: ["\\t-\\r\\x1c-\\x1f\\x85\\p{Z}", "\\t-\\r "],
  w: ["\\p{L}\\p{N}_", "A-Za-z0-9_"],
};

export const isCategory = (letter: string): boolean => /^[dsw]$/i.test(letter);

/** `\D`, `\S` and `\W` match all that `\d`, `\s` and `\w` do not. */
export function category(letter: string, ascii: boolean): string {
  const small = letter.toLowerCase();
  return `[${letter === small ? "" : "^"}${CATEGORIES[small]?.[Number(ascii)]}]`;
}

const spelt = (point: number) =>
  /\w/.test(String.fromCodePoint(point)) ? String.fromCodePoint(point) : `\\u{${point.toString(16)}}`;

/** Case is ignored only in ranges up to this size. A wider range has both cases of nearly all its letters. */
const WIDEST_FOLDED = 0x600;

function otherCases([first, last]: Range, ascii: boolean): Range[] {
  const others: Range[] = [];
  for (let point = first; point <= Math.min(last, ascii ? 0x7f : first + WIDEST_FOLDED); point++) {
    const character = String.fromCodePoint(point);
    for (const other of [character.toLowerCase(), character.toUpperCase()]) {
      const at = other.codePointAt(0) ?? point;
      if (other.length === character.length && (at < first || at > last)) others.push([at, at]);
    }
  }
  return others;
}

/** A RegExp cannot ignore case in one part alone, so each letter brings its other case along. */
export function setOf(ranges: readonly Range[], flags: ReadonlySet<string>): string {
  const all = flags.has("i") ? [...ranges, ...ranges.flatMap((range) => otherCases(range, flags.has("a")))] : ranges;
  return `[${all.map(([first, last]) => (first === last ? spelt(first) : `${spelt(first)}-${spelt(last)}`)).join("")}]`;
}

/** Matches one character of any of the sets, or of none of them. Sets that overlap cause no backtracking. */
export function oneOf(sets: readonly string[], negated: boolean): string {
  if (sets.some((set) => set.startsWith("[^"))) return `(?:(?${negated ? "!" : "="}${sets.join("|")})[^])`;
  return `[${negated ? "^" : ""}${sets.map((set) => set.slice(1, -1)).join("")}]`;
}
