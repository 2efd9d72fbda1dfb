// Text that was pasted between quotes as it is, with real line breaks. Read as JSON, each of its lines would be a new
// mistake. This finds where such a string ends, so that it is one mistake with one fix.
import { nodeAt, type Span } from "./node";
import { escaped } from "./strings";
import { buildTree, type Tree } from "./tree";

/** Each guess at the end of a string costs a parse. This many characters are parsed at most. */
const BUDGET = 5_000_000;
const MOST_GUESSES = 200;

/** After the line on which a closing quote was only forgotten, JSON goes on: with a key, an item, a bracket or nothing. */
const JSON_GOES_ON = /(?:\s|\/\/.*[\r\n])*(?:"[^"\r\n]*"\s*[:,\]]|[}\]][\s}\],]*(?:[\r\n{]|$)|\{\s*"|$)/y;
/** A quote that could end a value. Escapes are matched so as to be passed over. */
const CLOSING = /\\.|"(?=\s*(?:[,}\]]|\/[/*]))/gs;

/** Where the string starts that the first new fault stands in, or that ends at a stray quote just before the fault. */
function suspectStart({ root, errors }: Tree, text: string): number | undefined {
  const fault = errors.find(({ kind }) => kind !== "pasted string");
  if (!fault || !root) return undefined;
  const lastQuote = text.lastIndexOf('"', fault.start - 1);
  const isInside = text[fault.start] === '"' && !["no comma", "no key", "no value"].includes(fault.kind);
  if (!isInside && /[\r\n]/.test(text.slice(lastQuote, fault.start))) return undefined;
  const node = nodeAt(root, isInside ? fault.start : lastQuote);
  return node.type === "string" && node.parent && node.parent.key !== node ? node.start : undefined;
}

/** The possible ends of a string that goes on past its first line. */
function* possibleEnds(text: string, start: number): Generator<number> {
  const lineEnd = start + text.slice(start).search(/[\r\n]|$/);
  JSON_GOES_ON.lastIndex = lineEnd;
  if (JSON_GOES_ON.test(text)) return;
  for (const { 0: found, index } of text.slice(lineEnd).matchAll(CLOSING)) if (found === '"') yield lineEnd + index + 1;
}

/** The tree with pasted strings read as strings, if they are all that is wrong with the text. */
export function withPastedStrings(text: string, broken: Tree): Tree | undefined {
  let guesses = Math.min(MOST_GUESSES, BUDGET / text.length);

  function search(tree: Tree, found: readonly Span[]): Tree | undefined {
    if (tree.root && tree.errors.every(({ kind }) => kind === "pasted string")) return tree;
    const start = suspectStart(tree, text);
    if (start === undefined || start < (found.at(-1)?.end ?? 0)) return undefined;
    for (const end of possibleEnds(text, start)) {
      if (--guesses < 0) break;
      const pasted = [...found, { start, end }];
      const whole = search(buildTree(text, { pasted }), pasted);
      if (whole) return whole;
    }
    return undefined;
  }
  return search(broken, []);
}

/** The source of a pasted string, as JSON. Its valid escapes stay, unless every backslash `isText`. */
export function escapePasted(source: string, isText = false): string {
  const inner = source.slice(1, -1).replace(/\r\n?/g, "\n");
  const parts = isText ? [inner] : inner.split(/(\\(?:["\\/bfnrt]|u[\da-fA-F]{4}))/);
  return `"${parts.map((part, index) => (index % 2 ? part : escaped(part))).join("")}"`;
}
