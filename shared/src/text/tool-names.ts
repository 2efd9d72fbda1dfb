// Where a text for the model names a tool.
import type { Span } from "../syntax/node";

const DETERMINER = "\\b(?:[Tt]he|[Aa]|[Tt]his|[Yy]our|[Tt]heir|[Oo]ur|[Ee]ach|[Ee]very|[Pp]hone|THE|THIS|YOUR)";
/** In "the call transfer fails", "call" is a noun. A line may wrap before it, but a new line that starts "Call" is an order. */
const CALL = `(?<!${DETERMINER}[ \\t]{1,4})(?:Call|CALL)|(?<!${DETERMINER}\\s{1,8})call`;
const VERB = `\\b(?:${CALL}|[Uu]se|[Rr]un|USE|RUN)[ \\t]{1,4}[\`"'*‘“]{0,3}`;
const ANNOUNCED = new RegExp(`(?:${VERB}|\`|\\b(?:tool|function):? ["'*]{0,2})$`);
const LABELLED = /^(?:\(|["'*]{0,2} (?:tool|function)\b)/;

/** Tokens and addresses are matched so as to be passed over. The pattern is slow to build, so it is no constant. */
const wordsIn = (text: string) =>
  text.matchAll(/\{\{[^{}]*\}\}|https?:\/\/\S*|[\w\p{Script=Latin}@]+(?:-[\w\p{Script=Latin}@]+)*/gu);

/** Where a text names a tool. A name that is also a plain word, such as `book`, counts only where it is marked as one. */
export function namingsOf(name: string, text: string): Span[] {
  const isPlain = /^[A-Z]?[a-z]*$/.test(name);
  return [...(text.includes(name) ? wordsIn(text) : [])]
    .filter(([word]) => word === name)
    .map(({ index }) => ({ start: index, end: index + name.length }))
    .filter(
      ({ start, end }) =>
        !isPlain ||
        ANNOUNCED.test(text.slice(Math.max(0, start - 32), start)) ||
        LABELLED.test(text.slice(end, end + 12)),
    );
}

/** A word in snake case, and how plainly the words around it say that it is a tool. */
export interface SnakeWord extends Span {
  readonly word: string;
  /** `sure` after "call" or before "tool". `likely` in backticks or after "with", where a value could stand too. */
  readonly marking?: "sure" | "likely";
}

const SNAKE_CASE = /^[a-z][a-z\d]*_[a-z\d][a-z\d_]*$/;
const QUOTES = "[ \\t]{1,4}[`\"'*‘“]{0,3}$";
const ORDERED = new RegExp(`\\b(?:${CALL}|[Rr]un|RUN|[Ii]nvoke|INVOKE)${QUOTES}`);
const INTRODUCED = new RegExp(`\\b(?:use|with|via|offer)${QUOTES}`, "i");
const CALLED_A_TOOL = /^[`"'*\u2019\u201d]{0,3} (?:tool|function)\b/;

/** Prompts also quote the fields and values of replies, as in "fails with slot_taken" or "the `is_open` field". */
const VALUE_NOUN = "(?:field|value|status|state|code|error|reason|key|flag|result|argument|parameter|property)s?";
const VALUE_VERB = "is|are|was|equals|has|returns?|contains?|includes?|says?";
const VERB_BEFORE_WITH = "repl(?:y|ies)|responds?|answers?|fails?|returns?|back|rows?|records?|entries|items?|objects?";
const BEFORE_VALUE = new RegExp(
  `(?:\\b(?:${VALUE_VERB}|${VALUE_NOUN}:?|(?:${VERB_BEFORE_WITH}) with)|\\w_\\w+[\`"'*]{0,2} with)(?: an?| the)?${QUOTES}`,
  "i",
);
const AFTER_VALUE = new RegExp(`^[\`"'*’”]{0,3} (?:${VALUE_NOUN}\\b|(?:from|in|of) the (?:reply|re(?:sult|sponse)))`);
/** The text between two items of a list. */
const LIST_GAP = /^[`"'*]{0,3}(?:,|,? (?:and|or)) [`"'*]{0,3}$/;

function markingOf(before: string, after: string, isValue: boolean): SnakeWord["marking"] {
  if (ORDERED.test(before) || CALLED_A_TOOL.test(after)) return "sure";
  if (isValue) return undefined;
  return INTRODUCED.test(before) || (before.endsWith("`") && /^(?:\(\))?`/.test(after)) ? "likely" : undefined;
}

/** The words in snake case of a text, but for those in a token, an address, a path, a tag or a file's name. */
export function snakeWordsIn(text: string): SnakeWord[] {
  if (!text.includes("_")) return [];
  let endOfValue: number | undefined;
  return [...wordsIn(text)].flatMap(({ 0: word, index: start }) => {
    if (!SNAKE_CASE.test(word) || word === "snake_case") return [];
    const end = start + word.length;
    const [before, after] = [text.slice(Math.max(0, start - 32), start), text.slice(end, end + 24)];
    const isPart = /(?:\w\.|[/{$#<])$/.test(before) || /^(?:[./]\w|[{}=])/.test(after);
    if (isPart) return [];
    const followsValue = endOfValue !== undefined && LIST_GAP.test(text.slice(endOfValue, start));
    const isValue = followsValue || BEFORE_VALUE.test(before) || AFTER_VALUE.test(after);
    endOfValue = isValue ? end : undefined;
    return { word, start, end, marking: markingOf(before, after, isValue) };
  });
}
