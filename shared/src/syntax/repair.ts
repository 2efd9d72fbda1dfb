// Two mistakes of a file that is being typed make the parser lose its way. Each is masked by text of
// the same length, so that a second parse finds the rest of the file where it really is.
import { createScanner } from "jsonc-parser";
import { applyEdits, type Edit } from "./edits";

const UNQUOTED_TOKEN = /\{\{ *[A-Za-z_][^{}"\\\t\r\n]*\}\}/y;

export interface Lexeme {
  start: number;
  end: number;
  /** Its first character, which tells strings and punctuation apart. */
  first: string;
}

/** The strings, words and punctuation of JSON text. A token without quotes is one lexeme. */
export function* lexemes(text: string): Generator<Lexeme> {
  const scanner = createScanner(text, true);
  for (scanner.scan(); scanner.getTokenOffset() < text.length; scanner.scan()) {
    const start = scanner.getTokenOffset();
    UNQUOTED_TOKEN.lastIndex = start;
    if (UNQUOTED_TOKEN.test(text)) scanner.setPosition(UNQUOTED_TOKEN.lastIndex);
    yield { start, end: scanner.getPosition(), first: text.charAt(start) };
  }
}

/** Turns each `{{token}}` outside a string into a blank string. */
export function maskUnquotedTokens(text: string): { text: string; unquoted: Set<number> } {
  const masks: Edit[] = [];
  for (const { start, end, first } of lexemes(text)) {
    if (first === "{" && end - start > 1) masks.push({ start, end, text: `"${" ".repeat(end - start - 2)}"` });
  }
  return { text: applyEdits(text, masks), unquoted: new Set(masks.map(({ start }) => start)) };
}

/** Blanks a member that has been begun just before a whole one: `"ne "url": …` or `"new": "url": …`. */
export function maskUnfinishedMembers(text: string): string {
  const masks: Edit[] = [];
  let recent: Lexeme[] = [];
  for (const lexeme of lexemes(text)) {
    recent = [...recent.slice(-4), lexeme];
    if (lexeme.first !== ":") continue;
    const begun = /[{,](":?)":$/.exec(recent.map(({ first }) => first).join(""))?.[1];
    const [from, to] = [recent.at(-2 - (begun?.length ?? 0)), recent.at(-3)];
    if (begun && from && to) masks.push({ start: from.start, end: to.end, text: " ".repeat(to.end - from.start) });
  }
  return applyEdits(text, masks);
}
