import type { Fix } from "../model/finding";
import type { Span, StringNode } from "../syntax/node";
import { replaceContent } from "../syntax/strings";
import { isSlip } from "../text/spelling";
import { tick } from "../text/words";

/** One fix for each word, which replaces a span inside a string. A fix can be safe only if there is no other word. */
export const respellings = (span: Span, words: readonly string[], safe = false): Fix[] =>
  words.slice(0, 5).map((word) => ({
    title: `Change to ${tick(word)}`,
    edits: [replaceContent(span, word)],
    safe: safe && words.length === 1,
  }));

export const isSlipOf = ({ value }: StringNode, words: readonly string[]): boolean =>
  words.every((word) => isSlip(value, word));
