// Reads the smallest parts of a Python pattern: escapes, and sets in brackets.
import { tick } from "../../../../text/words";
import { category, isCategory, oneOf, type Range, setOf } from "./characters";

/** Python's `re` would not compile the pattern. */
export class Refused extends Error {}

const CONTROLS: Record<string, number> = { a: 7, b: 8, t: 9, n: 10, v: 11, f: 12, r: 13 };

export class Reader {
  /** The letters of the flags that hold here. */
  protected flags: ReadonlySet<string> = new Set();
  /** The pattern has a part that no RegExp can express. The rest is still read, since Python may refuse it. */
  untranslatable = false;
  protected at = 0;

  constructor(protected readonly source: string) {}

  /** Moves past what a sticky pattern matches here. */
  protected take(pattern: RegExp): RegExpExecArray | undefined {
    pattern.lastIndex = this.at;
    const found = pattern.exec(this.source) ?? undefined;
    if (found) this.at = pattern.lastIndex;
    return found;
  }

  /** Reads what follows a backslash. Returns a code point, or the source of a set. */
  protected escaped(): number | string {
    const [digits] = this.take(/x[\da-fA-F]{2}|u[\da-fA-F]{4}|U[\da-fA-F]{8}|[0-7]{1,3}/y) ?? [];
    if (digits) {
      const isOctal = /^\d/.test(digits);
      const point = isOctal ? Number.parseInt(digits, 8) : Number.parseInt(digits.slice(1), 16);
      if (point > (isOctal ? 0xff : 0x10ffff)) throw new Refused(`${tick(`\\${digits}`)} is no character`);
      return point;
    }
    if (this.take(/N\{[^}]+\}/y)) {
      this.untranslatable = true;
      return Number.NaN;
    }
    const [letter] = this.take(/./suy) ?? [];
    if (letter === undefined) throw new Refused("it ends in a lone backslash");
    if (isCategory(letter)) return category(letter, this.flags.has("a"));
    const point = CONTROLS[letter] ?? (/[a-zA-Z\d]/.test(letter) ? undefined : letter.codePointAt(0));
    if (point === undefined) throw new Refused(`${tick(`\\${letter}`)} is no escape there`);
    return point;
  }

  protected setOf(...ranges: Range[]): string {
    return this.untranslatable ? "[]" : setOf(ranges, this.flags);
  }

  private member(): number | string {
    const [character] = this.take(/./suy) ?? [];
    if (character === undefined) throw new Refused("a `[` is never closed");
    return character === "\\" ? this.escaped() : (character.codePointAt(0) as number);
  }

  /** Reads what follows a `[`. A `]` that comes first is a member of the set. */
  protected brackets(): string {
    const negated = this.take(/\^/y) !== undefined;
    const sets: string[] = [];
    do {
      const start = this.at;
      const first = this.member();
      const isRange = this.take(/-(?!\])/y) !== undefined;
      const last = isRange ? this.member() : first;
      if (typeof first === "number" && typeof last === "number" && !(first > last))
        sets.push(this.setOf([first, last]));
      else if (isRange) throw new Refused(`${tick(this.source.slice(start, this.at))} is no range of characters`);
      else sets.push(String(first));
    } while (!this.take(/\]/y));
    return oneOf(sets, negated);
  }
}
