// Follows the grammar of Python's `re`, and writes a RegExp's source as it goes.
import { tick } from "../../../../text/words";
import { category } from "./characters";
import { Reader, Refused } from "./reader";

interface Part {
  readonly source: string;
  /** The fewest and the most characters that the part matches. */
  readonly width: readonly [number, number];
  /** Set if the part cannot be repeated. */
  readonly kind?: "anchor" | "repeat";
}

const one = (source: string): Part => ({ source, width: [1, 1] });
const anchor = (source: string): Part => ({ source, width: [0, 0], kind: "anchor" });
const times = (width: number, count: number) => (width && count ? width * count : 0);

const REPEAT = /(?:([*+?])|\{(?!\})(\d*)(,?)(\d*)\})([?+]?)/y;
const MOST_REPEATS = 2 ** 32 - 2;
const DEEPEST = 100;

export class Translator extends Reader {
  /** The width of each closed group. Group 1 is at index 0. */
  private readonly groups: (Part["width"] | undefined)[] = [];
  private readonly names = new Map<string, number>();
  private atoms = 0;
  private depth = 0;

  translate(): string {
    for (let found = this.globalFlags(); found; found = this.globalFlags()) this.flags = this.flagsWith(found);
    const { source } = this.choices();
    if (this.at < this.source.length) throw new Refused("a `)` closes nothing");
    return source;
  }

  private globalFlags(): string | undefined {
    this.skipComments();
    return this.take(/\(\?([aimsux]+)\)/y)?.[1];
  }

  private flagsWith(on: string, off = ""): Set<string> {
    if ((on.includes("a") && on.includes("u")) || [...off].some((flag) => on.includes(flag)))
      throw new Refused("its flags contradict each other");
    return new Set([...this.flags, ...on].filter((flag) => !off.includes(flag) && !(flag === "a" && on.includes("u"))));
  }

