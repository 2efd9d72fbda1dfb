import type { FileInProject } from "../../project/file-in-project";
import type { Edit } from "../../syntax/edits";
import { isString, type Span } from "../../syntax/node";
import { isInSource } from "../../syntax/sources";
import { contentOf, decodedIndex } from "../../syntax/strings";
import { spotAt } from "../navigation/locate";
import { completePath } from "./complete-paths";
import { completeInCode, completeInResultPath, completeInToken } from "./complete-reads";
import { completeStructure } from "./complete-structure";
import { completeToolName } from "./complete-tool-names";

export interface Completion {
  readonly label: string;
  readonly kind: "root" | "key" | "field" | "choice" | "snippet" | "tool" | "path";
  readonly detail?: string;
  /** Markdown. */
  readonly doc?: string;
  readonly span: Span;
  readonly text: string;
  /** Another edit that the completion needs, such as a comma after the entry before. */
  readonly also?: Edit;
  /** `text` has places to fill in, marked `«so»`. */
  readonly hasBlanks?: boolean;
  /** The editor should open the next list of suggestions straight away. */
  readonly continues?: boolean;
}

export function complete(file: FileInProject, offset: number): Completion[] {
  const { irregularities } = file.document.syntax;
  if (irregularities.some(({ kind, start, end }) => kind === "comment" && start < offset && offset <= end)) return [];
  const spot = spotAt(file, offset - 1);
  if (isString(spot?.node)) {
    const isOutside = spot.node.file ? decodedIndex(spot.node, offset) < 0 : offset > contentOf(spot.node).end;
    if (isOutside) return [];
  }
  const paths = completePath(file, spot?.node, offset);
  if (paths) return paths;
  if (isString(spot?.node) && spot.scope?.step?.resultPaths?.includes(spot.node))
    return completeInResultPath(spot.scope, spot.scope.step, spot.node, offset);
  if (spot?.scope && spot.template?.place.part === "code")
    return completeInCode(file, spot.scope, spot.template, offset);
  const inToken = spot?.scope && spot.template ? completeInToken(file, spot.scope, spot.template, offset) : [];
  const tools = spot?.scope && isString(spot.node) ? completeToolName(file, spot.scope, spot.node, offset) : [];
  // Text with tokens is free text. Only a literal value may be one of a list.
  const isFreeText = isInSource(offset) || (spot?.template !== undefined && spot.template.place.part !== "literal");
  return [...inToken, ...tools, ...(isFreeText ? [] : completeStructure(file, spot?.node, offset))];
}

/** A completion's text as an LSP snippet. */
export function snippetOf(text: string): string {
  let count = 0;
  return text.replace(/\u00ab([^\u00bb]*)\u00bb|[$\\]/g, (whole, blank?: string) =>
    blank === undefined ? `\\${whole}` : `\${${++count}:${blank.replace(/[$\\}]/g, "\\$&")}}`,
  );
}

export const withoutBlanks = (text: string): string => text.replace(/[\u00ab\u00bb]/g, "");
