// Tokens are found in a string's decoded value, and shown in its source. These map between the two.
import { countWhile } from "../collections";
import type { Edit } from "./edits";
import { eachNode, isString, type Node, type Span, type StringNode } from "./node";
import { indexInValue, isInSource, spanInSource } from "./sources";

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

/** Where a part of a string's value is written: between its quotes, or in the file that its text comes from. */
export const sourceSpan = (node: StringNode, part: Span): Span =>
  node.file
    ? spanInSource(node.file.pieces, part)
    : { start: sourceOffset(node, part.start), end: sourceOffset(node, part.end) };

/** The text between the quotes. */
export const contentOf = (node: StringNode): Span => sourceSpan(node, { start: 0, end: node.value.length });

/** The index in a string's value of an offset. For a string from a file, -1 if the offset is in no part of its value. */
export const decodedIndex = (node: StringNode, offset: number): number =>
  node.file
    ? (indexInValue(node.file.pieces, offset) ?? -1)
    : countWhile(node.value.length, (index) => sourceOffset(node, index) < offset);

/** Every string in a value, keys included. */
export function stringsIn(root: Node | undefined): StringNode[] {
  const strings: (Node | undefined)[] = [];
  if (root) eachNode(root, (node) => strings.push(node === root ? undefined : node.key, node));
  return strings.filter(isString);
}

/** Text as it is written inside a JSON string. */
export const escaped = (text: string): string => JSON.stringify(text).slice(1, -1);

/** Replaces a span that lies inside a string. The text is escaped, unless the span is in a file of its own. */
export const replaceContent = ({ start, end }: Span, text: string): Edit => ({
  start,
  end,
  text: isInSource(start) ? text : escaped(text),
});

/** Replaces a part of a string's value, and leaves the escapes around it as they are. */
export const replaceInString = (node: StringNode, part: Span, text: string): Edit =>
  replaceContent(sourceSpan(node, part), text);
