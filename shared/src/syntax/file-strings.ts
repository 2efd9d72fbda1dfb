// Questions about a file whose strings may have their text in other files.
import { entry } from "../collections";
import { applyEdits, replace } from "./edits";
import { isString, type Node, type Span, type StringNode } from "./node";
import type { Syntax } from "./parse";
import { FILE_KEY, type FileFault, isInSource, placeOf, sourceIndexAt } from "./sources";

/** The string that holds the path of a `{ "$file": … }`. */
export function pathNodeOf({ children }: Node): StringNode | undefined {
  const member = children.find(({ key }) => key?.value === FILE_KEY);
  return isString(member) ? member : undefined;
}

/** The string whose text comes from the source that an offset is in. */
export function fileStringAt({ fileNodes = [] }: Syntax, offset: number): StringNode | undefined {
  const index = sourceIndexAt(offset);
  const isThere = (start: number) => sourceIndexAt(start) === index;
  const found = fileNodes.find(
    ({ file }) => file?.pieces.some(({ from }) => isThere(from)) || file?.faults.some(({ start }) => isThere(start)),
  );
  return isString(found) ? found : undefined;
}

/** An offset in the JSON file itself. For one in a source, that of the `$file` that leads there. */
export const offsetInJson = (syntax: Syntax, offset: number): number =>
  isInSource(offset) ? (fileStringAt(syntax, offset)?.start ?? 0) : offset;

/** The text under a span, in whichever file that is. */
export function textUnder({ text, sources }: Syntax, span: Span): string {
  const { source, start, end } = placeOf(sources, span);
  return (source?.text ?? text).slice(start, end);
}

/** Why some `$file` has no text that could be exported or pushed. Empty if each has. */
export const fileFaultsOf = ({ fileNodes = [] }: Syntax): FileFault[] =>
  fileNodes.flatMap(({ file }) => file?.faults ?? []);

const fullTexts = new WeakMap<Syntax, string>();

/** The file as it would be written with each `$file` replaced by its text. Comments and layout stay. */
export function fullText(syntax: Syntax): string {
  const { text, fileNodes } = syntax;
  if (!fileNodes) return text;
  const edits = () => fileNodes.filter(isString).map((node) => replace(node, JSON.stringify(node.value)));
  return entry(fullTexts, syntax, () => applyEdits(text, edits()));
}
