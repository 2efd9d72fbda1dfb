// The reasons that stop any rename, and how a reason names its place.
import type { Document } from "../../model/document";
import { concrete, shapeAt } from "../../model/shape";
import type { FileInProject } from "../../project/file-in-project";
import { lineAt } from "../../syntax/lines";
import type { Node, Span } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { placeOf } from "../../syntax/sources";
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

/** The refusal if the current file has a syntax error, or if another file has one and contains the name. */
export function brokenFile(file: FileInProject, name: string, paths: readonly string[]): string | undefined {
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
