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
  /** The sentence that says what the platform does with a file whose structure is wrong. */
  readonly refusal?: string;
  lower(root: Node, lowering: Lowering): Content;
}

export interface ToolFormat extends Format {
  readonly dialect: Dialect;
  readonly kind: Referable;
  /** What messages call the format. */
  readonly label: string;
  /** A file that has any of these top-level fields is of this format. */
  readonly marks: readonly string[];
  /** The `marks` that other platforms' files have too. */
  readonly commonMarks?: readonly string[];
  /** Recognises a file of this format that has none of the `marks`. */
  claims?(root: Node, kind: FileKind): boolean;
  /** Whether a JSON file of any name is so plainly of this format that it is worth pointing out. */
  isUnmistakable?(root: Node): boolean;
  /** The template for a new file. */
  readonly snippet: Snippet;
}

/** All formats. The `catalog` folder knows them, and passes them down. */
export interface Formats {
  of(path: string, syntax: Syntax): Format;
}
