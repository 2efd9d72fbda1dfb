// Arranges lexemes into a tree. jsonc-parser's own parser skips to the next comma at a fault, and so loses
// its way in just the states that typing passes through. This keeps every member that is whole.
import { type Fault, type Irregularity, type Kind, Lexemes } from "./lexemes";
import type { Member, Node, NodeType, Scalar, Span, StringNode } from "./node";

export const MAX_DEPTH = 200;

export interface Tree {
  root: Node | undefined;
  errors: Fault[];
  irregularities: Irregularity[];
  /** Where the nesting passes the limit. There is then no root. */
  tooDeep?: Span;
}

class TooDeep extends Error {}

interface TreeOptions {
  /** For a part of a file: where the part starts, and how deep it lies. */
  readonly base?: number;
  readonly depth?: number;
  /** Spans to read as strings, although they run over several lines. */
  readonly pasted?: readonly Span[];
}

export function buildTree(text: string, { base = 0, depth = 0, pasted = [] }: TreeOptions = {}): Tree {
  const input = new Lexemes(text, base, pasted);
  try {
    const root = value(input, depth);
    if (!root || input.kind) input.fault(root ? "after the end" : "no value");
    return { root, errors: input.errors, irregularities: input.irregularities };
  } catch (error) {
    if (!(error instanceof TooDeep)) throw error;
    return {
      root: undefined,
      errors: [],
      irregularities: [],
      tooDeep: { start: base + input.start, end: base + input.end },
    };
  }
}

const LEAF: Node[] = [];

function createNode(type: NodeType, start: number, end: number, value?: Scalar, raw?: string, children = LEAF): Node {
  return { type, start, end, value, raw, children, key: undefined, parent: undefined, memo: undefined };
}

function value(input: Lexemes, depth: number): Node | undefined {
  const { kind } = input;
  if (kind === "{" || kind === "[") return container(input, depth + 1);
  return kind === "string" ? string(input) : kind === "literal" ? literal(input) : undefined;
}

function string(input: Lexemes): StringNode {
  const { text, base, start, end, value } = input;
  const isPlain = text[start] !== '"' || (end - start === value.length + 2 && text[end - 1] === '"');
  input.next();
  return createNode(
    "string",
    base + start,
    base + end,
    value,
    isPlain ? undefined : text.slice(start, end),
  ) as StringNode;
}

function literal(input: Lexemes): Node {
  const { base, start, end, value: source } = input;
  input.next();
  if (source === "null") return createNode("null", base + start, base + end, null);
  if (source === "true" || source === "false")
    return createNode("boolean", base + start, base + end, source === "true");
  const number = Number(source);
  return createNode("number", base + start, base + end, number, source === String(number) ? undefined : source);
}

function member(input: Lexemes, depth: number): Node | undefined {
  if (input.kind !== "string") return undefined;
  const key = string(input);
  const hasColon = (input.kind as Kind) === ":";
  if (hasColon) input.next();
  // While a member is being typed, the next lexeme may be the key of the member after it.
  const { isKey } = input;
  if (!hasColon && !isKey) input.fault("no colon");
  const found = isKey ? undefined : value(input, depth);
  if (isKey) input.fault("no value", key.start, key.end);
  else if (!found) input.fault("no value");

  const node = found ?? createNode("missing", key.end, key.end);
  node.key = key;
  key.parent = node;
  return node;
}

function container(input: Lexemes, depth: number): Node {
  if (depth > MAX_DEPTH) throw new TooDeep();
  const isObject = input.kind === "{";
  const closer = isObject ? "}" : "]";
  const node = createNode(isObject ? "object" : "array", input.base + input.start, 0, undefined, undefined, []);
  let comma = -1;
  input.next();

  // A bracket that does not belong here most likely means that this container was never closed.
  while (input.kind !== "}" && input.kind !== "]" && input.kind !== "" && !(isObject && input.kind === "{")) {
    const followsEntry = node.children.length > 0 && comma < 0;
    if (input.kind === "," && followsEntry) {
      comma = input.base + input.start;
      input.next();
      continue;
    }
    if (followsEntry) input.fault("no comma");
    const child = isObject ? member(input, depth) : value(input, depth);
    if (child) {
      child.parent = node;
      node.children.push(child);
      comma = -1;
    } else {
      input.fault(isObject ? "no key" : "no value");
      input.next();
    }
  }

  const isClosed = input.kind === closer;
  node.end = input.base + (isClosed ? input.end : input.start);
  if (isClosed && comma >= 0) input.noteIrregularity("trailing-comma", comma, comma + 1);
  if (isClosed) input.next();
  else input.fault(`no ${closer}`);
  if (isObject && hasRepeatedKey(node.children as Member[])) dropRepeatedKeys(node, input);
  return node;
}

function hasRepeatedKey(members: Member[]): boolean {
  if (members.length > 12) return new Set(members.map(({ key }) => key.value)).size < members.length;
  // Most objects are small, and comparing their keys in pairs allocates nothing.
  for (let later = 1; later < members.length; later++) {
    const name = members[later]?.key.value;
    for (let earlier = 0; earlier < later; earlier++) if (members[earlier]?.key.value === name) return true;
  }
  return false;
}

/** If several members have the same key, only the last counts. */
function dropRepeatedKeys(object: Node, input: Lexemes): void {
  const last = new Map<string, Member>();
  for (const each of object.children as Member[]) {
    const { value: name, start, end } = each.key;
    if (last.delete(name)) input.noteIrregularity("duplicate-key", start, end);
    last.set(name, each);
  }
  object.children = [...last.values()];
}
