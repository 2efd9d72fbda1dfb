// Takes a code operation's source out of its string for a real editor, and puts it back.
import { platformOf } from "../../dialects";
import { type Code, type Document, type Step, stepsByPath, type Tool } from "../../model/document";
import { jsonText } from "../../model/print";
import { valueIn } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import type { CodeAnchor, OpenedCode } from "../../protocol/code";
import { isRefusal, type Refusal } from "../../protocol/common";
import { applyEdits, changedPart, type Edit } from "../../syntax/edits";
import { remove } from "../../syntax/insert";
import { touches } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { replaceInString } from "../../syntax/strings";
import { spotAt } from "../navigation/locate";
import { withoutType, withType } from "./annotation";

export interface CodeOperation {
  readonly tool: Tool;
  readonly path: string;
  readonly step: Step;
  readonly code: Code;
}

/** The operations whose code is written in its string. Code in a file of its own needs no draft. */
export const codeOperations = ({ tools }: Document): CodeOperation[] =>
  tools.flatMap((tool) =>
    [...stepsByPath(tool)].flatMap(([path, step]) =>
      step.code && !step.code.node.file ? { tool, path, step, code: step.code } : [],
    ),
  );

/** Identifies an operation by its tool's name and its fields, leaving out the code. */
const fingerprintOf = ({ tool, step, code }: CodeOperation) =>
  jsonText([
    tool.name?.value ?? null,
    ...step.node.children.filter((node) => node !== code.node.parent).map((node) => valueIn(node)),
  ]);

const countOf = (all: readonly CodeOperation[], source: string) =>
  all.filter(({ code }) => code.node.value === source).length;

/** The types of the input and the globals, for the code at an offset. */
export function declarationsAt(file: FileInProject, offset: number): string {
  const scope = spotAt(file, offset)?.scope;
  return (scope && platformOf(scope.dialect).declareInput?.(scope)) ?? "";
}

export function openCode(file: FileInProject, offset: number): OpenedCode | Refusal {
  const all = codeOperations(file.document);
  const found = all.find(({ step }) => touches(step.node, offset));
  if (!found) return { refusal: "Put the cursor in an operation that has its code in a string." };
  const { value: source, start } = found.code.node;
  const { text, annotation } = withType(found.code);
  return {
    name: `${found.tool.name?.value ?? "operation"}.${found.path}`,
    text,
    declarations: declarationsAt(file, found.code.node.start),
    anchor: { source, offset: start, fingerprint: fingerprintOf(found), twins: countOf(all, source), annotation },
  };
}

/** Finds the opened operation again. Refuses if its source has changed, or if several operations could be meant. */
function relocate(document: Document, { source, offset, fingerprint, twins }: CodeAnchor): CodeOperation | Refusal {
  if (isBroken(document.syntax)) return { refusal: "The tool's file has a syntax error." };
  const all = codeOperations(document);
  const same = all.filter(({ code }) => code.node.value === source);
  if (same.length === 0)
    return { refusal: "The operation's source has changed in the tool, or the operation is gone." };
  if (same.length === 1 && twins === 1) return same[0] as CodeOperation;
  const alike = same.filter((each) => fingerprintOf(each) === fingerprint);
  const tracked = alike.find(({ code }) => code.node.start === offset);
  const only = alike.length === 1 && same.length >= twins ? alike[0] : undefined;
  return (
    tracked ??
    only ?? { refusal: "Several operations have had this source, and it is no longer clear which one is meant." }
  );
}

export function codeDeclarations(file: FileInProject, anchor: CodeAnchor): string | undefined {
  const found = relocate(file.document, anchor);
  return isRefusal(found) ? undefined : declarationsAt(file, found.code.node.start);
}

const withNewlines = (text: string) => text.replace(/\r\n?/g, "\n");

/** The smallest edit of a source, if it needs one. An editor gives a text one kind of line end, which is no change. */
function changeOf(source: string, edited: string): Edit | undefined {
  const { start, end, text } = changedPart(withNewlines(source), withNewlines(edited));
  if (start === end && !text) return undefined;
  const pairs = [...source.matchAll(/\r\n/g)].map(({ index }, earlier) => index - earlier);
  const inSource = (offset: number) => offset + pairs.filter((at) => at < offset).length;
  return { start: inSource(start), end: inSource(end), text: pairs.length > 0 ? text.replaceAll("\n", "\r\n") : text };
}

export function saveCode(
  { document }: FileInProject,
  anchor: CodeAnchor,
  text: string,
): { edits: Edit[]; anchor: CodeAnchor } | Refusal {
  const found = relocate(document, anchor);
  if (isRefusal(found)) return found;
  const { node } = found.code;
  // Only what changed is written anew, so the escapes of the rest stay as the author had them.
  const change = changeOf(node.value, withoutType(text, anchor.annotation, found.code));
  if (!change) return { edits: [], anchor };
  const source = applyEdits(node.value, [change]);
  const stale = found.code.compiled;
  const removal = stale && stale.type !== "null" ? remove(document.syntax.text, stale) : [];
  const offset = node.start - removal.reduce((sum, { start, end }) => sum + (end <= node.start ? end - start : 0), 0);
  const twins = countOf(codeOperations(document), source) + 1;
  return {
    edits: [replaceInString(node, change, change.text), ...removal],
    anchor: { ...anchor, source, offset, twins, fingerprint: fingerprintOf(found) },
  };
}
