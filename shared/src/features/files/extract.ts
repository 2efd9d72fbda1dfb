// Moves code and prompts out of their strings, into files beside their JSON.

import { fileShapeAt } from "../../lowering/file-references";
import type { Document } from "../../model/document";
import { withoutEnding } from "../../model/file-names";
import type { Project } from "../../project/project";
import type { Refusal } from "../../protocol/common";
import { applyEdits, type Edit, replace } from "../../syntax/edits";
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
  readonly ending: string;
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
    const ending = node.key && !node.file ? fileShapeAt(shape, node)?.endings[0] : undefined;
    return ending ? { node, ending } : [];
  });
}

export const hasSeveralLines = ({ node }: MovableString): boolean => /[\r\n]/.test(node.value.replace(/\r?\n$/, ""));

/** Why a file could not give the very same text back. */
function obstacleTo(
  project: Project,
  document: Document,
  { node }: MovableString,
  extraction: Extraction,
): string | undefined {
  if (node.value.includes("\r")) return "it has a carriage return, which a file's text never has";
  if (!node.value.isWellFormed() || node.value.startsWith("\uFEFF")) return "it has a character that a file would lose";
  const { path, text, edit } = extraction;
  const read = (asked: string) => (asked === path ? { text } : project.readSource(asked));
  const moved = project.lower(document.path, applyEdits(document.syntax.text, [edit]), { read });
  const file = moved.syntax.fileNodes?.find(({ start }) => start === edit.start)?.file;
  return file?.value === node.value && file.faults.length === 0
    ? undefined
    : "it has an import by a relative path, which would then be joined. Remove the import first";
}

/** Plans the files for the strings of one JSON file. No two get the same path, and none gets a path that `isTaken`. */
export function extractor(project: Project, document: Document, isTaken: (path: string) => boolean) {
  const planned = new Set<string>();
  const stem = withoutEnding(document.path);

  function pathFor({ node, ending }: MovableString): string {
    const owner = document.tools.find((tool) => isWithin(node, tool.node));
    const name =
      owner &&
      owner.node !== document.syntax.root &&
      document.tools.length > 1 &&
      (owner.role !== "prose" || owner.task !== undefined)
        ? owner.name?.value
        : undefined;
    const base = name ? `${stem}-${name.replace(/[^\p{L}\p{N}_-]+/gu, "-").slice(0, 60)}` : stem;
    for (let count = 1; ; count++) {
      const path = `${base}${count > 1 ? `-${count}` : ""}${ending}`;
      if (!planned.has(folded(path)) && !isTaken(path)) return path;
    }
  }

  return (string: MovableString): Extraction | Refusal => {
    const path = pathFor(string);
    const edit = replace(string.node, inlineJson({ [FILE_KEY]: referenceFrom(document.path, path) }));
    // The last line break of a file does not count, so the file always gets one more than the text has.
    const extraction = { path, edit, text: `${string.node.value}\n`.replaceAll("\n", lineEndOf(document.syntax.text)) };
    const refusal = obstacleTo(project, document, string, extraction);
    if (!refusal) planned.add(folded(path));
    return refusal ? { refusal } : extraction;
  };
}
