// Stars out the credentials of some files, wherever and however a text repeats them.
import type { Span } from "../../syntax/node";
import { credentialsIn, suspectsIn } from "./find";

export type Hide = (text: string) => string;

/** Credentials are indexed by blocks of this length. So a search costs the same for any number of them, and also finds a part of one. */
const BLOCK = 8;
/** A part of a credential that is this long does not turn up by chance. */
const DISTINCTIVE = 2 * BLOCK;

const BYTE = "%(?:25){0,2}";
const ESCAPE = new RegExp(
  [
    /'\\''|\+|&(?:amp|quot|apos|lt|gt);/.source,
    /(?:\\|%5[Cc]){1,16}(?:u[\dA-Fa-f]{4}|[nrtbf])?/.source,
    `${BYTE}[\\dA-Fa-f]{2}(?:${BYTE}[89ABab][\\dA-Fa-f]){0,3}`,
  ].join("|"),
  "g",
);
const MEANINGS: Record<string, string | undefined> = {
  "'\\''": "'",
  "+": " ",
  "&amp;": "&",
  "&quot;": '"',
  "&apos;": "'",
  "&lt;": "<",
  "&gt;": ">",
};

/** Decodes an escape. Backslashes are dropped, since each layer of quoting doubles them, and `+` counts as a space. */
function meaningOf(sequence: string): string {
  const known = MEANINGS[sequence];
  if (known) return known;
  const rest = sequence.replace(/^(?:\\|%5[Cc])+/, "");
  if (rest.startsWith("%")) {
    const bytes = rest.replace(/%(?:25){1,2}(?=\w\w)/g, "%");
    return (new URLSearchParams(`_=${bytes}`).get("_") as string).replace("+", " ");
  }
  return rest && (JSON.parse(`"\\${rest}"`) as string).replace("+", " ");
}

/** Text without the escapes of JSON, URLs, forms, XML and the shell, and where each of its characters came from. */
function decoded(text: string): { plain: string; origin: (index: number) => number } {
  const origins = new Uint32Array(text.length + 1);
  let [length, done] = [0, 0];
  const copyUpTo = (end: number) => {
    while (done < end) origins[++length] = ++done;
  };
  const plain = text.replace(ESCAPE, (sequence: string, at: number) => {
    copyUpTo(at);
    const meaning = meaningOf(sequence);
    done += sequence.length;
    for (let count = meaning.length; count > 0; count--) origins[++length] = done;
    return meaning;
  });
  copyUpTo(text.length);
  return { plain, origin: (index) => origins[index] as number };
}

export class Hider {
  /** Each credential's decoded text. */
  private readonly known = new Set<string>();
  /** For each block, the shortest match with that block that counts as a credential. */
  private readonly blocks = new Map<string, number>();
  private hasShort = false;

  constructor(...sources: readonly (string | undefined)[]) {
    for (const source of sources) if (source !== undefined) this.learn(source);
  }

  /** Takes in the credentials of a file's text. */
  learn(source: string): void {
    for (const { start, end } of [...credentialsIn(source), ...suspectsIn(source)]) {
      const { plain } = decoded(source.slice(start, end));
      if (this.known.has(plain)) continue;
      this.known.add(plain);
      if (plain.length < BLOCK || /^[A-Za-z]{0,11}$/.test(plain)) {
        this.hasShort = true;
        continue;
      }
      for (let at = 0; at < plain.length; at += BLOCK) {
        const block = plain.slice(Math.min(at, plain.length - BLOCK), at + BLOCK);
        this.blocks.set(block, Math.min(plain.length, this.blocks.get(block) ?? DISTINCTIVE));
      }
    }
  }

  /** Where a text repeats the credentials. The spans are in order, and do not overlap. */
  private spansIn(text: string): Span[] {
    const spans = [...this.byBlocks(text), ...this.byPlace(text)].sort((a, b) => a.start - b.start);
    const apart: Span[] = [];
    for (const span of spans) {
      const last = apart.at(-1);
      if (last && span.start < last.end) last.end = Math.max(last.end, span.end);
      else apart.push(span);
    }
    return apart;
  }

  /** The text keeps its length, so that offsets into it hold. */
  readonly hide: Hide = (text) => {
    let [result, done] = ["", 0];
    for (const { start, end } of this.spansIn(text)) {
      result += text.slice(done, start) + "*".repeat(end - start);
      done = end;
    }
    return result + text.slice(done);
  };

  private *byBlocks(text: string): Generator<Span> {
    if (this.blocks.size === 0) return;
    const { plain, origin } = decoded(text);
    for (let at = 0; at + BLOCK <= plain.length; ) {
      let [start, end, needed] = [at, at, DISTINCTIVE];
      for (; at <= end; at++) {
        const length = this.blocks.get(plain.slice(at, at + BLOCK));
        if (length !== undefined) [end, needed] = [at + BLOCK, Math.min(needed, length)];
      }
      if (end === start) continue;
      if (!this.known.has(plain.slice(start, end))) {
        // A message cuts a long value short, inside a block, and marks that with an ellipsis.
        const head = /\u2026([^\u2026]*)$/.exec(plain.slice(Math.max(0, start - BLOCK), start))?.[1];
        const tail = /^[^\u2026]*(?=\u2026)/.exec(plain.slice(end, end + BLOCK))?.[0];
        if (end - start < needed && head === undefined && tail === undefined) continue;
        [start, end] = [start - (head?.length ?? 0), end + (tail?.length ?? 0)];
      }
      yield { start: origin(start), end: origin(end) };
    }
  }

  /** A short password could be any word, so it is hidden only after a name such as `password`. */
  private *byPlace(text: string): Generator<Span> {
    if (!this.hasShort) return;
    for (const { start, end } of credentialsIn(text)) {
      if (this.known.has(decoded(text.slice(start, end)).plain)) yield { start, end };
    }
  }
}

export const sourceHider = (...sources: readonly (string | undefined)[]): Hide => new Hider(...sources).hide;
