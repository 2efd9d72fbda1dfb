// Moves code and prompts out of their strings, into files beside their JSON.

import { fileShapeAt } from "../../lowering/file-references";
import { type Document, isAgentsOwn } from "../../model/document";
import { withoutEnding } from "../../model/file-names";
import type { FileShape } from "../../model/shape";
import type { FileInProject } from "../../project/file-in-project";
import type { Project } from "../../project/project";
import type { Refusal } from "../../protocol/common";
import { type Edit, replace } from "../../syntax/edits";
import { inlineJson } from "../../syntax/insert";
import { lineEndOf } from "../../syntax/lines";
import { isWithin, type StringNode } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { FILE_KEY } from "../../syntax/sources";
import { stringsIn } from "../../syntax/strings";
import { folded, referenceFrom } from "../../text/paths";

/** A string that could have its text in a file. */
export interface MovableString {
  readonly node: StringNode;
  readonly shape: FileShape;
}

export interface Extraction {
  /** The new file. */
  readonly path: string;
  readonly text: string;
  /** Puts the `$file` in the string's place. */
  readonly edit: Edit;
}

/** Each string of a file that could be a `$file`, and is none yet. */
export function movableStrings({ syntax, shape }: Document): MovableString[] {
  return stringsIn(isBroken(syntax) ? undefined : syntax.root).flatMap((node) => {
    const fileShape = node.key && !node.file ? fileShapeAt(shape, node) : undefined;
    return fileShape ? { node, shape: fileShape } : [];
  });
}

export const hasSeveralLines = ({ node }: MovableString): boolean => /[\r\n]/.test(node.value.replace(/\r?\n$/, ""));

/** Why a file could not give the very same text back. */
function obstacleTo({ node: { value }, shape }: MovableString, path: string): string | undefined {
  if (value.includes("\r")) return "it has a carriage return, which a file's text never has";
  if (!value.isWellFormed() || value.startsWith("\uFEFF")) return "it has a character that a file would lose";
  const composed = shape.compose?.({ path, text: `${value}\n`, offset: 0 }, () => ({ problem: "" }));
  return composed?.imports?.length
    ? "it has an import by a relative path, which would then be joined. Remove the import first"
    : undefined;
}

/** Whether something is at a path, on disk or in an editor. */
export type IsTaken = (path: string) => boolean;

/** A file that is not saved yet holds its path, and so does a `$file` or an import whose file is missing. */
export const isFreePath = (project: Project, path: string, isTaken: IsTaken): boolean =>
  !isTaken(path) && !project.has(path) && project.usersOf(path).length === 0;

/** Plans the files for the strings of one JSON file. Each gets a free path of its own. */
export function extractor({ document, project }: FileInProject, isTaken: IsTaken) {
  const planned = new Set<string>();
  const stem = withoutEnding(document.path);

  function pathFor({ node, shape }: MovableString): string {
    // A text of an inline tool or task is named after that too.
    const owner = document.tools.find((tool) => isWithin(node, tool.node));
    const name = owner && !isAgentsOwn(owner) && document.tools.length > 1 ? owner.name?.value : undefined;
    const base = name ? `${stem}-${name.replace(/[^\p{L}\p{N}_-]+/gu, "-").slice(0, 60)}` : stem;
    for (let count = 1; ; count++) {
      const path = `${base}${count > 1 ? `-${count}` : ""}${shape.endings[0]}`;
      if (!planned.has(folded(path)) && isFreePath(project, path, isTaken)) return path;
    }
  }

  return (string: MovableString): Extraction | Refusal => {
    const path = pathFor(string);
    const edit = replace(string.node, inlineJson({ [FILE_KEY]: referenceFrom(document.path, path) }));
    // The last line break of a file does not count, so the file always gets one more than the text has.
    const extraction = { path, edit, text: `${string.node.value}\n`.replaceAll("\n", lineEndOf(document.syntax.text)) };
    const refusal = obstacleTo(string, path);
    if (!refusal) planned.add(folded(path));
    return refusal ? { refusal } : extraction;
  };
}
