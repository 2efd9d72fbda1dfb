// On Windows and macOS, paths that differ in case name the same file. So each path from outside is respelt as the disk
// has it.
import { readdirSync } from "node:fs";
import { baseName, entry, folded, groupBy, pathIn } from "#core";
import { ignoringErrors } from "./files";

export const IGNORES_CASE = process.platform === "win32" || process.platform === "darwin";

/**
 * Makes a function that spells paths as the disk does. The function caches folder listings, so make a new one for each
 * batch of paths.
 */
export function speller(): (path: string) => string {
  if (!IGNORES_CASE) return (path) => path;
  const listings = new Map<string, Map<string, string[]>>();

  return function spell(path): string {
    const slash = path.lastIndexOf("/");
    if (slash < 0 || path === "/") return path.replace(/^[A-Z]:$/, (drive) => drive.toLowerCase());
    const [folder, name] = [path.slice(0, slash), baseName(path)];
    const spelt = folder === "/" ? "//" : pathIn(spell(folder), "");
    const names = entry(listings, spelt, () => groupBy(ignoringErrors(() => readdirSync(spelt)) ?? [], folded));
    const alike = names.get(folded(name)) ?? [name];
    return spelt + (alike.includes(name) ? name : alike[0]);
  };
}

export const asOnDisk = (path: string): string => speller()(path);
