// Whether a word in a text for the model names something other than a tool.
import { entry } from "../../../collections";
import type { Document } from "../../../model/document";
import { agentsIn } from "../../../project/facts";
import type { Surroundings } from "../../../project/file-in-project";
import { eachNode, isString, type Node } from "../../../syntax/node";
import { IN_BRACES } from "../../../syntax/tokens";
import { HOOK_NAMES, TURN_ARGUMENT } from "../agent/hooks";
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

/** Whether one of some files, or their scenarios, has the word: as an argument, a choice, a key or a part of a reply. */
export function isOtherName(word: string, paths: Iterable<string>, surroundings: Surroundings): boolean {
  if (PLATFORM_WORDS.has(word) || surroundings.hasFact("supplies userdata", word)) return true;
  const hasWord = (path: string | undefined) =>
    path !== undefined && surroundings.fullTextAt(path)?.includes(word) === true;
  for (const path of paths) {
    // A closed file is parsed only if its text has the word.
    const document = hasWord(path) ? surroundings.documentAt(path) : undefined;
    if (document && vocabularyOf(document).has(word)) return true;
  }
  return false;
}

/** Whether the scenarios of one of some files have the word, as a reply's field may. */
export const isInScenarios = (word: string, paths: readonly string[], surroundings: Surroundings): boolean =>
  paths.some((path) => {
    const scenarios = surroundings.scenarioPathOf(path);
    const text = scenarios === undefined ? undefined : surroundings.textAt(scenarios);
    return text?.includes(word) && new RegExp(`\\b${word}\\b`).test(text);
  });
