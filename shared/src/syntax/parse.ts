import { maskUnfinishedMembers, maskUnquotedTokens } from "./repair";
import { buildTree, type Tree } from "./tree";

export const MAX_BYTES = 16 * 1024 * 1024;

export interface Syntax extends Tree {
  text: string;
  tooLarge?: boolean;
}

/** While this holds, the tree is a guess. */
export const isBroken = (syntax: Syntax): boolean => syntax.errors.length > 0 || !syntax.root;

/** What stands for a file that is refused without being read. */
export const oversized = (text = ""): Syntax => ({ text, root: undefined, errors: [], remarks: [], tooLarge: true });

/** A UTF-16 unit takes one to three bytes, so the bytes seldom need counting. */
export const isTooLarge = (text: string): boolean =>
  text.length > MAX_BYTES || (text.length > MAX_BYTES / 3 && new TextEncoder().encode(text).length > MAX_BYTES);

/** Parses JSON with comments. Any text gives a result, and a half-typed one the best tree there is. */
export function parse(text: string): Syntax {
  if (isTooLarge(text)) return oversized(text);
  const source = text.replace(/^\uFEFF/, " ");
  const plain = buildTree(source);
  if (plain.errors.length === 0 || plain.tooDeep) return { ...plain, text };

  const masked = maskUnquotedTokens(source);
  const original = { text, unquoted: masked.unquoted };
  const tree = masked.unquoted.size > 0 ? buildTree(masked.text, { original }) : plain;
  if (tree.errors.length === 0) return { ...tree, text };

  const repaired = maskUnfinishedMembers(masked.text);
  return { ...(repaired === masked.text ? tree : buildTree(repaired, { original })), errors: tree.errors, text };
}
