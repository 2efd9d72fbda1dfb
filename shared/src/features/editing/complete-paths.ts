// Completion of the path in a `$file`.
import { fileShapeAt } from "../../lowering/file-references";
import { isSkippedFolder } from "../../model/file-names";
import type { FileInProject } from "../../project/file-in-project";
import { pathNodeOf } from "../../syntax/file-strings";
import type { Node } from "../../syntax/node";
import { decodedIndex, escaped, sourceSpan } from "../../syntax/strings";
import { pathFrom } from "../../text/paths";
import type { Completion } from "./completion";

/** The files and folders that could stand at the cursor. Undefined unless `node` is the path of a `$file`. */
export function completePath(
  { document, project }: FileInProject,
  node: Node | undefined,
  offset: number,
): Completion[] | undefined {
  const pathNode = node?.parent?.file && pathNodeOf(node.parent);
  const shape = pathNode?.parent && pathNode === node ? fileShapeAt(document.shape, pathNode.parent) : undefined;
  if (!pathNode || !shape) return undefined;
  const start = pathNode.value.slice(0, decodedIndex(pathNode, offset)).lastIndexOf("/") + 1;
  const span = sourceSpan(pathNode, { start, end: pathNode.value.length });
  const isOffered = (name: string) =>
    name.endsWith("/") ? !isSkippedFolder(name.slice(0, -1)) : shape.endings.some((ending) => name.endsWith(ending));
  return project
    .listFolder(pathFrom(document.path, pathNode.value.slice(0, start)))
    .filter(isOffered)
    .map((name) => ({ label: name, kind: "path", span, text: escaped(name), continues: name.endsWith("/") }));
}
