// A file's shape as completion and hover see it: with the dialects' suggestions where any value is allowed.
import { SUGGESTERS } from "../../dialects/suggestions";
import { type ConcreteShape, childShape, concrete, type Shape } from "../../model/shape";
import type { FileInProject } from "../../project/file-in-project";
import type { Node } from "../../syntax/node";
import { isShared, KeyFinder } from "../navigation/keys";
import { spotAt } from "../navigation/locate";

function keysInUse(file: FileInProject, near: Node, rootName: string): string[] {
  const { dialect, path, tools } = file.document;
  const root = dialect?.roots.get(rootName);
  if (!dialect || !root) return [];
  const finder = new KeyFinder(file);
  const tool = spotAt(file, near.start)?.scope?.tool;
  const owner = tool && finder.ownerOf({ path, owner: tools.indexOf(tool) });
  const key = { dialect, root: isShared(root) ? { ...root, reach: "project" as const } : root, key: "", owner };
  const isTypedHere = (place: { path: string; start: number }) =>
    place.path === path && near.start < place.start && place.start < near.end;
  const places = finder.occurrences(key, { anyKey: true }).filter((place) => !isTypedHere(place));
  return [...new Set(places.map((place) => place.key))].sort();
}

/** The shape of an item of `parent`, or of its member called `key`. */
export function suggestedChild(
  file: FileInProject,
  parent: Node,
  parentShape: ConcreteShape,
  key: string | undefined,
): Shape | undefined {
  const shape = childShape(parentShape, key);
  if (!shape) return undefined;
  const slot = { shape, key, parent, keysInUse: (root: string) => keysInUse(file, parent, root) };
  return SUGGESTERS.map((suggest) => suggest(slot)).find(Boolean) ?? shape;
}

export function suggestedShapeAt(file: FileInProject, { parent, key }: Node): Shape | undefined {
  if (!parent) return file.document.shape;
  const outer = suggestedShapeAt(file, parent);
  return outer && suggestedChild(file, parent, concrete(outer, parent), key?.value);
}
