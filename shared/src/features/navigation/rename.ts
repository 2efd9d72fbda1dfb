// A rename is whole, or is refused with the reason and the file.
import { groupBy } from "../../collections";
import type { Change } from "../../model/finding";
import type { FileInProject } from "../../project/file-in-project";
import { changesByFile, usesOfSource } from "../../project/sources";
import { isRefusal, type Refusal } from "../../protocol/common";
import type { Edit } from "../../syntax/edits";
import type { Span, StringNode } from "../../syntax/node";
import { placeOf } from "../../syntax/sources";
import { replaceContent } from "../../syntax/strings";
import { tick } from "../../text/words";
import { agentAt, agentRenameRefusal, placesOfAgent } from "./agents";
import { KeyFinder } from "./keys";
import { nameOf, placeIn } from "./refusals";
import { fixedName, renameKey } from "./rename-key";
import { toolRenameRefusal } from "./rename-tool";
import { type Mention, placesOf, toolAt } from "./tools";

interface Target {
  readonly span: Span;
  /** The present name. */
  readonly key: string;
  renameTo(name: string): (Edit & { path: string })[] | Refusal;
}

export function renameTarget(file: FileInProject, offset: number): Target | Refusal {
  const finder = new KeyFinder(file);
  const found = finder.at(offset);
  if (found) {
    const refusal = fixedName(file, found, offset);
    return refusal
      ? { refusal }
      : { span: found.span, key: found.key, renameTo: (name) => renameKey(file, finder, found, name) };
  }
  const tool = toolAt(file, offset);
  if (tool)
    return nameTarget(
      tool,
      (name, places) => toolRenameRefusal(file, tool, name, places),
      () => placesOf(file, tool),
    );
  const agent = agentAt(file, offset);
  if (agent)
    return nameTarget(
      agent,
      (name) => agentRenameRefusal(file, agent, name),
      () => placesOfAgent(file, agent),
    );
  return {
    refusal: "Only an argument, a variable, a secret, a stored key, a tool, a task or an agent can be renamed.",
  };
}

/** A name that is simply written anew in each of its places. */
const nameTarget = (
  { span, name }: { span: Span; name: StringNode },
  refusalOf: (name: string, places: readonly Mention[]) => string | undefined,
  findPlaces: () => Mention[],
): Target => ({
  span,
  key: name.value,
  renameTo(newName) {
    const places = findPlaces();
    const refusal = refusalOf(newName, places);
    return refusal ? { refusal } : places.map((place) => ({ ...replaceContent(place, newName), path: place.path }));
  },
});

/**
 * The refusal if the rename would edit a shared source, and the name means something else to one of the files that
 * share it.
 */
function otherUserOfSource(
  file: FileInProject,
  edits: readonly (Edit & { path: string })[],
  key: string,
): string | undefined {
  const starts = new Set(edits.map(({ path, start }) => `${start} ${path}`));
  const seen = new Set<string>();
  for (const edit of edits) {
    const { source, start } = placeOf(file.sourcesAt(edit.path), edit);
    if (!source || seen.has(`${start} ${source.path}`)) continue;
    seen.add(`${start} ${source.path}`);
    const other = usesOfSource(file.project, source.path).find(
      ({ user, offset }) => !starts.has(`${offset + start} ${user}`),
    );
    if (other)
      return `${placeIn(file, edit.path, edit)} is shared with ${nameOf(file, other.user)}, which has ${tick(key)} of its own. Rename by hand.`;
  }
  return undefined;
}

export function rename(file: FileInProject, offset: number, name: string): Change[] | Refusal {
  const target = renameTarget(file, offset);
  if (isRefusal(target)) return target;
  const edits = name === target.key ? [] : target.renameTo(name);
  if (isRefusal(edits)) return edits;
  const refusal = otherUserOfSource(file, edits, target.key);
  const changes = [...groupBy(edits, ({ path }) => path)].map(([path, edits]) => ({ path, edits }));
  return refusal ? { refusal } : changesByFile(file, changes);
}
