// Fixes that several rules offer.
import type { Scope } from "../analysis/scope";
import type { Read } from "../model/document";
import type { Fix } from "../model/finding";
import { keySpan } from "../model/spans";
import { SETTINGS_FILE } from "../project/file-names";
import { replace } from "../syntax/edits";
import type { Span } from "../syntax/node";
import { escaped } from "../syntax/strings";
import { tick } from "../text/words";

/** Replaces text inside a string by each of some words. It can be safe only if there is one. */
export const respellings = (span: Span, words: readonly string[], safe = false): Fix[] =>
  words.slice(0, 5).map((word) => ({
    title: `Change to ${tick(word)}`,
    edits: [replace(span, escaped(word))],
    safe: safe && words.length === 1,
  }));

export function keyRespellings(read: Read, keys: readonly string[], safe = false): Fix[] {
  // `const { a } = …` also names a variable, which the rest of the code goes on using.
  const words = read.form === "shorthand" ? keys.map((key) => `${key}: ${read.path[0]}`) : keys;
  return respellings(keySpan(read), words, safe);
}

/** Adds a key to what the tool declares. */
export function declaration({ tool }: Scope, root: string, key: string, text: string): Fix[] {
  const declared = tool.declared.get(root);
  const edits = declared?.add?.(key, text);
  return declared && edits ? [{ title: `Declare ${tick(key)} in ${declared.label}`, edits }] : [];
}

export function listing({ around }: Scope, root: string, key: string): Fix[] {
  const change = around.addToSettings(root, [key]);
  return change ? [{ title: `List ${tick(key)} under ${tick(root)} in ${SETTINGS_FILE}`, ...change }] : [];
}
