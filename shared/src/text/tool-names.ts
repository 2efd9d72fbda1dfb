// Where a text for the model names a tool.
import type { Span } from "../syntax/node";

const DETERMINER = "\\b(?:[Tt]he|[Aa]|[Tt]his|[Yy]our|[Tt]heir|[Oo]ur|[Ee]ach|[Ee]very|[Pp]hone|THE|THIS|YOUR)";
/** In "the call transfer fails", "call" is a noun. A line may wrap before it, but a new line that starts "Call" is an order. */
const CALL = `(?<!${DETERMINER}[ \\t]{1,4})(?:Call|CALL)|(?<!${DETERMINER}\\s{1,8})call`;
const VERB = `\\b(?:${CALL}|[Uu]se|[Rr]un|USE|RUN)[ \\t]{1,4}[\`"'*‘“]{0,3}`;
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
        ANNOUNCED.test(text.slice(Math.max(0, start - 32), start)) ||
        LABELLED.test(text.slice(end, end + 12)),
    );
}
