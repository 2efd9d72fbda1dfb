// Completion of fields, choices and snippets, from the file's shape.
import { TOOL_FORMATS } from "../../dialects";
import {
  alternatives,
  blankValue,
  concrete,
  FILE_REFERENCE,
  type MapShape,
  type ObjectShape,
  type Shape,
  type Snippet,
} from "../../model/shape";
import type { FileInProject } from "../../project/file-in-project";
import { insert } from "../../syntax/edits";
import { inlineJson } from "../../syntax/insert";
import { field, isContainer, isString, type Node, type Span } from "../../syntax/node";
import type { Syntax } from "../../syntax/parse";
import { FILE_KEY } from "../../syntax/sources";
import { contentOf } from "../../syntax/strings";
import { identified } from "../navigation/ids";
import type { Completion } from "./completion";
import { suggestedChild, suggestedShapeAt } from "./suggested-shapes";

const FILE_SNIPPET: Snippet = {
  label: FILE_KEY,
  doc: "Takes the text from a file of its own.",
  value: { [FILE_KEY]: "./«»" },
};

/** How far from the cursor a word or its key is looked for. */
const NEAR = 300;
/** Templates are offered in a file that does not parse only if it is shorter than this. */
const LONGEST_NEW_FILE = 30_000;

/** The word at the cursor, with its quotes. This goes by the text, since a half-typed member may not be in the tree. */
function wordAt(text: string, node: Node | undefined, offset: number): Span {
  if (isString(node) && contentOf(node).end < node.end) return node;
  const start = isString(node)
    ? node.start
    : offset - (/"?[\w$.-]*$/.exec(text.slice(Math.max(0, offset - NEAR), offset))?.[0].length ?? 0);
  const rest = (text[start] === '"' ? /^[\w$.-]*"?/ : /^[\w$.-]*/).exec(text.slice(offset, offset + NEAR));
  return { start, end: offset + (rest?.[0].length ?? 0) };
}

function containerAt(text: string, node: Node, offset: number): Node | undefined {
  if (!isContainer(node)) return node.parent?.key === node ? node.parent.parent : node.parent;
  const isClosedHere =
    offset >= node.end && /[\]}]/.test(text.charAt(node.end - 1)) && node.children.at(-1)?.end !== node.end;
  return isClosedHere ? undefined : node;
}

export const snippetText = ({ value }: Snippet): string => JSON.stringify(value, null, "\t");

const snippet = (from: Snippet, span: Span): Completion => ({
  label: from.label,
  kind: "snippet",
  doc: from.doc,
  span,
  text: snippetText(from),
  hasBlanks: true,
});

function fields(shape: ObjectShape, object: Node, span: Span, following: string): Completion[] {
  const isFree = (name: string) => (field(object, name)?.key.start ?? span.start) === span.start;
  return [...shape.fields]
    .filter(([name, inner]) => !inner.hidden && isFree(name))
    .map(([name, inner]) => {
      const item = {
        label: name,
        kind: "field" as const,
        detail: inner.required ? "required" : undefined,
        doc: inner.doc,
        span,
      };
      if (following === ":") return { ...item, text: JSON.stringify(name) };
      const continues = inner.type === "string" && inner.choices !== undefined;
      const blank = inlineJson(continues ? "" : blankValue(inner));
      const value = /^["[{]/.test(blank)
        ? blank.replace(/""|\[\]|\{\}/, (pair) => `${pair[0]}«»${pair[1]}`)
        : `«${blank}»`;
      return { ...item, text: `${JSON.stringify(name)}: ${value}`, hasBlanks: true, continues };
    });
}

/** A name and a value at once, for a map whose values have a snippet. */
const newEntries = ({ values: entry }: MapShape, span: Span): Completion[] =>
  entry.type === "object" && entry.snippet
    ? [{ ...snippet(entry.snippet, span), text: `"«name»": ${inlineJson(entry.snippet.value)}` }]
    : [];

function values(shape: Shape, span: Span, isQuoted: boolean): Completion[] {
  return alternatives(shape).flatMap((each): Completion[] => {
    if (each.type === "string" && each.file)
      return isQuoted
        ? []
        : [{ ...snippet(FILE_SNIPPET, span), text: inlineJson(FILE_SNIPPET.value), continues: true }];
    if (each.type === "string")
      return [...(each.choices ?? [])].map(([label, doc]) => ({
        label,
        kind: "choice",
        doc,
        span,
        text: JSON.stringify(label),
      }));
    if (isQuoted) return [];
    if (each.type === "boolean")
      return ["true", "false"].map((label) => ({ label, kind: "choice", span, text: label }));
    return each.type === "object" && each.snippet ? [snippet(each.snippet, span)] : [];
  });
}

/** A tool, a task or an agent is written by its name, which holds in every workspace. */
const ids = (file: FileInProject, shape: Shape, span: Span): Completion[] =>
  identified(file, shape).map(({ reference, name, where }) => ({
    label: name,
    kind: "choice",
    detail: reference === name ? undefined : reference,
    doc: where,
    span,
    text: JSON.stringify(reference),
  }));

/** The first character from an offset on that is neither white space nor in a comment. */
function nextMark({ text, irregularities }: Syntax, from: number): string {
  const comments = new Map(
    irregularities.filter(({ kind }) => kind === "comment").map(({ start, end }) => [start, end]),
  );
  let at = from;
  while (comments.has(at) || /\s/.test(text.charAt(at))) at = comments.get(at) ?? at + 1;
  return text.charAt(at);
}

/** Gives a completion the commas that it lacks, after `previous` and before what follows. */
function withCommas(syntax: Syntax, span: Span, previous: Node | undefined): (item: Completion) => Completion {
  const after = /["{]/.test(nextMark(syntax, span.end)) ? "," : "";
  const gap = previous && nextMark(syntax, previous.end) !== "," ? previous.end : undefined;
  // Two edits may not start at one place.
  const before = gap === span.start ? ", " : "";
  const also = gap === undefined || before ? undefined : insert(gap, ",");
  return (item) => ({ ...item, text: before + item.text + after, also });
}

export function completeStructure(file: FileInProject, node: Node | undefined, offset: number): Completion[] {
  const { document } = file;
  const { syntax } = document;
  const { text, root } = syntax;
  const span = wordAt(text, node, offset);
  if (!root || !node) {
    const formats = TOOL_FORMATS.filter(({ kind }) => kind === document.kind || document.kind === "other");
    return text.length > LONGEST_NEW_FILE ? [] : formats.map((format) => snippet(format.snippet, span));
  }
  const container = containerAt(text, node, offset);
  const declared = container && suggestedShapeAt(file, container);
  if (!container || !declared) return [];

  const shape = concrete(declared, container);
  const isInObject = container.type === "object";
  const key = isInObject
    ? /"([^"]*)"\s*:\s*$/.exec(text.slice(Math.max(0, span.start - NEAR), span.start))?.[1]
    : undefined;
  const previous = key === undefined ? container.children.findLast(({ end }) => end <= span.start) : undefined;
  const finish = withCommas(syntax, span, previous);
  const holder = shape.type === "string" && shape.file ? FILE_REFERENCE : shape;
  if (shape.type === "map" && isInObject && key === undefined)
    return nextMark(syntax, span.end) === ":" ? [] : newEntries(shape, span).map(finish);
  if (isInObject && key === undefined)
    return holder.type === "object" ? fields(holder, container, span, nextMark(syntax, span.end)).map(finish) : [];
  const inner = suggestedChild(file, container, shape, key);
  return inner ? [...values(inner, span, text[span.start] === '"'), ...ids(file, inner, span)].map(finish) : [];
}
