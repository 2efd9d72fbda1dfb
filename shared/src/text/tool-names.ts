// Where a text for the model names a tool.
import type { Span } from "../syntax/node";

const VERB = "\\b(?:[Cc]all|[Uu]se|[Rr]un|CALL|USE|RUN)[ \\t]{1,4}[`\"'*‘“]{0,3}";
/** What goes on like this is an address, a file, a path, or a word of another alphabet. */
const GOES_ON = "[\\w@{\\p{Script=Latin}]|[./-]\\w";
const CALLED = new RegExp(`(${VERB})([a-z][a-z\\d]*_[a-z\\d][a-z\\d_]*)(?!${GOES_ON})`, "gu");

/** The words in snake case that come right after "call", "use" or "run". */
export const calledIn = (text: string): (Span & { word: string })[] =>
  [...text.matchAll(CALLED)]
    .map(({ 1: verb = "", 2: word = "", index }) => ({
      word,
      start: index + verb.length,
      end: index + verb.length + word.length,
    }))
    .filter(({ word }) => word !== "snake_case");

/** Tokens and addresses are matched so as to be passed over. */
const WORD = /\{\{[^{}]*\}\}|https?:\/\/\S*|[\w\p{Script=Latin}@]+(?:-[\w\p{Script=Latin}@]+)*/gu;
const ANNOUNCED = new RegExp(`(?:${VERB}|\`|\\b(?:tool|function):? ["'*]{0,2})$`);
const LABELLED = /^(?:\(|["'*]{0,2} (?:tool|function)\b)/;

/** Where a text names a tool. A name that is also a plain word, such as `book`, counts only where it is marked as one. */
export function namingsOf(name: string, text: string): Span[] {
  const isPlain = /^[A-Z]?[a-z]*$/.test(name);
  return [...(text.includes(name) ? text.matchAll(WORD) : [])]
    .filter(([word]) => word === name)
    .map(({ index }) => ({ start: index, end: index + name.length }))
    .filter(
      ({ start, end }) =>
        !isPlain ||
        ANNOUNCED.test(text.slice(Math.max(0, start - 16), start)) ||
        LABELLED.test(text.slice(end, end + 12)),
    );
}
