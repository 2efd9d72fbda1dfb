// Whether a word in a text for the model names something other than a tool.

import { entry } from "../../../collections";
import type { Document } from "../../../model/document";
import { kindOf } from "../../../model/file-names";
import { agentsIn } from "../../../project/facts";
import type { Surroundings } from "../../../project/file-in-project";
import { eachNode, isString, type Node } from "../../../syntax/node";
import { IN_BRACES } from "../../../syntax/tokens";
import { HOOK_NAMES, TURN_ARGUMENT } from "../agent/hooks";
import type { Toolbox } from "../agent/toolbox";
import { ROOTS } from "../tokens/roots";
import { RESERVED_NAMES } from "../tool/shapes";

const PLATFORM_WORDS = new Set([
  ...[...ROOTS.values()].flatMap(({ name, fixed }) => [name, ...(fixed?.keys() ?? [])]),
  ...RESERVED_NAMES,
  ...HOOK_NAMES,
  TURN_ARGUMENT,
]);

const vocabularies = new WeakMap<Document, Set<string>>();

/** The words of a file's keys and strings, without the names of its tools and the prose of its texts for the model. */
function vocabularyOf(document: Document): Set<string> {
  return entry(vocabularies, document, () => {
    const words = new Set<string>();
    const add = (text = "") => {
      for (const [word] of text.matchAll(/\w+/g)) words.add(word);
    };
    const prose = new Set<Node>(document.tools.flatMap((tool) => tool.guidance?.() ?? []));
    const names = new Set<Node | undefined>([
      ...document.tools.flatMap(({ role, name }) => (role === "prose" ? [] : name)),
      ...agentsIn(document).flatMap(({ links }) => links.map(({ id }) => id)),
    ]);
    const { root } = document.syntax;
    if (root)
      eachNode(root, (node) => {
        add(node.key?.value);
        if (!isString(node) || names.has(node)) return;
        if (prose.has(node)) for (const [token] of node.value.matchAll(IN_BRACES)) add(token);
        else add(node.value);
      });
    return words;
  });
}

function fileHas(path: string, word: string, surroundings: Surroundings): boolean {
  // A call scenario may still name a tool that is gone.
  if (kindOf(path) === "scenarios")
    return new RegExp(`(?<!"tool"\\s{0,9}:\\s{0,9}")\\b${word}\\b`).test(surroundings.textAt(path) ?? "");
  // A closed file has to be parsed for this, and a change in another file should not cause that again.
  return surroundings.commonAnswer(`${path} has ${word}`, (asker) => {
    const document = asker.documentAt(path);
    return document !== undefined && vocabularyOf(document).has(word);
  });
}

/**
 * Whether a file has the word as an argument, a choice, a key or a part of a reply. With `within`, only the files of
 * that agent and its tools count, and otherwise all of the project's, scenarios included.
 */
export function isOtherName(word: string, surroundings: Surroundings, within?: Toolbox): boolean {
  if (PLATFORM_WORDS.has(word) || surroundings.hasFact("supplies userdata", word)) return true;
  const counts = (path: string) => within?.paths.has(path) ?? true;
  const { path } = surroundings.document;
  if (counts(path) && fileHas(path, word, surroundings)) return true;
  return surroundings.commonAnswer(`${word} is a name in ${within?.owner ?? "the project"}`, (asker) =>
    asker.someFileWith(word, (each) => counts(each) && fileHas(each, word, asker)),
  );
}
