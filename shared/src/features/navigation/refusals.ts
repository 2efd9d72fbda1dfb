// The reasons that stop any rename, and how a reason names its place.
import type { Document } from "../../model/document";
import { isSourceName } from "../../model/file-names";
import { concrete, shapeAt } from "../../model/shape";
import type { FileInProject } from "../../project/file-in-project";
import { pathNodeOf } from "../../syntax/file-strings";
import { lineAt } from "../../syntax/lines";
import { isString, type Node, type Span } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { FILE_KEY, placeOf } from "../../syntax/sources";
import { stringsIn } from "../../syntax/strings";
import { baseName, relativeTo } from "../../text/paths";
import { tick } from "../../text/words";

export const nameOf = ({ folder }: FileInProject, path: string) => relativeTo(folder, path) || baseName(path);

/** A place for a message, such as `tools/book.tool.json:12`. */
export function placeIn(file: FileInProject, path: string, span: Span): string {
  const { source, start } = placeOf(file.sourcesAt(path), span);
  return `${nameOf(file, source?.path ?? path)}:${lineAt(source?.text ?? file.textAt(path) ?? "", start)}`;
}

/** The refusal if a file or folder cannot be read. With `among`, only those paths count. */
export function unreadableFile(file: FileInProject, name: string, among?: readonly string[]): string | undefined {
  for (const [path, reason] of file.project.unreadable) {
    if (among && !among.includes(path)) continue;
    return `${nameOf(file, path)} cannot be read, and may use ${tick(name)}: ${reason}. Mend that first, or exclude it.`;
  }
  return undefined;
}

/** The refusal if a `$file` has given no text: its file is missing or unreadable, or it stands under an unknown field. */
function unreadSource(file: FileInProject, name: string, paths: readonly string[]): string | undefined {
  for (const path of paths) {
    // Each `$file` that has given its text is gone from the full text.
    const document = file.fullTextAt(path)?.includes(`"${FILE_KEY}"`) ? file.documentAt(path) : undefined;
    for (const node of stringsIn(document?.syntax.root)) {
      const { parent: holder, value } = node;
      if (!document || !holder || isString(holder) || pathNodeOf(holder) !== node) continue;
      if (holder.file || (isSourceName(value) && coverageByShape(document, holder) === "unread"))
        return `${placeIn(file, path, node)} names ${tick(value)}, which could not be read, and may use ${tick(name)}. Mend that first.`;
    }
  }
  return undefined;
}

/** The refusal if a mistake in one of these files may hide a use of the name. */
export const hidingMistake = (file: FileInProject, name: string, paths: readonly string[]): string | undefined =>
  syntaxError(file, name, paths) ?? unreadSource(file, name, paths);

/** The refusal if the current file has a syntax error, or if another file has one and contains the name. */
function syntaxError(file: FileInProject, name: string, paths: readonly string[]): string | undefined {
  const { document, project } = file;
  const broken = paths.find((path) =>
    path === document.path
      ? isBroken(document.syntax)
      : file.fullTextAt(path)?.includes(name) && project.summary(path)?.isBroken,
  );
  return broken && `${nameOf(file, broken)} has a syntax error, which may hide uses of ${tick(name)}. Mend that first.`;
}

/**
 * Whether a key or a value is in a field that only the platform writes (`hidden`), in a part that no shape describes
 * (`unread`), or neither.
 */
export function coverageByShape(document: Document, node: Node): "hidden" | "unread" | "read" {
  const value = node.parent?.key === node ? node.parent : node;
  for (let at: Node | undefined = value; at; at = at.parent) {
    const shape = shapeAt(document.shape, at);
    if (!shape) continue;
    const { hidden, type } = concrete(shape, at);
    return hidden ? "hidden" : at === value || type === "any" ? "read" : "unread";
  }
  return "unread";
}
