// The lexer. It reads JSON, and also a `{{token}}` that lacks its quotes. jsonc-parser's scanner reads numbers, escapes
// and comments.
import { createScanner, type JSONScanner } from "jsonc-parser";
import type { Span } from "./node";
import { decodedLoosely } from "./strings";

/** Text that strict JSON does not allow or keep, and that still lets the file be read. */
export interface Irregularity extends Span {
  kind: "comment" | "trailing-comma" | "duplicate-key" | "unquoted-token";
}

/** In the order of jsonc-parser's `ScanError`, whose 0 is no error. */
const SCAN_FAULTS = [
  undefined,
  "open comment",
  "open string",
  "short number",
  "bad unicode",
  "bad escape",
  "control character",
] as const;

export interface Fault extends Span {
  kind:
    | NonNullable<(typeof SCAN_FAULTS)[number]>
    | `no ${"value" | "key" | "colon" | "comma" | "}" | "]"}`
    | "pasted string"
    | "bad word"
    | "after the end";
}

/** A file of nothing but errors must not fill the memory with them. */
const MAX_FAULTS = 100;
const UNQUOTED_TOKEN = /\{\{ *[A-Za-z_][^{}"\\\t\r\n]*\}\}/y;
const LITERAL = /^(?:-?\d|true$|false$|null$)/;

const PUNCTUATION = ["{", "}", "[", "]", ",", ":"] as const;
/** A punctuation mark is its own kind. The kind at the end of the text is "". */
export type Kind = (typeof PUNCTUATION)[number] | "string" | "literal" | "";
/** The kind that each ASCII character starts. */
const KINDS = Array.from(
  { length: 128 },
  (_, code): Kind => PUNCTUATION.find((mark) => mark.charCodeAt(0) === code) ?? (code === 34 ? "string" : "literal"),
);

export class Lexemes {
  kind: Kind = "";
  /** A string's decoded text, or a literal's source. */
  value = "";
  start = 0;
  end = 0;
  readonly errors: Fault[] = [];
  readonly irregularities: Irregularity[] = [];
  private readonly scanner: JSONScanner;

  /** `base` is where the text starts in its file. Faults and irregularities have the file's offsets. */
  constructor(
    readonly text: string,
    readonly base: number,
    /** Strings that run over several lines, and so have an end that no scanner would find. */
    private readonly pasted: readonly Span[],
  ) {
    this.scanner = createScanner(text);
    this.end = text.startsWith("\uFEFF") ? 1 : 0;
    this.next();
  }

  fault(kind: Fault["kind"], start = this.base + this.start, end = this.base + this.end): void {
    if (this.errors.length < MAX_FAULTS) this.errors.push({ kind, start, end });
  }

  noteIrregularity(kind: Irregularity["kind"], start = this.base + this.start, end = this.base + this.end): void {
    this.irregularities.push({ kind, start, end });
  }

  /** Whether a colon follows at once, which makes a string a key. */
  get isKey(): boolean {
    return this.kind === "string" && this.text[this.end] === ":";
  }

  /** Reads the next lexeme. Skips white space, comments and words that are not JSON. */
  next(): void {
    while (!this.read()) {
      if (/^\/[/*]/.test(this.text.slice(this.start, this.start + 2))) this.noteIrregularity("comment");
      else this.fault("bad word");
    }
  }

  private read(): boolean {
    const { text } = this;
    let at = this.end;
    // White space is skipped here, since the scanner would build a string for each indentation.
    for (; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code !== 32 && code !== 10 && code !== 13 && code !== 9) break;
    }
    this.start = at;
    const first = at < text.length ? text.charCodeAt(at) : -1;
    const kind = first < 0 ? "" : first < 128 ? (KINDS[first] as Kind) : "literal";
    if (kind === "{" && text[at + 1] === "{" && this.readUnquotedToken()) return true;
    this.kind = kind;
    if (kind === "string")
      return (this.pasted.length > 0 && this.readPasted()) || this.readPlainString() || this.scan();
    this.end = at + kind.length;
    return kind !== "literal" || this.scan();
  }

  /** The fast path: nearly every string has no escape and no error, so its value is its text. */
  private readPlainString(): boolean {
    const { text, start } = this;
    for (let at = start + 1; at < text.length; at++) {
      const code = text.charCodeAt(at);
      if (code < 32 || code === 92) break;
      if (code !== 34) continue;
      this.value = text.slice(start + 1, at);
      this.end = at + 1;
      return true;
    }
    return false;
  }

  private readPasted(): boolean {
    const span = this.pasted.find(({ start }) => start === this.start);
    if (!span) return false;
    this.end = span.end;
    this.value = decodedLoosely(this.text.slice(span.start + 1, span.end - 1));
    this.fault("pasted string");
    return true;
  }

  private scan(): boolean {
    const { text, scanner, kind, start } = this;
    scanner.setPosition(start);
    scanner.scan();
    this.end = Math.min(scanner.getPosition(), text.length);
    this.value = kind === "string" ? scanner.getTokenValue() : text.slice(start, this.end);
    const fault = SCAN_FAULTS[scanner.getTokenError()];
    if (fault) this.fault(fault);
    return kind === "string" || LITERAL.test(this.value);
  }

  private readUnquotedToken(): boolean {
    UNQUOTED_TOKEN.lastIndex = this.start;
    const token = UNQUOTED_TOKEN.exec(this.text)?.[0];
    if (!token) return false;
    this.kind = "string";
    this.value = token;
    this.end = this.start + token.length;
    this.noteIrregularity("unquoted-token");
    return true;
  }
}
