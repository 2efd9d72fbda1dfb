import { type ParseError, visit } from "jsonc-parser";
import type { Member, Node, NodeType, Scalar, Span, StringNode } from "./node";

export const MAX_DEPTH = 200;

/** Text that the tree leaves out, and that some finding is about. */
export interface Remark extends Span {
  kind: "comment" | "trailing-comma" | "duplicate-key" | "unquoted-token";
}

export interface Tree {
  root: Node | undefined;
  errors: ParseError[];
  remarks: Remark[];
  /** Where the nesting passes the limit. There is then no root. */
  tooDeep?: Span;
}

interface Options {
  /** For a part of a file: where it starts, and how deep it lies. */
  base?: number;
  depth?: number;
  /** The text that `text` is a repaired copy of, and the strings in it that lack their quotes. */
  original?: { text: string; unquoted: ReadonlySet<number> };
}

const LEAF: Node[] = [];
/** Enough for any report. A file of nothing but faults must not fill the memory with them. */
const MAX_ERRORS = 100;
const TOO_DEEP = new Error("nesting limit");

function createNode(type: NodeType, start: number, end: number, value?: Scalar, raw?: string): Node {
  return { type, start, end, value, raw, children: LEAF, key: undefined, parent: undefined, memo: undefined };
}

/** Builds the tree from jsonc-parser's events. Of members with one key, only the last stays. */
export function buildTree(text: string, { base = 0, depth = 0, original }: Options = {}): Tree {
  const tree: Tree = { root: undefined, errors: [], remarks: [] };
  let open: Node | undefined;
  let key: StringNode | undefined;
  let comma = -1;

  const remark = (kind: Remark["kind"], offset: number, length: number) => {
    tree.remarks.push({ kind, start: base + offset, end: base + offset + length });
  };

  function literal(value: Scalar, offset: number, length: number): Node {
    const [start, end] = [base + offset, base + offset + length];
    if (typeof value === "string") {
      if (original?.unquoted.has(offset)) {
        remark("unquoted-token", offset, length);
        return createNode("string", start, end, original.text.slice(offset, offset + length));
      }
      const plain = length === value.length + 2 && text[offset + length - 1] === '"';
      const raw = plain ? undefined : text.slice(offset, offset + length);
      return createNode("string", start, end, value, raw);
    }
    if (typeof value !== "number") return createNode(value === null ? "null" : "boolean", start, end, value);
    const raw = text.slice(offset, offset + length);
    return createNode("number", start, end, value, raw === String(value) ? undefined : raw);
  }

  function add(node: Node): void {
    node.parent = open;
    node.key = key;
    if (key) key.parent = node;
    key = undefined;
    comma = -1;
    if (open) open.children.push(node);
    else tree.root = node;
  }

  function settleKey(): void {
    if (key) add(createNode("missing", key.end, key.end));
  }

  function begin(type: NodeType, offset: number): void {
    const node = createNode(type, base + offset, base + offset + 1);
    if (++depth > MAX_DEPTH) {
      tree.tooDeep = node;
      throw TOO_DEEP;
    }
    node.children = [];
    add(node);
    open = node;
  }

  function finish(offset: number, length: number): void {
    if (!open) return;
    if (comma >= 0) remark("trailing-comma", comma, 1);
    settleKey();
    if (open.type === "object" && hasRepeatedKey(open.children as Member[])) dropRepeatedKeys(open, tree.remarks);
    open.end = base + offset + length;
    open = open.parent;
    comma = -1;
    depth--;
  }

  try {
    visit(
      text,
      {
        onObjectBegin: (offset) => begin("object", offset),
        onArrayBegin: (offset) => begin("array", offset),
        onObjectEnd: finish,
        onArrayEnd: finish,
        onLiteralValue: (value, offset, length) => add(literal(value, offset, length)),
        onObjectProperty(name, offset, length) {
          settleKey();
          key = literal(name, offset, length) as StringNode;
        },
        onSeparator(character, offset) {
          if (character === ",") comma = offset;
        },
        onComment: (offset, length) => remark("comment", offset, length),
        onError(error, offset, length) {
          if (tree.errors.length < MAX_ERRORS) tree.errors.push({ error, offset: base + offset, length });
        },
      },
      { allowTrailingComma: true },
    );
  } catch (error) {
    if (error !== TOO_DEEP) throw error;
    tree.root = undefined;
  }
  return tree;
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

function dropRepeatedKeys(object: Node, remarks: Remark[]): void {
  const last = new Map<string, Member>();
  for (const member of object.children as Member[]) {
    const { value, start, end } = member.key;
    if (last.delete(value)) remarks.push({ kind: "duplicate-key", start, end });
    last.set(value, member);
  }
  object.children = [...last.values()];
}
