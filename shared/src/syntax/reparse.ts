import { changedPart } from "./edits";
import { isContainer, type Node, type Span } from "./node";
import { isBroken, isTooLarge, parse, type Syntax } from "./parse";
import { buildTree } from "./tree";

/**
 * The same as `parse(text)`, but parses only the smallest object or array around what changed.
 * Every other node is kept, with its `memo`. This uses `previous` up: its tree is changed in place.
 */
export function reparse(previous: Syntax, text: string): Syntax {
  if (text === previous.text) return previous;
  if (!previous.root || isBroken(previous) || isTooLarge(text)) return parse(text);

  const { old, depth } = innermostAround(previous.root, changedPart(previous.text, text));
  const { parent, start, end } = old;
  if (!parent) return parse(text);

  const growth = text.length - previous.text.length;
  // Adding the space makes a copy. With a bare slice, the new nodes would keep this whole version of the text in
  // memory.
  const part = buildTree(` ${text.slice(start, end + growth)}`, { base: start - 1, depth });
  const fresh = part.root;
  if (!fresh || part.errors.length > 0 || fresh.end !== end + growth) return parse(text);

  fresh.parent = parent;
  fresh.key = old.key;
  if (old.key) old.key.parent = fresh;
  parent.children[parent.children.indexOf(old)] = fresh;
  for (let node = fresh; node.parent; node = node.parent) {
    const siblings = node.parent.children;
    for (const later of siblings.slice(siblings.indexOf(node) + 1)) shift(later, growth);
    node.parent.end += growth;
    node.parent.memo = undefined;
  }

  const before = previous.irregularities.filter((each) => each.end <= start);
  const after = previous.irregularities.filter((each) => each.start >= end);
  const moved = after.map(({ kind, start, end }) => ({ kind, start: start + growth, end: end + growth }));
  return { text, root: previous.root, errors: [], irregularities: [...before, ...part.irregularities, ...moved] };
}

/** The innermost container whose brackets the change leaves alone, or else the root. */
function innermostAround(node: Node, change: Span, depth = 0): { old: Node; depth: number } {
  const inner = node.children.find((child) => child.start < change.start && change.end < child.end);
  return inner && isContainer(inner) ? innermostAround(inner, change, depth + 1) : { old: node, depth };
}

function shift(node: Node, by: number): void {
  node.start += by;
  node.end += by;
  if (node.key) shift(node.key, by);
  for (const child of node.children) shift(child, by);
}
