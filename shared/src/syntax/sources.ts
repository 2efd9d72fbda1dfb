// A string may take its text from other files, its *sources*, as in `{ "$file": "./quote.ts" }`.
//
// A span still needs only two numbers. The JSON file has the first range of offsets, and each source has a range of its
// own after that, so an offset says which file it is in. Rules and features pass such spans around like any other, and
// only the code that shows or applies one turns it back into a file and a place, with `placeOf`.
import { countWhile } from "../collections";
import type { Span } from "./node";

/** The member that names a file. */
export const FILE_KEY = "$file";

/** A file's text, or why it cannot be had, as a clause such as "there is no such file". */
export interface SourceText {
  readonly text?: string;
  readonly problem?: string;
  /** Where the file really is, if a symbolic link or another spelling leads there. */
  readonly path?: string;
}

/** Reads a file by its absolute path. The core does no I/O, so the host hands this in. */
export type ReadSource = (path: string) => SourceText;

/** A file that was asked for on behalf of a JSON file, whether or not it could be read. */
export interface Source extends SourceText {
  readonly asked: string;
  readonly path: string;
}

/** A source that could be read, with the offset of its first character. */
export interface OpenSource {
  readonly path: string;
  readonly text: string;
  readonly offset: number;
}

/** A stretch of a string's value, and the offsets that it was copied `from` and `to`. */
export interface Piece extends Span {
  readonly from: number;
  readonly to: number;
}

/** Why a string cannot be made from its files. */
export interface FileFault extends Span {
  readonly kind: "missing" | "invalid" | "unjoinable";
  readonly message: string;
}

/** What a `$file` stands for. With a fault, the value is not fit to be sent anywhere. */
export interface FileText {
  readonly value: string;
  /** In the order of the value. Text between two pieces was made up while joining. Empty if no file could be read. */
  readonly pieces: readonly Piece[];
  readonly faults: readonly FileFault[];
  /** The relative paths that the files import each other by, without their quotes. */
  readonly imports?: readonly Span[];
}

/** Twice the size of the largest file. */
const RANGE = 2 ** 25;

/** One offset is left free before the text, since completion looks at the character before the cursor. */
export const offsetOfSource = (index: number): number => (index + 1) * RANGE + 1;

/** The index of the source that an offset is in, or -1 for the JSON file itself. */
export const sourceIndexAt = (offset: number): number => Math.floor(offset / RANGE) - 1;

export const isInSource = (offset: number): boolean => offset >= RANGE;

/** The source that a span is in, and the span within that source's own text. No source means the JSON file. */
export function placeOf(sources: readonly Source[] | undefined, { start, end }: Span): Span & { source?: Source } {
  const index = sourceIndexAt(start);
  if (index < 0) return { start, end };
  const source = sources?.[index];
  if (!source) throw new Error(`The offset ${start} is in none of the file's sources.`);
  const offset = offsetOfSource(index);
  return { source, start: start - offset, end: end - offset };
}

export const isSameSource = (source: Source, other: SourceText): boolean =>
  source.text === other.text && source.problem === other.problem && source.path === (other.path ?? source.asked);

/** Answers as the files did when `sources` were read. */
export const readerOf =
  (sources: readonly Source[] = []): ReadSource =>
  (path) =>
    sources.find(({ asked }) => asked === path) ?? { problem: "it has not been read" };

/** Where a part of the value was copied from. A part that spans two files is cut down to its start. */
export function spanInSource(pieces: readonly Piece[], part: Span): Span {
  const at = (index: number) => pieces[Math.max(0, Math.min(index, pieces.length - 1))] as Piece;
  const offsetIn = ({ start, end, from, to }: Piece, index: number) =>
    index >= end ? to : from + Math.max(0, index - start);
  const first = at(countWhile(pieces.length, (index) => at(index).end <= part.start));
  const last = at(countWhile(pieces.length, (index) => at(index).start < part.end) - 1);
  const [start, end] = [offsetIn(first, part.start), offsetIn(last, part.end)];
  return {
    start,
    end: part.end > part.start && end > start && sourceIndexAt(end) === sourceIndexAt(start) ? end : start,
  };
}

/** The index in the value that an offset was copied to. Undefined for text that was left out, such as an import. */
export function indexInValue(pieces: readonly Piece[], offset: number): number | undefined {
  const piece = pieces.findLast(({ from, to }) => from <= offset && offset <= to);
  return piece && Math.min(piece.start + offset - piece.from, piece.end);
}

/** The part of a file that counts: all but its BOM and its last line break. */
export function bodyOf({ text }: OpenSource): Span {
  const lastBreak = /\r\n$|[\r\n]$/.exec(text.slice(-2))?.[0].length ?? 0;
  return { start: text.startsWith("\uFEFF") ? 1 : 0, end: text.length - lastBreak };
}

/** Builds a string's value from parts of files, with LF line ends, and notes where each part came from. */
export class TextBuilder {
  value = "";
  readonly pieces: Piece[] = [];

  /** Adds text that is in no file. */
  add(text: string): this {
    this.value += text;
    return this;
  }

  copy({ text, offset }: OpenSource, { start, end }: Span): this {
    let from = offset + start;
    // A piece ends after each CRLF, which is one character shorter in the value.
    const whole = text.slice(start, end);
    for (const part of whole.includes("\r\n") ? whole.split(/(?<=\r\n)/) : [whole]) {
      const index = this.value.length;
      this.value += part.replace(/\r\n?/g, "\n");
      this.pieces.push({ start: index, end: this.value.length, from, to: from + part.length });
      from += part.length;
    }
    return this;
  }

  finish(faults: readonly FileFault[] = []): FileText {
    return { value: this.value, pieces: this.pieces, faults };
  }
}

/** The text of one file, with nothing joined to it. */
export const plainTextOf = (source: OpenSource, faults?: readonly FileFault[]): FileText =>
  new TextBuilder().copy(source, bodyOf(source)).finish(faults);

/** Makes a string's text from the file that is named, and from any others that it opens. */
export type Compose = (entry: OpenSource, open: (path: string) => OpenSource | { problem: string }) => FileText;
