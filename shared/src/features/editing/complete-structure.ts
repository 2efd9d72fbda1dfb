// Completion of fields, choices and snippets, from the file's shape.
import { TOOL_FORMATS } from "../../dialects";
import type { Document } from "../../model/document";
import {
  alternatives,
  blankValue,
  childShape,
  concrete,
  type ObjectShape,
  type Shape,
  type Snippet,
  shapeAt,
} from "../../model/shape";
import { inlineJson } from "../../syntax/insert";
import { field, isContainer, isString, type Node, type Span } from "../../syntax/node";
import { contentOf } from "../../syntax/strings";
import type { Completion } from "./completion";

const NEAR = 300;

/** What is being typed at the cursor, with its quotes. A half-typed member may not be in the tree, so the text decides. */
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

const snippet = (from: Snippet, span: Span, comma = ""): Completion => ({
  label: from.label,
  kind: "snippet",
  doc: from.doc,
  span,
  text: snippetText(from) + comma,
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
      return {
        ...item,
        text: `${JSON.stringify(name)}: ${value}${following === '"' ? "," : ""}`,
        hasBlanks: true,
        continues,
      };
    });
}

function values(shape: Shape, span: Span, isQuoted: boolean, following: string): Completion[] {
  return alternatives(shape).flatMap((each): Completion[] => {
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
    return each.type === "object" && each.snippet ? [snippet(each.snippet, span, following === "{" ? "," : "")] : [];
  });
}

export function completeStructure(document: Document, node: Node | undefined, offset: number): Completion[] {
  const { text, root } = document.syntax;
  const span = wordAt(text, node, offset);
  if (!root || !node) {
    const formats = TOOL_FORMATS.filter(({ kind }) => kind === document.kind || document.kind === "other");
    return text.length > NEAR * 100 ? [] : formats.map((format) => snippet(format.snippet, span));
  }
  const container = containerAt(text, node, offset);
  const declared = container && shapeAt(document.shape, container);
  if (!container || !declared) return [];

  const shape = concrete(declared, container);
  const following = text
    .slice(span.end, span.end + NEAR)
    .trimStart()
    .charAt(0);
  const key = /"([^"]*)"\s*:\s*$/.exec(text.slice(Math.max(0, span.start - NEAR), span.start))?.[1];
  if (container.type === "object" && key === undefined)
    return shape.type === "object" ? fields(shape, container, span, following) : [];
  const inner = childShape(shape, container.type === "object" ? key : undefined);
  return inner ? values(inner, span, text[span.start] === '"', following) : [];
}
