import { isInside, isJsonName, isSkippedFolder, kindOf, pathIn, relativeTo } from "#core";
import { attempt, FileError, isFolder, listFolder, realPath, statOf } from "./files";

/** What a search of a folder has found. */
export interface Found {
  /** The JSON files. A file that several links lead to is listed once, under its real path if the search reached that. */
  readonly files: string[];
  readonly folders: string[];
  /** For each file that is reached through a link, where it really is. */
  readonly targets: Map<string, string>;
  /** The folders that could not be listed. */
  readonly failures: FileError[];
  /** The links that lead nowhere, other than those with a JSON name, which are among `files`. */
  readonly deadEnds: FileError[];
}

export const nothingFound = (): Found => ({ files: [], folders: [], targets: new Map(), failures: [], deadEnds: [] });

export function crawl(root: string, skips: (path: string, isFolder: boolean) => boolean): Found {
  const found = nothingFound();
  const realRoot = realPath(root) ?? root;
  const seen = new Set<string>();
  const links: string[] = [];
  const isNew = (real: string) => !seen.has(real) && seen.add(real);

  function add(path: string, real: string, isLinked: boolean): void {
    // A link called `a.tool.json` to `a.json` makes a tool of that file, so the kind is part of the key.
    if (skips(path, false) || !isNew(`${kindOf(path)} ${real}`)) return;
    found.files.push(path);
    if (isLinked) found.targets.set(path, isInside(realRoot, real) ? pathIn(root, relativeTo(realRoot, real)) : real);
  }

  function enter(folder: string, real: string, isLinked: boolean): void {
    if (!isNew(real) || (folder !== root && skips(folder, true))) return;
    const entries = attempt(() => listFolder(folder));
    if (entries instanceof FileError) return void found.failures.push(entries);
    found.folders.push(folder);
    for (const entry of entries) {
      const { name } = entry;
      if (entry.isSymbolicLink()) {
        if (!isSkippedFolder(name) || isJsonName(name)) links.push(pathIn(folder, name));
      } else if (entry.isDirectory()) {
        if (!isSkippedFolder(name)) enter(pathIn(folder, name), pathIn(real, name), isLinked);
      } else if (isJsonName(name)) add(pathIn(folder, name), pathIn(real, name), isLinked);
    }
  }

  function follow(link: string): void {
    const real = realPath(link);
    if (real === undefined) {
      // Emacs marks a file that is being edited with a dangling link, whose name starts with `.#`.
      if (link.includes("/.#")) return;
      const error = attempt(() => statOf(link));
      if (isJsonName(link)) add(link, link, false);
      else if (error instanceof FileError && !skips(link, true)) found.deadEnds.push(error);
    } else if (!isFolder(link)) {
      if (isJsonName(link)) add(link, real, true);
    } else if (!isInside(real, realRoot) && (!real.includes("/node_modules") || realRoot.includes("/node_modules"))) {
      // A link to a folder above would bring in all that lies beside the project, so it is not followed.
      enter(link, real, true);
    }
  }

  enter(root, realRoot, false);
  for (const link of links) follow(link);
  found.files.sort();
  return found;
}
