// Stars out the credentials of some files, wherever and however a text repeats them.
import { once } from "../../collections";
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

/** Text without the escapes of JSON, URLs, forms, XML and the shell. */
const decoded = (text: string): string => text.replace(ESCAPE, meaningOf);

/** For each offset in the decoded text, the offset in `text` that it came from. */
function originsIn(text: string): Uint32Array {
  const origins = new Uint32Array(text.length + 1);
  let [length, done] = [0, 0];
  const copyUpTo = (end: number) => {
    while (done < end) origins[++length] = ++done;
  };
  for (const { 0: sequence, index } of text.matchAll(ESCAPE)) {
    copyUpTo(index);
    done += sequence.length;
    for (let count = meaningOf(sequence).length; count > 0; count--) origins[++length] = done;
  }
  copyUpTo(text.length);
  return origins;
}

/** A number made of three characters of the block at `at`. It costs much less than cutting the block out. */
const hashAt = (text: string, at: number): number =>
  text.charCodeAt(at) ^ (text.charCodeAt(at + BLOCK / 2) << 7) ^ (text.charCodeAt(at + BLOCK - 1) << 14);

/** `spans` must be in the order of their starts. */
export function starredOut(text: string, spans: Iterable<Span>): string {
  let [result, done] = ["", 0];
  for (const { start, end } of spans) {
    if (end <= done) continue;
    result += text.slice(done, start) + "*".repeat(end - Math.max(start, done));
    done = end;
  }
  return result + text.slice(done);
}

export class Hider {
  /** Each credential's decoded text. */
  private readonly known = new Set<string>();
  /** For each block, the shortest match with that block that counts as a credential. */
  private readonly blocks = new Map<string, number>();
  private readonly hashes = new Set<number>();
  private hasShort = false;

  constructor(...sources: readonly (string | undefined)[]) {
    for (const source of sources) if (source !== undefined) this.learn(source);
  }

  /** Whether `hide` leaves every text as it is. */
  get isEmpty(): boolean {
    return this.known.size === 0;
  }

  /** Takes in the credentials of a file's text. */
  learn(source: string): void {
    for (const { start, end } of [...credentialsIn(source), ...suspectsIn(source)]) {
      const plain = decoded(source.slice(start, end));
      if (this.known.has(plain)) continue;
      this.known.add(plain);
      if (plain.length < BLOCK || /^[A-Za-z]{0,11}$/.test(plain)) {
        this.hasShort = true;
        continue;
      }
      for (let at = 0; at < plain.length; at += BLOCK) {
        const block = plain.slice(Math.min(at, plain.length - BLOCK), at + BLOCK);
        this.blocks.set(block, Math.min(plain.length, this.blocks.get(block) ?? DISTINCTIVE));
        this.hashes.add(hashAt(block, 0));
      }
    }
  }

  /** Where a text repeats the credentials. The spans are in order, and may overlap. */
  private spansIn(text: string): Span[] {
    return [...this.byBlocks(text), ...this.byPlace(text)].sort((a, b) => a.start - b.start);
  }

  /** The text keeps its length, so that offsets into it hold. */
  readonly hide: Hide = (text) => (this.isEmpty ? text : starredOut(text, this.spansIn(text)));

  private byBlocks(text: string): Span[] {
    if (this.blocks.size === 0) return [];
    const spans: Span[] = [];
    const plain = decoded(text);
    const origins = once(() => originsIn(text));
    for (let at = 0; at + BLOCK <= plain.length; ) {
      if (!this.hashes.has(hashAt(plain, at))) {
        at++;
        continue;
      }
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
      spans.push({ start: origins()[start] as number, end: origins()[end] as number });
    }
    return spans;
  }

  /** A short password could be any word, so it is hidden only after a name such as `password`. */
  private byPlace(text: string): Span[] {
    const found = this.hasShort ? credentialsIn(text) : [];
    return found.filter(({ start, end }) => this.known.has(decoded(text.slice(start, end))));
  }
}

export const sourceHider = (...sources: readonly (string | undefined)[]): Hide => new Hider(...sources).hide;
