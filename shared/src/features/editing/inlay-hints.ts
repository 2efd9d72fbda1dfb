// The name that each id stands for, to be shown beside the id.
import type { Document } from "../../model/document";
import { childShape, concrete, type Shape } from "../../model/shape";
import type { FileInProject } from "../../project/file-in-project";
import { isString, type Node, type Span, type StringNode } from "../../syntax/node";
import { clip } from "../../text/words";
import { identifiedBy } from "../navigation/ids";

export interface InlayHint {
  readonly offset: number;
  readonly label: string;
  /** Markdown. */
  readonly tooltip: string;
}

/** The strings in a part of a file that refer to a tool, a task or an agent. */
export function idsIn({ syntax, shape }: Document, { start, end }: Span): StringNode[] {
  function under(node: Node, declared: Shape | undefined): StringNode[] {
    if (!declared || node.end < start || end < node.start) return [];
    const known = concrete(declared, node);
    if (isString(node)) return known.type === "string" && known.idOf ? [node] : [];
    return node.children.flatMap((child) => under(child, childShape(known, child.key?.value)));
  }
  return syntax.root ? under(syntax.root, shape) : [];
}

export const idHints = (file: FileInProject, ids: readonly StringNode[]): InlayHint[] =>
  ids.flatMap((node) => {
    const [found] = identifiedBy(file, node);
    return found && !found.isByName ? { offset: node.end, label: clip(found.name), tooltip: found.where } : [];
  });
