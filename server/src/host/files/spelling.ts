// On Windows and macOS, many spellings name one file. Each path that comes from outside is given the disk's own.
import { readdirSync } from "node:fs";
import { baseName, entry, folded, groupBy, pathIn } from "#core";
import { unlessBroken } from "./files";

export const IGNORES_CASE = process.platform === "win32" || process.platform === "darwin";

/** Gives paths as the disk spells them. It lists each folder once, so make one for each batch of paths. */
export function speller(): (path: string) => string {
  if (!IGNORES_CASE) return (path) => path;
  const listings = new Map<string, Map<string, string[]>>();

  return function spell(path): string {
    const slash = path.lastIndexOf("/");
    if (slash < 0 || path === "/") return path.replace(/^[A-Z]:$/, (drive) => drive.toLowerCase());
    const [folder, name] = [path.slice(0, slash), baseName(path)];
    const spelt = folder === "/" ? "//" : pathIn(spell(folder), "");
    const names = entry(listings, spelt, () => groupBy(unlessBroken(() => readdirSync(spelt)) ?? [], folded));
    const alike = names.get(folded(name)) ?? [name];
    return spelt + (alike.includes(name) ? name : alike[0]);
  };
}

export const asOnDisk = (path: string): string => speller()(path);
