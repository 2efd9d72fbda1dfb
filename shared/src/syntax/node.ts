import { EMPTY, entry } from "../collections";
import type { FileText } from "./sources";

/** UTF-16 offsets into a text; `end` is exclusive. `sources.ts` says how they can point into another file. */
export interface Span {
  start: number;
  end: number;
}

export type Scalar = string | number | boolean | null;
export type NodeType = "object" | "array" | "string" | "number" | "boolean" | "null" | "missing";

/** A JSON value. An object's children are its members' values, each with its `key`. */
export interface Node extends Span {
  /** `missing` stands where a key has no value yet. */
  readonly type: NodeType;
  readonly value: Scalar | undefined;
  /** The source of a string with escapes, or of a number that JavaScript would spell otherwise. */
  readonly raw: string | undefined;
  children: Node[];
  key: StringNode | undefined;
  parent: Node | undefined;
  /** The cached result of lowering this subtree. An edit inside the subtree clears it. */
  memo: unknown;
  /**
   * Set on a `{ "$file": … }`. Once its file has been read, the node is a string whose value is the file's text. It keeps
   * its span and its children, so its path can still be found.
   */
  file?: FileText;
}

export interface StringNode extends Node {
  readonly value: string;
}

export interface Member extends Node {
  key: StringNode;
}

export const isString = (node: Node | undefined): node is StringNode => node?.type === "string";
export const isObject = (node: Node | undefined): node is Node & { type: "object" } => node?.type === "object";
export const isContainer = (node: Node): boolean => node.type === "object" || node.type === "array";
export const isAbsent = (node: Node | undefined): boolean => node === undefined || node.type === "null";

export const membersOf = (node: Node | undefined): readonly Member[] =>
  isObject(node) ? (node.children as Member[]) : EMPTY;

export const itemsOf = (node: Node | undefined): readonly Node[] => (node?.type === "array" ? node.children : EMPTY);

/** Where each key of a large object is, so that many look-ups in it stay linear. */
const positions = new WeakMap<readonly Member[], Map<string, number>>();
const positionsIn = (members: readonly Member[]) =>
  entry(positions, members, () => new Map(members.map(({ key }, at) => [key.value, at])));

export function field(node: Node | undefined, name: string): Member | undefined {
  if (node?.type !== "object") return undefined;
  const members = node.children as Member[];
  if (members.length > 24) return members[positionsIn(members).get(name) ?? members.length];
  // This is the most called function, and an iterator would double its time until the engine optimises it.
  for (let at = 0; at < members.length; at++) if ((members[at] as Member).key.value === name) return members[at];
  return undefined;
}

/** A field that has a value other than `null`, which is how an API spells out an unset one. */
export function given(node: Node | undefined, name: string): Member | undefined {
  const member = field(node, name);
  return isAbsent(member) ? undefined : member;
}

export function stringField(node: Node | undefined, name: string): (Member & StringNode) | undefined {
  const member = field(node, name);
  return isString(member) ? member : undefined;
}

/** One string field of each entry in a list. */
export const stringsUnder = (node: Node, list: string, name: string): StringNode[] =>
  itemsOf(field(node, list)).flatMap((item) => stringField(item, name) ?? []);

export const textOf = (node: Node | undefined, name: string): string | undefined => stringField(node, name)?.value;
export const isOn = (node: Node | undefined, name: string): boolean => field(node, name)?.value === true;

export const spanOf = ({ start, end }: Span): Span => ({ start, end });
export const touches = (span: Span, offset: number): boolean => span.start <= offset && offset <= span.end;

/** The span of a member with its key, or of an array's item. */
export const wholeOf = (node: Node): Span => ({ start: (node.key ?? node).start, end: node.end });

/** A short span that stands for a value: its key, or else its first character. */
export const headOf = (node: Node): Span => node.key ?? { start: node.start, end: node.start + 1 };

export const isWithin = (node: Node | undefined, outer: Node | undefined): boolean =>
  node !== undefined && (node === outer || isWithin(node.parent, outer));

/** Where to show a finding about a value: on all of a scalar, and on the key or the bracket of an object or array. */
export const markOf = (node: Node): Span => (isContainer(node) ? headOf(node) : node);

/** The innermost key or value that holds the character at `offset`. */
export function nodeAt(root: Node, offset: number): Node {
  const child = root.children.findLast((each) => (each.key ?? each).start <= offset);
  if (child?.key && offset < child.key.end) return child.key;
  return child && child.start <= offset && offset < child.end ? nodeAt(child, offset) : root;
}

/** Calls `visit` on a node and on every value below it. */
export function eachNode(node: Node, visit: (node: Node) => void): void {
  visit(node);
  for (const child of node.children) eachNode(child, visit);
}
