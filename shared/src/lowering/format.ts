import type { Dialect } from "../model/dialect";
import type { Content } from "../model/document";
import type { FileKind } from "../model/file-names";
import type { Referable, Shape, Snippet } from "../model/shape";
import type { Node } from "../syntax/node";
import type { Syntax } from "../syntax/parse";
import type { Lowering } from "./lowering";
/** One kind of file. */
export interface Format {
  readonly shape: Shape;
  readonly dialect?: Dialect;
  /** The sentence that says what becomes of a file with a fault of structure. */
  readonly refusal?: string;
  lower(root: Node, lowering: Lowering): Content;
}

export interface ToolFormat extends Format {
  readonly dialect: Dialect;
  readonly kind: Referable;
  /** What a message calls it. */
  readonly label: string;
  /** Top-level fields of which any one tells this format. */
  readonly marks: readonly string[];
  /** Those of them that other platforms' files have too. */
  readonly commonMarks?: readonly string[];
  /** Tells it where it has none of those. */
  claims?(root: Node, kind: FileKind): boolean;
  /** Whether a JSON file of any name is so plainly of this format that it is worth pointing out. */
  isUnmistakable?(root: Node): boolean;
  /** What a new file of it starts as. */
  readonly snippet: Snippet;
}

/** Every format that there is. The floors above know them, and hand them down. */
export interface Formats {
  of(path: string, syntax: Syntax): Format;
}
