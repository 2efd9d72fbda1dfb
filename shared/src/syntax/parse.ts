import type { Remark } from "./lexemes";
import type { Node } from "./node";
import { withPastedStrings } from "./pasted-strings";
import type { Source } from "./sources";
import { buildTree, type Tree } from "./tree";

export const MAX_BYTES = 16 * 1024 * 1024;
/** As a message says it. */
export const MAX_SIZE = `${MAX_BYTES / 2 ** 20} MiB`;
/** The tree of TypeScript takes a hundred times the memory of its text. */
export const MAX_CODE_LENGTH = 4_000_000;

export interface Syntax extends Tree {
  text: string;
  tooLarge?: boolean;
  /** Each `{ "$file": … }`, and the files that were asked for. Both are left out if there is none. */
  fileNodes?: readonly Node[];
  sources?: readonly Source[];
}

/** While this holds, the tree is a guess. */
export const isBroken = (syntax: Syntax): boolean => syntax.errors.length > 0 || !syntax.root;

export const remarksOf = ({ remarks }: Syntax, ...kinds: Remark["kind"][]): Remark[] =>
  remarks.filter(({ kind }) => kinds.includes(kind));

/** What stands for a file that is refused without being read. */
export const oversized = (text = ""): Syntax => ({ text, root: undefined, errors: [], remarks: [], tooLarge: true });

/** A UTF-16 unit takes one to three bytes, so the bytes seldom need counting. */
export const isTooLarge = (text: string): boolean =>
  text.length > MAX_BYTES || (text.length > MAX_BYTES / 3 && new TextEncoder().encode(text).length > MAX_BYTES);

/** Parses JSON with comments. Any text gives a result, and a half-typed one the best tree there is. */
export function parse(text: string): Syntax {
  if (isTooLarge(text)) return oversized(text);
  const tree = buildTree(text);
  return { ...(tree.errors.length > 0 ? (withPastedStrings(text, tree) ?? tree) : tree), text };
}
