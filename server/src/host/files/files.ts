// Reading from the disk. Writing is in write.ts.
import {
  closeSync,
  constants,
  existsSync,
  fstatSync,
  lstatSync,
  openSync,
  readdirSync,
  readFileSync,
  readSync,
  realpathSync,
  statSync,
} from "node:fs";
import { resolve, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { type Document, lowerOversized, MAX_BYTES, type Project, pathIn, trailOf } from "#core";

/** A file could not be read or written. The message says why, in words for users. */
export class FileError extends Error {
  constructor(
    readonly path: string,
    reason: string,
    /** Nothing is there, not even a link. */
    readonly isMissing = false,
  ) {
    super(reason);
  }
}

const NOT_REGULAR = "it is not a regular file";
const REASONS: Record<string, string> = {
  ERR_ENCODING_INVALID_ENCODED_DATA: "it is not UTF-8 text. Save it as UTF-8",
  EISDIR: NOT_REGULAR,
  ESPIPE: NOT_REGULAR,
};

/** Why a call to the system failed, in words for users. */
export function reasonOf(error: unknown): string {
  const { code = "", errno = 0, message } = error as NodeJS.ErrnoException;
  return REASONS[code] ?? getSystemErrorMap().get(errno)?.[1] ?? message;
}

/** Runs `work`, and turns any error into a `FileError` for `path`. */
export function withReason<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    const isMissing = code === "ENOENT" || code === "ENOTDIR";
    if (isMissing && isLink(path)) throw new FileError(path, "it is a link to something that is not there");
    throw new FileError(path, reasonOf(error), isMissing);
  }
}

/** Runs `work`, and returns a `FileError` instead of throwing it. */
export function attempt<T>(work: () => T): T | FileError {
  try {
    return work();
  } catch (error) {
    if (error instanceof FileError) return error;
    throw error;
  }
}

export const withSlashes = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"));

/** An absolute path with forward slashes, which is the form that the core uses. */
export const absolute = (path: string): string => withSlashes(resolve(path));

export const statOf = (path: string) => withReason(path, () => statSync(path));

/** Runs `look`, and gives undefined if it throws, as for a dangling link or a folder that may not be entered. */
export function ignoringErrors<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean =>
  ignoringErrors(() => statSync(path, { throwIfNoEntry: false })?.isFile()) === true;
export const isFolder = (path: string): boolean =>
  ignoringErrors(() => statSync(path, { throwIfNoEntry: false })?.isDirectory()) === true;
export const isLink = (path: string): boolean => ignoringErrors(() => lstatSync(path).isSymbolicLink()) === true;
/** Whether anything has this path, if only a link that leads nowhere. */
export const isTaken = (path: string): boolean => existsSync(path) || isLink(path);
export const realPath = (path: string): string | undefined => ignoringErrors(() => withSlashes(realpathSync(path)));

/** The top folder of the git repository that a folder is in. */
export const repositoryOf = (folder: string): string | undefined =>
  trailOf(folder).findLast((each) => existsSync(pathIn(each, ".git")));

export const utf8 = new TextDecoder("utf-8", { fatal: true });
const scratch = Buffer.allocUnsafeSlow(64 * 1024);

/**
 * Reads into a shared buffer, which most files fit. Asking for a file's size first would cost as much as reading the
 * file.
 */
function bytesOf(descriptor: number): Buffer | undefined {
  for (let length = 0; length < scratch.length; ) {
    const more = readSync(descriptor, scratch, length, scratch.length - length, length);
    if (more === 0) return scratch.subarray(0, length);
    length += more;
  }
  const stats = fstatSync(descriptor);
  if (!stats.isFile()) throw new Error(NOT_REGULAR);
  return stats.size > MAX_BYTES ? undefined : readFileSync(descriptor);
}

/** The text without its BOM. Undefined for a file that is over the limit, which is not read. */
export const readText = (path: string): string | undefined =>
  withReason(path, () => {
    // Without O_NONBLOCK, opening a named pipe would wait for a writer.
    const descriptor = openSync(path, constants.O_RDONLY | constants.O_NONBLOCK);
    try {
      const bytes = bytesOf(descriptor);
      return bytes && utf8.decode(bytes);
    } finally {
      closeSync(descriptor);
    }
  });

/** The document for what `readText` gave. */
export const documentOf = (project: Project, path: string, text: string | undefined): Document =>
  text === undefined ? lowerOversized(path) : project.lower(path, text);

export const listFolder = (path: string) => withReason(path, () => readdirSync(path, { withFileTypes: true }));
