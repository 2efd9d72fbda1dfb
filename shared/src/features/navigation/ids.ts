// The ids and names by which a file refers to a tool, a task or an agent.
import { entry } from "../../collections";
import type { Document } from "../../model/document";
import type { Location } from "../../model/finding";
import { concrete, type Referable, type Shape, shapeAt } from "../../model/shape";
import type { Fact } from "../../project/facts";
import type { FileInProject } from "../../project/file-in-project";
import { isString, type Node, type StringNode, textOf } from "../../syntax/node";
import { stringsIn } from "../../syntax/strings";
import { code, literal, paragraphs } from "../../text/markdown";
import { relativeTo } from "../../text/paths";

/** What a reference leads to. */
export interface Identified extends Required<Location> {
  readonly kind: Referable;
  /** The id or the name by which to refer to the target. */
  readonly reference: string;
  readonly isByName: boolean;
  readonly name: string;
  /** For a tool, its index among its file's tools. */
  readonly tool?: number;
  /** Markdown: what the target is, and which file has it. */
  readonly where: string;
}

function kindReferredToBy(shape: Shape | undefined): Referable | undefined {
  const known = shape && concrete(shape, undefined);
  return known?.type === "string" ? known.idOf : undefined;
}

const kindReferredToAt = (document: Document, node: StringNode) =>
  node.parent?.key === node ? undefined : kindReferredToBy(shapeAt(document.shape, node));

function identify(file: FileInProject, kind: Referable, reference: string): Identified[] {
  return file.referredTo(kind, reference).flatMap(({ group, path, span, name = reference, tool }: Fact) => {
    const where = `The ${kind} ${code(name)}, in ${code(relativeTo(file.folder, path))}.`;
    return span ? { ...span, path, kind, reference, isByName: group !== `${kind} id`, name, tool, where } : [];
  });
}

/** All that a value of this shape can refer to, each once: by its name, or by its id where the name will not do. */
export function identified(file: FileInProject, shape: Shape): Identified[] {
  const kind = kindReferredToBy(shape);
  if (!kind) return [];
  const found = new Map<string, Identified>();
  for (const reference of file.referencesTo(kind)) {
    const [only, another] = identify(file, kind, reference);
    const isItself = kind === "agent" && only?.path === file.document.path;
    if (!only || another || isItself) continue;
    entry(found, `${only.path}#${only.tool}`, () => only);
  }
  return [...found.values()];
}

/** What the id or the name in a string stands for. */
export function identifiedBy(file: FileInProject, node: Node): Identified[] {
  const kind = isString(node) && kindReferredToAt(file.document, node);
  return kind ? identify(file, kind, node.value) : [];
}

/** The strings of one file that refer to something by this name. A name that is also an id is taken for the id. */
export function referencesByName(file: FileInProject, home: Document, kind: Referable, name: string): StringNode[] {
  if (file.hasFact(`${kind} id`, name)) return [];
  return stringsIn(home.syntax.root).filter((node) => node.value === name && kindReferredToAt(home, node) === kind);
}

/** Why references to this name would not reach the file at `path`: another file has the name as its id. */
export function idClash(file: FileInProject, kind: Referable, name: string, path: string): string | undefined {
  const other = [...file.facts(`${kind} id`, name)].find((fact) => fact.path !== path);
  return (
    other && `${relativeTo(file.folder, other.path)} has ${code(name)} as its \`id\`, so the name would mean that file.`
  );
}

/** Markdown: what a reference stands for. */
export function describeId(file: FileInProject, { path, tool, where }: Identified): string {
  const description = tool !== undefined && textOf(file.documentAt(path)?.tools[tool]?.node, "description");
  return paragraphs(where, description && literal(description));
}
