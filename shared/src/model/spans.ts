// Where the parts of the model stand in the file.
import type { Span } from "../syntax/node";
import { sourceSpan } from "../syntax/strings";
import type { Name, Read } from "./document";

export const isCode = (read: Read): boolean => read.form === "code" || read.form === "shorthand";

export const readSpan = (read: Read): Span => sourceSpan(read.template.node, read);
export const readText = (read: Read): string => read.template.node.value.slice(read.start, read.end);

/** One key of a read's path. */
export function keySpan({ template, path, keyStart }: Read, index = 0): Span {
  const start = path.slice(0, index).reduce((offset, key) => offset + key.length + 1, keyStart);
  return sourceSpan(template.node, { start, end: start + (path[index]?.length ?? 0) });
}

export const rootSpan = ({ template, root, keyStart }: Read): Span =>
  sourceSpan(template.node, { start: keyStart - 1 - root.length, end: keyStart - 1 });

export const nameSpan = ({ node, start, key }: Name): Span => sourceSpan(node, { start, end: start + key.length });

/** Whether a token is all that its string holds, white space aside. */
export function standsAlone({ template, start, end }: Read): boolean {
  const { value } = template.node;
  if (end - start === value.length) return true;
  return template.reads.length === 1 && value.slice(0, start).trim() === "" && value.slice(end).trim() === "";
}
