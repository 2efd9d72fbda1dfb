// The format of `tooldef.lock.json`: the id that each tool, task and agent has in each environment.
import { isJsonName } from "../model/file-names";
import type { Change } from "../model/finding";
import { isFields, type Value, valueOfJson } from "../model/value";
import type { Project } from "../project/project";
import { LOCK_FILE } from "../protocol/sync";
import { changedPart } from "../syntax/edits";
import { lineEndOf } from "../syntax/lines";
import { isInside, pathIn, relativeTo } from "../text/paths";

/** Ids on Talqing, by a file's `id` or else its place: its path, and in a list of tools also `#` and the tool's name. */
export type LockedIds = Map<string, string>;

/** By the environment's name. The ids of the workspace that is used without `--env` are under `undefined`. */
export type Lock = Map<string | undefined, LockedIds>;

const areIds = (value: Value): boolean => isFields(value) && [...value.values()].every((id) => typeof id === "string");

/** Undefined if the text is no lock. */
export function parseLock(text: string): Lock | undefined {
  const root = valueOfJson(text);
  const environments = isFields(root) && (root.get("environments") ?? new Map());
  if (!isFields(root) || !isFields(environments)) return undefined;
  const sections = [[undefined, root.get("default") ?? new Map()] as const, ...environments];
  return sections.every(([, ids]) => areIds(ids)) ? (new Map(sections) as Lock) : undefined;
}

const sorted = <T>(entries: Iterable<[string, T]>) =>
  Object.fromEntries([...entries].sort(([a], [b]) => (a < b ? -1 : 1)));

/** The text keeps the line ends of `oldText`. */
export function lockText(lock: Lock, oldText = ""): string {
  const unnamed = lock.get(undefined);
  const named = [...lock].flatMap(([name, ids]): [string, object][] =>
    name !== undefined && ids.size > 0 ? [[name, sorted(ids)]] : [],
  );
  const record = {
    default: unnamed?.size ? sorted(unnamed) : undefined,
    environments: named.length > 0 ? sorted(named) : undefined,
  };
  return `${JSON.stringify(record, null, 2)}\n`.replaceAll("\n", lineEndOf(oldText));
}

/** The path of a place's file in the project. */
export const fileOfPlace = (place: string): string => place.replace(/(?<=\.jsonc?)#.*$/i, "");

/** The place that has an id. Undefined if the id is not there, or stands under a file's `id`. */
export function placeIn(ids: LockedIds | undefined, id: string): string | undefined {
  for (const [key, each] of ids ?? []) if (each === id && isJsonName(fileOfPlace(key))) return key;
  return undefined;
}

/** Keeps each id with its file, when files or folders move. `destination` gives the path of a file after the move. */
export function followInLock(project: Project, destination: (path: string) => string): Change[] {
  const { folder } = project;
  const path = pathIn(folder, LOCK_FILE);
  const { text } = destination(path) === path ? project.readSource(path) : { text: undefined };
  const lock = text === undefined ? undefined : parseLock(text);
  if (text === undefined || !lock) return [];

  const moves = [...lock.values()].flatMap((ids) =>
    [...ids].flatMap(([key, id]) => {
      const file = fileOfPlace(key);
      const to = destination(pathIn(folder, file));
      const isMoved = to !== pathIn(folder, file) && isInside(folder, to) && isJsonName(to);
      return isMoved ? { ids, id, key, newKey: relativeTo(folder, to) + key.slice(file.length) } : [];
    }),
  );
  for (const { ids, key } of moves) ids.delete(key);
  for (const { ids, newKey, id } of moves) ids.set(newKey, id);
  return moves.length > 0 ? [{ path, edits: [changedPart(text, lockText(lock, text))] }] : [];
}
