import { ARGUMENTS } from "../../model/dialect";
import type { FileInProject } from "../../project/file-in-project";
import type { Occurrence } from "../../project/summary";
import type { Refusal } from "../../protocol/common";
import { type Edit, replace } from "../../syntax/edits";
import { tick, withArticle } from "../../text/words";
import { hiddenUse } from "./hidden-uses";
import { isShared, type KeyAtCursor, type KeyFinder } from "./keys";
import { depthAt } from "./navigation";
import { placeIn } from "./refusals";

/** Why a key cannot be renamed at all: its name is not the user's to choose. */
export function fixedName(file: FileInProject, found: KeyAtCursor, offset: number): string | undefined {
  const { root, key, read, dialect, owner } = found;
  if (root.reach === "platform" || root.fixed?.has(key))
    return `${dialect.name} chooses the name ${tick(`${root.name}.${key}`)}.`;
  if (read && depthAt(read, offset) > 0)
    return `This is a part of the value. Only its key, ${tick(key)}, can be renamed.`;
  if (root.name !== ARGUMENTS || !owner) return undefined;

  const hooks = [owner.hook, ...file.agentsOf(owner, owner.path).map(({ hook }) => hook)];
  const hook = hooks.find((each) => each && dialect.hookArguments?.get(each)?.includes(key));
  if (hook) return `${dialect.name} chooses the name ${tick(key)}, since this tool runs as ${tick(hook)}.`;
  const declared = file.documentAt(owner.path)?.tools[owner.index]?.declared.get(root.name);
  const sent = declared?.names.get(key)?.find((name) => name.sent);
  return (
    sent &&
    `The API receives this ${root.noun} under the name ${tick(key)}, as ${placeIn(file, owner.path, sent.node)} says. Another name would change the request.`
  );
}

/** Why the key cannot be given this name. */
function badName(file: FileInProject, finder: KeyFinder, found: KeyAtCursor, name: string): string | undefined {
  const { dialect, root } = found;
  if (!dialect.keyPattern.regex.test(name))
    return `${tick(name)} cannot be read by a token. A name is ${dialect.keyPattern.wanted}.`;
  if (root.fixed?.has(name)) return `${dialect.name} itself supplies ${tick(`${root.name}.${name}`)}.`;

  // A key that comes from outside exists once anything reads it.
  const isOpen = !found.spot.scope?.isComplete(root) || isShared(root);
  const taken = finder.occurrences({ ...found, key: name }).find(({ role }) => isOpen || role !== "read");
  return taken
    ? `There is already ${withArticle(root.noun)} ${tick(name)}, at ${placeIn(file, taken.path, taken)}. The two would become one.`
    : dialect.refusesKey?.(root.name, name);
}

/** A variable belongs to an agent. If a tool with no agent reads the variable, it is unknown whose variable that is. */
function readWithoutAgent(file: FileInProject, finder: KeyFinder, found: KeyAtCursor): string | undefined {
  if (found.root.reach !== "agent") return undefined;
  const everywhere = finder.occurrences({ ...found, root: { ...found.root, reach: "project" } });
  const stray = everywhere.find((each) => each.role === "read" && finder.hasNoAgent(finder.ownerOf(each)));
  return (
    stray &&
    `${placeIn(file, stray.path, stray)} reads ${tick(`${found.root.name}.${found.key}`)}, and no agent is known to have that tool. Give the tool to its agent first, by its \`id\` or under \`attach\`.`
  );
}

export function renameKey(
  file: FileInProject,
  finder: KeyFinder,
  found: KeyAtCursor,
  name: string,
): (Edit & { path: string })[] | Refusal {
  const refusal =
    badName(file, finder, found, name) ?? hiddenUse(file, finder, found, name) ?? readWithoutAgent(file, finder, found);
  if (refusal) return { refusal };
  const editOf = ({ addition, ...span }: Occurrence) =>
    addition ? replace(addition, addition.before + name + addition.after) : replace(span, name);
  return finder.occurrences(found).map((each) => ({ ...editOf(each), path: each.path }));
}
