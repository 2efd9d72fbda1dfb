// The words of one shell command. Nothing is run or expanded: a variable stays in its word, between two marks.
import { lineAt } from "../../syntax/lines";
import { refuse } from "../request";
import { LETTER, variable } from "./blanks";

export interface Command {
  readonly words: readonly string[];
  /** The text of the command's here-document. */
  readonly input?: string;
  readonly end: number;
}

const LETTERS = new Map(Object.entries({ a: "\x07", b: "\b", e: "\x1b", f: "\f", n: "\n", r: "\r", t: "\t", v: "\v" }));

const IN_ANGLES = `<[${LETTER}][${LETTER} .:-]{0,80}(?<! )>`;
const BLANK_OR_AMPERSAND = new RegExp(`${IN_ANGLES}|&(?=[${LETTER}$%])`, "uy");
const REDIRECTION = new RegExp(`[\\d&]?>>?&?|(?!${IN_ANGLES})<`, "uy");

const BYTE = /\\(?:x([\da-fA-F]{1,2})|([0-7]{1,3}))/y;

/** Firefox spells a Latin-1 letter as one byte, where a shell's user spells the bytes of its UTF-8. */
function fromBytes(bytes: number[]): string {
  const decoded = new TextDecoder().decode(Uint8Array.from(bytes));
  return decoded.includes("\uFFFD") ? bytes.map((byte) => String.fromCharCode(byte)).join("") : decoded;
}

class Reader {
  constructor(
    readonly text: string,
    public at: number,
  ) {}

  /** Moves past a match of the sticky `pattern`, if one starts here. */
  take(pattern: RegExp): RegExpExecArray | null {
    pattern.lastIndex = this.at;
    const match = pattern.exec(this.text);
    if (match) this.at = pattern.lastIndex;
    return match;
  }

  fail(reason: string, at = this.at): never {
    return refuse(`line ${lineAt(this.text, at)} ${reason}`);
  }

