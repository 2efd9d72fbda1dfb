import type { Scope } from "../../analysis/scope";
import { rangeOf } from "../../lowering/values";
import type { Treatment } from "../../model/dialect";
import type { Read } from "../../model/document";
import { segmentsOf } from "../../model/result-path";
import { concrete } from "../../model/shape";
import { isCode, readSpan } from "../../model/spans";
import { typeAt, UNKNOWN } from "../../model/type";
import { briefly } from "../../model/type-text";
import type { FileInProject } from "../../project/file-in-project";
import { isString, type Node, type Span } from "../../syntax/node";
import { decodedIndex, sourceSpan } from "../../syntax/strings";
import { code, paragraphs } from "../../text/markdown";
import { capitalised, listOf, sentences } from "../../text/words";
import { describeId, identifiedBy } from "../navigation/ids";
import { isShared, type KeyAtCursor, KeyFinder } from "../navigation/keys";
import { readAt, type Spot, spotAt } from "../navigation/locate";
import { describeKey, describeType } from "./describe-key";
import { suggestedShapeAt } from "./suggested-shapes";

export interface Hover {
  readonly span: Span;
  readonly markdown: string;
}

const ENCODINGS: Record<Treatment["encoding"], string> = {
  none: "is not percent-encoded",
  percent: "is percent-encoded",
  form: "is percent-encoded, with `+` for a space",
};

const WHEN_MISSING: Record<Treatment["missing"], string> = {
  null: "it is `null`",
  empty: "it is empty",
  "left out": "this entry is left out",
  dropped: "this header is dropped",
  literal: "the placeholder is sent as it stands",
  fails: "the tool fails before its first operation",
};

/** What happens to a token's value where it stands. */
function treatmentOf(read: Read, { dialect }: Scope): string | undefined {
  const { place } = read.template;
  if (isCode(read) || (read.form === "token" && !place.roots.includes(read.root))) return undefined;
  const { keepsType, encoding, stripsControls, missing, assumed, note } = dialect.treatment(read);
  const onWire = ["url", "query", "header", "body"].includes(place.part) && !assumed?.encoding;
  return sentences(
    `In ${place.label} the value ${keepsType ? "keeps its type" : `becomes text${onWire ? `, and ${ENCODINGS[encoding]}` : ""}`}.`,
    stripsControls && "Its control characters are removed.",
    note,
    assumed?.encoding && `We assume that the whole value then ${ENCODINGS[encoding]}.`,
    `When it is missing, ${assumed?.missing ? "we assume that " : ""}${WHEN_MISSING[missing]}.`,
  );
}

const heading = (name: string, type?: string) => code(type ? `${name}: ${type}` : name);

function keyHover(finder: KeyFinder, found: KeyAtCursor): Hover {
  const {
    root,
    key,
    read,
    name,
    spot: { scope },
  } = found;
  const own = name?.about ? [name] : (scope?.namesOf(root.name, key) ?? []);
  const { type, doc } = describeKey(finder, found, own, isShared(root) ? finder.occurrences(found) : []);
  const path = read?.path ?? [key];
  const known =
    (read
      ? scope?.typeOf(read)
      : name?.role === "write"
        ? scope?.types.ofWrite(name)
        : scope?.types.ofKey(root.name, key)) ?? UNKNOWN;
  // A declared key has its own description, so the root's is left out.
  const isDeclared = path.length === 1 && type !== undefined;
  const fixed = root.fixed?.get(key);
  return {
    span: read ? readSpan(read) : found.span,
    markdown: paragraphs(
      heading([root.name, ...path].join("."), isDeclared ? type : briefly(known)),
      describeType(isDeclared ? { ...known, description: undefined, sources: undefined } : known),
      doc,
      read && scope && treatmentOf(read, scope),
      sentences(root.doc, fixed?.empty ?? root.empty, root.advice),
    ),
  };
}

/** What a step's result has at a path, as far as the segment at the cursor. */
function resultPathHover({ node, scope }: Spot, offset: number): Hover | undefined {
  const step = scope?.step;
  if (!scope || !isString(node) || !step?.resultPaths?.includes(node)) return undefined;
  const index = decodedIndex(node, offset);
  const segments = segmentsOf(node.value).filter(({ start }) => start <= index);
  const keys = segments.map(({ key }) => key);
  const [last, type] = [segments.at(-1), typeAt(scope.types.ofResult(step), keys)];
  return last && type.kinds.length > 0
    ? { span: sourceSpan(node, last), markdown: paragraphs(heading(keys.join("."), briefly(type)), describeType(type)) }
    : undefined;
}

function rootHover(read: Read, scope: Scope): Hover | undefined {
  const root = read.known;
  const markdown =
    root &&
    paragraphs(heading(root.name), sentences(root.doc, root.empty, root.advice), root.bare && treatmentOf(read, scope));
  return markdown ? { span: readSpan(read), markdown } : undefined;
}

const MOST_LISTED = 20;

/** A field's name explains the field, and a choice explains itself. */
function fieldHover(file: FileInProject, node: Node): Hover | undefined {
  const value = node.parent?.key === node ? node.parent : node;
  const declared = suggestedShapeAt(file, value);
  if (!declared) return undefined;
  const shape = concrete(declared, value);
  const choices = shape.type === "string" ? shape.choices : undefined;
  const chosen = isString(value) ? choices?.get(value.value) : undefined;
  const meaning = chosen && `${code(String(value.value))}: ${chosen}`;
  if (value === node) return meaning ? { span: node, markdown: meaning } : undefined;

  const facts = sentences(
    declared.doc ?? shape.doc,
    (shape.type === "number" || shape.type === "integer") && `${capitalised(rangeOf(shape))}.`,
    choices && choices.size > 0 && choices.size <= MOST_LISTED && `One of ${listOf(choices.keys(), "or")}.`,
    declared.required && "Required.",
    shape.default !== undefined && `The default is \`${shape.default}\`.`,
  );
  return facts ? { span: node, markdown: paragraphs(heading(String(node.value)), facts, meaning) } : undefined;
}

export function hover(file: FileInProject, offset: number): Hover | undefined {
  const spot = spotAt(file, offset);
  if (!spot) return undefined;
  const finder = new KeyFinder(file);
  const found = finder.at(offset, spot);
  if (found && file.document.kind !== "scenarios") return keyHover(finder, found);
  const [named] = identifiedBy(file, spot.node);
  if (named) return { span: spot.node, markdown: describeId(file, named) };
  const read = readAt(spot, offset);
  return read && spot.scope
    ? rootHover(read, spot.scope)
    : (resultPathHover(spot, offset) ?? fieldHover(file, spot.node));
}
