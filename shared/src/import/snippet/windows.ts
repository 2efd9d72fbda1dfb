// The words of a command for Windows' `cmd`, as browsers copy it and as documentation writes it.
import { refuse } from "../request";
import { variable } from "./blanks";
import type { Command } from "./shell";

/** A caret joins the next line, and makes that line's first character plain text, even a line break. */
const EXTENT = /(?:\^[ \t]*\n[\s\S]?|\^.?|[^^\n]+)*/y;
/** Browsers put a caret before each special character, also between quotes. */
const BROWSER_CARET = /\^["&%{}\]]/;
/** `%C3%A9` is no variable. */
const VARIABLE = /%([A-Z][A-Z\d]*_\w+|(?![\dA-F]{2})[A-Z]\w+)%/g;

function isForCmd(command: string): boolean {
  // Between a browser's `^"` quotes, anything may stand.
  const quote = command.search(/\s\^"/);
  const isPosix = /\s\$?'|\\[ \t]*$/m.test(quote < 0 ? command : command.slice(0, quote));
  return !isPosix && (quote >= 0 || /\^&|\s\^[ \t]*\n/.test(command));
}

/** What `cmd` hands to the program. */
function withoutCarets(command: string, isFromBrowser: boolean): string {
  const pattern = isFromBrowser ? /\^[ \t]*\n(\n?)|\^(.)/g : /\^[ \t]*\n(\n?)|\^(.)|"[^"\n]*"/g;
  return command.replace(pattern, (whole, lineBreak, character) => lineBreak ?? character ?? whole);
}

/** Splits a command line as Windows programs do. A browser also doubles each backslash of the request. */
function wordsIn(line: string, isFromBrowser: boolean): string[] {
  const words: string[] = [];
  let word: string | undefined;
  let isQuoted = false;
  for (const [part, backslashes = "", quotes] of line.matchAll(/(\\*)(""?)|\\+|\s+|[^\\"\s]+/g)) {
    if (quotes) {
      const isEscaped = backslashes.length % 2 === 1;
      const marks = quotes.length - Number(isEscaped);
      // Between quotes, `""` is a quote too.
      const plain = Number(isEscaped) + Number(marks === 2 && isQuoted);
      word = (word ?? "") + "\\".repeat(backslashes.length >> 1) + '"'.repeat(plain);
      if (marks === 1) isQuoted = !isQuoted;
    } else if (!isQuoted && /^\s/.test(part)) {
      if (word !== undefined) words.push(word);
      word = undefined;
    } else if (!isQuoted && word === undefined && /^(?:[&|;]|\d?>)/.test(part)) break;
    else word = (word ?? "") + (isFromBrowser ? part.replaceAll("\\\\", "\\") : part);
  }
  if (isQuoted) refuse('the curl command has a `"` that is never closed');
  return word === undefined ? words : [...words, word];
}

/** Reads from `start` to the end of the command. Undefined if it is written for a POSIX shell. */
export function readWindowsCommand(text: string, start: number): Command | undefined {
  EXTENT.lastIndex = start;
  const command = EXTENT.exec(text)?.[0] ?? "";
  if (!isForCmd(command)) return undefined;
  const isFromBrowser = BROWSER_CARET.test(command);
  const marked = isFromBrowser ? command : command.replace(VARIABLE, (_, name) => variable(name));
  return { words: wordsIn(withoutCarets(marked, isFromBrowser), isFromBrowser), end: start + command.length };
}
