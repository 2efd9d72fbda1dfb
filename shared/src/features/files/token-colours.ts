// The parts of the tokens in a prompt's file. A grammar would colour them in all Markdown, and not only in prompts.
import { type Document, eachStep } from "../../model/document";
import { isCode } from "../../model/spans";
import type { Span } from "../../syntax/node";
import { sourceIndexAt } from "../../syntax/sources";
import { sourceSpan } from "../../syntax/strings";

export interface TokenPart extends Span {
  readonly kind: "braces" | "root" | "path";
}

/** The parts in the source that `offset` is in, in the order of its text. None runs over a line end. */
export function tokenPartsIn({ tools }: Document, offset: number): TokenPart[] {
  const parts: TokenPart[] = [];
  for (const tool of tools)
    eachStep(tool.steps, ({ templates }) => {
      for (const { node, reads } of templates.filter((each) => each.node.file))
        for (const { start, end, root, path, keyStart } of reads.filter((read) => !isCode(read))) {
          const add = (kind: TokenPart["kind"], from: number, to: number) =>
            parts.push({ kind, ...sourceSpan(node, { start: from, end: to }) });
          add("braces", start, start + 2);
          add("root", keyStart - 1 - root.length, keyStart - 1);
          if (path.length > 0) add("path", keyStart - 1, keyStart + path.join(".").length);
          add("braces", end - 2, end);
        }
    });
  return parts.filter(({ start }) => sourceIndexAt(start) === sourceIndexAt(offset));
}
