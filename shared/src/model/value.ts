// The values of a dry run: JSON, with a record of where its text came from.
import type { Member, Node, Scalar } from "../syntax/node";
import { buildTree } from "../syntax/tree";
import { isIndex } from "./type";

/** A stretch of text, and its source. */
export interface Piece {
  readonly text: string;
  /** The token that this text replaced. */
  readonly token?: string;
  /** The secret that this text stands for. No secret's value is ever known. */
  readonly secret?: string;
  /** How the text has been encoded. For a secret, how its real value would be. */
  readonly encoding?: "form" | "percent" | "url" | "json";
  /** Whether the text is a placeholder, such as `<args.id>`, for a value that nobody gave. */
  readonly standIn?: boolean;
}

/** A value with the pieces that spell it: substituted text, a lone token's value, or a number as it was written. */
export class Traced {
  constructor(
    readonly value: Bare,
    readonly pieces: readonly Piece[],
  ) {}
}

/** Objects are maps, which keep their order and take any key. */
export type Bare = Scalar | readonly Value[] | Fields;
export type Fields = ReadonlyMap<string, Value>;
export type Value = Bare | Traced;

export const bare = (value: Value | undefined): Bare | undefined => (value instanceof Traced ? value.value : value);
export const isList = (value: unknown): value is readonly Value[] => Array.isArray(value);
export const isFields = (value: unknown): value is Fields => value instanceof Map;
export const isStandIn = (value: Value | undefined): boolean =>
  value instanceof Traced && value.pieces.some(({ standIn }) => standIn);

export const textIn = (pieces: readonly Piece[]): string => pieces.map(({ text }) => text).join("");
export const tracedText = (pieces: readonly Piece[]): Traced => new Traced(textIn(pieces), pieces);
export const standIn = (name: string): Traced => tracedText([{ text: `<${name}>`, standIn: true }]);
export const secretValue = (name: string): Traced => tracedText([{ text: `<secret:${name}>`, secret: name }]);

export function fieldsOf(value: Value | undefined): Fields {
  const inner = bare(value);
  return isFields(inner) ? inner : new Map();
}

export function listIn(value: Value | undefined): readonly Value[] | undefined {
  const inner = bare(value);
  return isList(inner) ? inner : undefined;
}

/** The texts, numbers, booleans and nulls of a value, at any depth. */
export function scalarsIn(value: Value | undefined): Scalar[] {
  const inner = bare(value);
  if (isList(inner) || isFields(inner)) return [...inner.values()].flatMap(scalarsIn);
  return inner === undefined ? [] : [inner];
}

/** A node's value, with its strings as `text` makes them. */
export function valueIn(node: Node, text: (node: Node) => Value = ({ value }) => value ?? null): Value {
  if (node.type === "array") return node.children.map((item) => valueIn(item, text));
  if (node.type === "object")
    return new Map((node.children as Member[]).map((member) => [member.key.value, valueIn(member, text)]));
  if (node.type === "string") return text(node);
  return node.raw === undefined ? (node.value ?? null) : new Traced(node.value ?? null, [{ text: node.raw }]);
}

/** The value of strict JSON, with its numbers and the order of its keys as written. Undefined for any other text. */
export function valueOfJson(text: string): Value | undefined {
  const { root, errors, irregularities } = buildTree(text);
  const isStrict = errors.length === 0 && irregularities.every(({ kind }) => kind === "duplicate-key");
  return root && isStrict ? valueIn(root) : undefined;
}

/** Goes down a path. Digits index an array, and any part of a stand-in is a stand-in too. */
export function dig(start: Value | undefined, path: readonly string[]): Value | undefined {
  let value = start;
  for (const key of path) {
    const inner = bare(value);
    if (typeof inner === "string" && isStandIn(value)) value = standIn(`${inner.slice(1, -1)}.${key}`);
    else if (isFields(inner)) value = inner.get(key);
    else value = isList(inner) && isIndex(key) ? inner[Number(key)] : undefined;
  }
  return value;
}

export function textAt(holder: Value | undefined, key: string): string | undefined {
  const value = bare(fieldsOf(holder).get(key));
  return typeof value === "string" ? value : undefined;
}

export function numberAt(holder: Value | undefined, key: string): number | undefined {
  const value = bare(fieldsOf(holder).get(key));
  return typeof value === "number" ? value : undefined;
}

export function withValueAt(into: Value | undefined, [key, ...rest]: readonly string[], value: Value): Value {
  if (key === undefined) return value;
  const list = listIn(into);
  if (list && isIndex(key) && Number(key) <= list.length)
    return list.toSpliced(Number(key), 1, withValueAt(list[Number(key)], rest, value));
  if (into === undefined && key === "0") return [withValueAt(undefined, rest, value)];
  const fields = fieldsOf(into);
  return new Map(fields).set(key, withValueAt(fields.get(key), rest, value));
}

/** Our own records, such as a run, as values. Fields that are undefined are left out. */
export function fromRecord(record: unknown): Value {
  if (record instanceof Traced || isFields(record) || record === null || typeof record !== "object")
    return record as Value;
  if (Array.isArray(record)) return record.map(fromRecord);
  const fields = new Map<string, Value>();
  for (const [key, each] of Object.entries(record)) if (each !== undefined) fields.set(key, fromRecord(each));
  return fields;
}
