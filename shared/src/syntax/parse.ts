import type { Irregularity } from "./lexemes";
import type { Node } from "./node";
import { withPastedStrings } from "./pasted-strings";
import type { Source } from "./sources";
import { buildTree, type Tree } from "./tree";

export const MAX_BYTES = 16 * 1024 * 1024;
/** `MAX_BYTES`, for messages. */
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

/** Whether the file has a syntax error, so that its tree is only a guess. */
export const isBroken = (syntax: Syntax): boolean => syntax.errors.length > 0 || !syntax.root;

export const irregularitiesOf = ({ irregularities }: Syntax, ...kinds: Irregularity["kind"][]): Irregularity[] =>
  irregularities.filter(({ kind }) => kinds.includes(kind));

/** The syntax of a file that is too large to be read. */
export const oversized = (text = ""): Syntax => ({
  text,
  root: undefined,
  errors: [],
  irregularities: [],
  tooLarge: true,
});

/** A UTF-16 unit takes one to three bytes, so the bytes seldom need counting. */
export const isTooLarge = (text: string): boolean =>
  text.length > MAX_BYTES || (text.length > MAX_BYTES / 3 && new TextEncoder().encode(text).length > MAX_BYTES);

/** Parses JSON with comments. It never throws, and gives half-typed text the best tree that it can. */
export function parse(text: string): Syntax {
  if (isTooLarge(text)) return oversized(text);
  const tree = buildTree(text);
  return { ...(tree.errors.length > 0 ? (withPastedStrings(text, tree) ?? tree) : tree), text };
}
