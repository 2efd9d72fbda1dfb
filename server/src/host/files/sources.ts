// Reads the files of code and prompts that `$file` and imports name.
import { realpathSync } from "node:fs";
import { isInside, isTooLarge, MAX_SIZE, OUTSIDE, pathIn, relativeTo, type SourceText } from "#core";
import { attempt, FileError, ignoringErrors, listFolder, readText, withSlashes } from "./files";

/** The system's own call follows links and also gives each name the case that it has on disk, in one step. */
const nativePath = (path: string) => ignoringErrors(() => withSlashes(realpathSync.native(path)));

/** The one path by which a project knows a file, whatever link or spelling leads there. Undefined if it is outside. */
function sourcePathIn(folder: string, path: string): string | undefined {
  const [real, realFolder] = [nativePath(path), nativePath(folder)];
  if (!real || !realFolder) return path;
  return isInside(realFolder, real) ? pathIn(folder, relativeTo(realFolder, real)) : undefined;
}

/** `opened` gives the text of a file that an editor has open, which counts instead of the disk's. */
export function readSource(folder: string, asked: string, opened?: (path: string) => string | undefined): SourceText {
  const path = sourcePathIn(folder, asked);
  if (path === undefined) return OUTSIDE;
  const text = opened?.(path) ?? attempt(() => readText(path));
  if (text instanceof FileError) return { path, problem: text.isMissing ? "there is no such file" : text.message };
  return text === undefined || isTooLarge(text) ? { path, problem: `it is over ${MAX_SIZE}` } : { path, text };
}

/** The names in a folder, with `/` after each that is a folder. */
export const namesIn = (folder: string): string[] =>
  (ignoringErrors(() => listFolder(folder)) ?? []).map((entry) => entry.name + (entry.isDirectory() ? "/" : ""));