  private skipComments(): void {
    while (this.take(/\(\?#(?:[^\\)]|\\.)*\)/sy) || (this.flags.has("x") && this.take(/[\t-\r ]+|#[^\n]*/y)));
  }

  private choices(): Part {
    if (++this.depth > DEEPEST) throw new RangeError("nested too deeply");
    let { source, width } = this.sequence();
    while (this.take(/\|/y)) {
      const next = this.sequence();
      source += `|${next.source}`;
      width = [Math.min(width[0], next.width[0]), Math.max(width[1], next.width[1])];
    }
    this.depth--;
    return { source, width };
  }

  private sequence(): Part {
    const parts: Part[] = [];
    for (this.skipComments(); this.take(/(?=[^|)])/y); this.skipComments()) {
      const repeat = this.take(REPEAT);
      parts.push(repeat ? this.repeated(parts.pop(), repeat) : this.atom());
    }
    const sum = (end: 0 | 1) => parts.reduce((all, { width }) => all + width[end], 0);
    return { source: parts.map(({ source }) => source).join(""), width: [sum(0), sum(1)] };
  }

  private repeated(part: Part | undefined, [written, sign, from, comma, to, manner]: RegExpExecArray): Part {
    if (!part || part.kind === "anchor") throw new Refused(`${tick(written)} has nothing to repeat`);
    if (part.kind) throw new Refused(`${tick(written)} repeats a repeat`);
    const least = sign ? Number(sign === "+") : Number(from);
    const most = sign === "?" ? 1 : sign || (comma && !to) ? Infinity : Number(comma ? to : from);
    if (least > most || least > MOST_REPEATS || (most > MOST_REPEATS && most < Infinity))
      throw new Refused(`${tick(written)} is no number of repeats`);
    const source = `${part.source}{${least},${most < Infinity ? most : ""}}`;
    return {
      source: manner === "+" ? this.atomic(source) : source + manner,
      width: [times(part.width[0], least), times(part.width[1], most)],
      kind: "repeat",
    };
  }

  /** Makes an atomic group from a lookahead, which never backtracks into what it matched. */
  private atomic(source: string): string {
    const name = `atom${this.atoms++}`;
    return `(?:(?=(?<${name}>${source}))\\k<${name}>)`;
  }

  private atom(): Part {
    const [character = ""] = this.take(/./suy) ?? [];
    const byLine = this.flags.has("m");
    switch (character) {
      case "(":
        return this.group();
      case "[":
        return one(this.brackets());
      case "\\":
        return this.afterBackslash();
      case ".":
        return one(this.flags.has("s") ? "[^]" : "[^\\n]");
      case "^":
        return anchor(byLine ? "(?<![^\\n])" : "^");
      case "$":
        return anchor(byLine ? "(?![^\\n])" : "(?=\\n?$)");
      default:
        return this.literal(character.codePointAt(0) as number);
    }
  }

  private literal(point: number): Part {
    return one(this.setOf([point, point]));
  }

  private afterBackslash(): Part {
    const [letter] = this.take(/[AZbB]/y) ?? [];
    if (letter === "A" || letter === "Z") return anchor(letter === "A" ? "^" : "$");
    if (letter) {
      const word = category("w", this.flags.has("a"));
      const edge = `(?<=${word})(?!${word})|(?<!${word})(?=${word})`;
      return anchor(letter === "b" ? `(?:${edge})` : `(?!${edge}|^$)`);
    }
    const [number] = this.take(/(?![0-7]{3})[1-9]\d?/y) ?? [];
    if (number) return this.reference(Number(number), `\\${number}`);
    const escaped = this.escaped();
    return typeof escaped === "string" ? one(escaped) : this.literal(escaped);
  }

  private reference(number: number | undefined, written: string): Part {
    const width = number ? this.groups[number - 1] : undefined;
    if (!width) throw new Refused(`${tick(written)} refers to no group before it`);
    if (this.flags.has("i")) this.untranslatable = true;
    return { source: `\\k<group${number}>`, width };
  }

  /** Reads what follows a `(`. */
  private group(): Part {
    if (!this.take(/\?/y)) return this.capture();
    const [written = "", sign, name = ""] = this.take(/P(?=<.*>|=.*\))([<=])([^>)]*)[>)]/sy) ?? [];
    if (sign === "=") return this.reference(this.names.get(name), `(?${written}`);
    if (sign) {
      if (!/^[\p{ID_Start}_]\p{ID_Continue}*$/u.test(name) || this.names.has(name))
        throw new Refused(`a group cannot have the name ${tick(name)}`);
      this.names.set(name, this.groups.length + 1);
      return this.capture();
    }
    const [look] = this.take(/<?[=!]/y) ?? [];
    if (look) {
      const { source, width } = this.inside();
      if (look.length > 1 && width[0] !== width[1]) throw new Refused("a look-behind must have a fixed width");
      return { source: `(?:(?${look}${source}))`, width: [0, 0] };
    }
    if (this.take(/>/y)) {
      const { source, width } = this.inside();
      return { source: this.atomic(source), width };
    }
    if (this.take(/\(\w+\)/y)) {
      this.untranslatable = true;
      return this.inside();
    }
    return this.flagged();
  }

  private flagged(): Part {
    const [, on, off] = this.take(/([aimsux]*)(?:-([imsx]+))?:/y) ?? [];
    if (on === undefined) {
      if (this.take(/[aimsux]+\)/y)) throw new Refused("flags such as `(?i)` must come first");
      if (this.take(/</y)) throw new Refused("a named group is written `(?P<name>…)` there");
      throw new Refused(`${tick(this.source.slice(this.at - 2, this.at + 1))} opens no kind of group`);
    }
    const outer = this.flags;
    this.flags = this.flagsWith(on, off);
    const { source, width } = this.inside();
    this.flags = outer;
    return { source: `(?:${source})`, width };
  }

  private capture(): Part {
    const number = this.groups.push(undefined);
    const { source, width } = this.inside();
    this.groups[number - 1] = width;
    return { source: `(?<group${number}>${source})`, width };
  }

  private inside(): Part {
    const part = this.choices();
    if (!this.take(/\)/y)) throw new Refused("a `(` is never closed");
    return part;
  }
}
