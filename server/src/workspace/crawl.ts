import { isInside, isJson, isSkippedFolder, kindOf, pathIn } from "#core";
import { FileError, isFile, isFolder, listFolder, realPath } from "./files";

export interface Crawl {
  skips(folder: string): boolean;
  onError?(error: FileError): void;
}

/** The JSON files under a folder. A file that several links lead to is listed once, by its own path if it can be. */
export function crawl(root: string, { skips, onError }: Crawl): string[] {
  const files: string[] = [];
  const seen = new Set<string>();
  const links: string[] = [];
  const isNew = (real: string) => !seen.has(real) && seen.add(real);

  // A link may be what gives a plainly named file a name of ours.
  const add = (path: string, real: string) => isNew(`${kindOf(path)} ${real}`) && files.push(path);

  function enter(folder: string, real: string): void {
    if (!isNew(real) || (folder !== root && skips(folder))) return;
    try {
      for (const entry of listFolder(folder)) {
        const { name } = entry;
        if (entry.isSymbolicLink()) {
          if (!isSkippedFolder(name) || isJson(name)) links.push(pathIn(folder, name));
        } else if (entry.isDirectory()) {
          if (!isSkippedFolder(name)) enter(pathIn(folder, name), pathIn(real, name));
        } else if (entry.isFile() && isJson(name)) add(pathIn(folder, name), pathIn(real, name));
      }
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      onError?.(error);
    }
  }

  const realRoot = realPath(root) ?? root;
  enter(root, realRoot);
  for (const link of links) {
    const real = realPath(link);
    // A link to a folder above would bring in all that lies beside the project.
    if (!real || isInside(real, realRoot)) continue;
    if (isFolder(link)) {
      if (!real.includes("/node_modules") || realRoot.includes("/node_modules")) enter(link, real);
    } else if (isJson(link) && isFile(link)) add(link, real);
  }
  return files.sort();
}