  /** Reads a variable or a substitution: text that starts with `$` or a backtick, outside single quotes. */
  private expansion(): string {
    // These two patterns are how tooldef's own curl spells a control character and a secret.
    const octal = this.take(/\$\(printf '\\([0-7]{1,3})'\)/y)?.[1];
    if (octal) return String.fromCharCode(Number.parseInt(octal, 8));
    const secret = this.take(/\$\{(?:SECRET_(\w+):\?|[a-z]+_SECRET_(\w+))\}/y)?.findLast(Boolean);
    if (secret) return variable(`secrets.${secret}`);

    if (this.take(/\$\(|`/y))
      this.fail("has a command substitution, and nothing is run. Write its value, or a `$NAME`, in its place");
    const name = this.take(/\$([A-Za-z_]\w*)|\$\{([A-Za-z_]\w*)(?::?[-?=][^{}`(\n]*)?\}/y);
    if (name) return variable(name[1] ?? name[2] ?? "");
    if (this.take(/\$\{(?!\{)/y)) this.fail("has an expansion that only a shell can work out. Write a plain `$NAME`");
    this.at++;
    return "$";
  }

  /** The inside of double quotes, or with no `quote`, of a here-document that ends at `end`. */
  expanded(quote: boolean, end = this.text.length): string {
    const opening = this.at;
    let result = "";
    while (this.at < end) {
      if (quote && this.take(/"/y)) return result;
      const escaped = this.take(quote ? /\\([$`"\\\n])/y : /\\([$`\\\n])/y)?.[1];
      if (escaped) result += escaped === "\n" ? "" : escaped;
      else result += this.take(/\n|[^$`][^$`"\\\n]*/y)?.[0] ?? this.expansion();
    }
    return quote ? this.fail('has a `"` that is never closed', opening) : result;
  }

  /** The inside of `$'…'`. */
  private escapedText(): string {
    const opening = this.at;
    let result = "";
    while (!this.take(/'/y)) {
      const bytes: number[] = [];
      for (let byte = this.take(BYTE); byte; byte = this.take(BYTE))
        bytes.push(byte[1] ? Number.parseInt(byte[1], 16) : Number.parseInt(byte[2] ?? "", 8));
      if (bytes.length > 0) {
        result += fromBytes(bytes);
        continue;
      }
      const [whole, short, long, letter] =
        this.take(/\\u([\da-fA-F]{1,4})|\\U(00(?:0[\da-fA-F]|10)[\da-fA-F]{4})|\\(.)|[^'\\]+/sy) ??
        this.fail("has a `$'` that is never closed", opening);
      const code = short ?? long;
      if (code) result += String.fromCodePoint(Number.parseInt(code, 16));
      else result += letter ? (LETTERS.get(letter) ?? (`\\'"?`.includes(letter) ? letter : whole)) : whole;
    }
    return result;
  }

  private piece(): string | undefined {
    if (this.take(/\$'/y)) return this.escapedText();
    if (this.take(/\$?"/y)) return this.expanded(true);
    if (this.take(/'/y)) return (this.take(/([^']*)'/y) ?? this.fail("has a `'` that is never closed"))[1];
    if (this.take(/\\\n(?![\s>-])/y)) return "";
    if (/[$`]/.test(this.text.charAt(this.at))) return this.expansion();
    // Docs leave a `<NAME>`, and the `&` of a query, without the quotes that a shell would need.
    const plain = this.take(/\\(?![ \t]*(?:\n|$))(.)|[^\s'"\\$`|;&<>]+/y) ?? this.take(BLANK_OR_AMPERSAND);
    return plain?.[1] ?? plain?.[0];
  }

  word(): string | undefined {
    if (this.take(/[“”‘’]|[–—](?=[\w-])/y))
      this.fail("has a typographic quote or dash, which no shell reads. Make it a plain one");
    let word: string | undefined;
    for (let piece = this.piece(); piece !== undefined; piece = this.piece()) word = (word ?? "") + piece;
    return word;
  }

  hereDocument([, quote, label]: string[]): string {
    this.take(/.*\n?/y);
    const closing = new RegExp(`^[ \\t]*${label}[ \\t]*$`, "gm");
    closing.lastIndex = this.at;
    const { index } = closing.exec(this.text) ?? this.fail("starts a here-document that never ends", this.at - 1);
    const content = quote ? this.text.slice(this.at, index) : this.expanded(false, index);
    this.at = closing.lastIndex;
    return content;
  }
}

/** Spaces, a comment, and a line that goes on: after `\`, after `^` or a backtick on Windows, or with an option. */
const GAP = /[^\S\n]+|#.*|[\\^`][ \t]*(?:\n(?:> )?|$)|\\ +(?=--?[A-Za-z])/y;
const FORGOTTEN_BACKSLASH = /\n[ \t]*(?=--?[A-Za-z])/y;

/** Reads from `start` to the end of the line, a pipe or a `;`. Lines end in `\n`. */
export function readCommand(text: string, start: number): Command {
  const reader = new Reader(text, start);
  const words: string[] = [];
  let hereDocument: string[] | null = null;
  let isRedirection = false;
  for (;;) {
    if (reader.take(GAP) || (!hereDocument && reader.take(FORGOTTEN_BACKSLASH))) continue;
    const opening = reader.take(/<<-?[ \t]*(['"\\]?)(\w+)['"]?/y);
    if (opening) hereDocument = opening;
    else if (reader.take(/[<>]\(/y)) reader.fail("has a process substitution, and nothing is run");
    else if (reader.take(REDIRECTION)) isRedirection = true;
    else {
      const word = reader.word();
      if (word === undefined) break;
      if (!isRedirection) words.push(word);
      isRedirection = false;
    }
  }
  const input = hereDocument ? reader.hereDocument(hereDocument) : undefined;
  return { words, input, end: reader.at };
}
