// Fixes that several rules offer.

import type { Scope } from "../analysis/scope";
import { respellings } from "../lowering/respellings";
import type { Read } from "../model/document";
import { SETTINGS_FILE } from "../model/file-names";
import type { Fix } from "../model/finding";
import { keySpan } from "../model/spans";
import { tick } from "../text/words";

/** Whether the user gave a key this name. The word is then no typo for one of the platform's words. */
export const isUsersName = (scope: Scope, word: string): boolean =>
  [...scope.dialect.roots.values()].some(
    (root) => !root.fixed?.has(word) && (scope.has(root, word) || scope.writesAnywhere(root.name, word).length > 0),
  );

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

export function listing({ surroundings }: Scope, root: string, key: string): Fix[] {
  const change = surroundings.addToSettings(root, [key]);
  return change ? [{ title: `List ${tick(key)} under ${tick(root)} in ${SETTINGS_FILE}`, ...change }] : [];
}
