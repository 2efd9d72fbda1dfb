// Tokens are found in a string's decoded value, and shown in its source. These map between the two.
import { countWhile } from "../collections";
import type { Edit } from "./edits";
import { eachNode, isString, type Node, type Span, type StringNode } from "./node";

const ESCAPE = /\\(?:u[0-9a-fA-F]{0,4}|.)?/gs;
const VALID_ESCAPE = /^\\(?:["\\/bfnrt]|u.{4})$/;

/** The value of the text between two quotes, whatever it holds. An invalid escape is dropped, as the scanner drops it. */
export const decodedLoosely = (source: string): string =>
  source.replace(ESCAPE, (sequence) => (VALID_ESCAPE.test(sequence) ? JSON.parse(`"${sequence}"`) : ""));

/** For each decoded index, the distance from the node's start. Made only when a position is asked for. */
const distances = new WeakMap<StringNode, Uint32Array>();

function distancesOf(node: StringNode, raw: string): Uint32Array {
  let map = distances.get(node);
  if (map) return map;
  map = new Uint32Array(node.value.length + 1);
  let index = 0;
  let source = 1;
  for (const { 0: sequence, index: at } of raw.matchAll(ESCAPE)) {
    while (source < at) map[index++] = source++;
    if (VALID_ESCAPE.test(sequence)) map[index++] = source;
    source += sequence.length;
  }
  while (index < map.length) map[index++] = source++;
  distances.set(node, map);
  return map;
}

const isUnquoted = (node: StringNode): boolean => node.end - node.start === node.value.length;

function sourceOffset(node: StringNode, index: number): number {
  if (node.raw === undefined) return node.start + index + (isUnquoted(node) ? 0 : 1);
  return Math.min(node.start + (distancesOf(node, node.raw)[index] ?? node.raw.length), node.end);
}

export const sourceSpan = (node: StringNode, { start, end }: Span): Span => ({
  start: sourceOffset(node, start),
  end: sourceOffset(node, end),
});

/** The text between the quotes. */
export const contentOf = (node: StringNode): Span => sourceSpan(node, { start: 0, end: node.value.length });

export const decodedIndex = (node: StringNode, offset: number): number =>
  countWhile(node.value.length, (index) => sourceOffset(node, index) < offset);

/** Every string in a value, keys included. */
export function stringsIn(root: Node | undefined): StringNode[] {
  const strings: (Node | undefined)[] = [];
  if (root) eachNode(root, (node) => strings.push(node === root ? undefined : node.key, node));
  return strings.filter(isString);
}

/** Text as it is written inside a JSON string. */
export const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

/** Replaces a part of a string's value, and leaves the escapes around it as they are. */
export const replaceInString = (node: StringNode, part: Span, text: string): Edit => ({
  ...sourceSpan(node, part),
  text: escaped(text),
});
