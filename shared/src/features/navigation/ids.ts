// The ids by which a file names a tool or an agent.
import type { Location } from "../../model/finding";
import { concrete, type Shape, shapeAt } from "../../model/shape";
import { ID_GROUPS } from "../../project/facts";
import type { FileInProject } from "../../project/file-in-project";
import { isString, type Node, textOf } from "../../syntax/node";
import { code, literal, paragraphs } from "../../text/markdown";
import { relativeTo } from "../../text/paths";

export interface Identified extends Required<Location> {
  readonly id: string;
  readonly name: string;
  /** Which of its file's tools it is, unless it is an agent. */
  readonly tool?: number;
  /** Markdown: what it is, and in which file. */
  readonly where: string;
}

/** The project's tools or agents whose id a value of some shape may be: all of them, or those with one id. */
export function identified(file: FileInProject, shape: Shape, only?: string): Identified[] {
  const known = concrete(shape, undefined);
  const kind = known.type === "string" ? known.idOf : undefined;
  if (!kind) return [];
  const group = ID_GROUPS[kind];
  const facts = (only === undefined ? [...new Set(file.keys(group))] : [only]).flatMap((id) => [
    ...file.facts(group, id),
  ]);
  return facts.flatMap(({ key: id, path, span, name = id, tool }) => {
    const where = `The ${kind} ${code(name)}, in ${code(relativeTo(file.folder, path))}.`;
    return span ? { ...span, path, id, name, tool, where } : [];
  });
}

/** What the id in a string stands for. */
export function identifiedBy(file: FileInProject, node: Node): Identified[] {
  const shape = isString(node) && node.parent?.key !== node ? shapeAt(file.document.shape, node) : undefined;
  return shape && isString(node) ? identified(file, shape, node.value) : [];
}

/** Markdown: what an id stands for. */
export function describeId(file: FileInProject, { path, tool, where }: Identified): string {
  const description = tool !== undefined && textOf(file.documentAt(path)?.tools[tool]?.node, "description");
  return paragraphs(where, description && literal(description));
}
