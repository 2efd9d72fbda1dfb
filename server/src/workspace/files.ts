import {
  accessSync,
  chmodSync,
  chownSync,
  constants,
  readdirSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  statSync,
  writeFileSync,
} from "node:fs";
import { dirname, join, resolve, sep } from "node:path";
import { getSystemErrorMap } from "node:util";
import { type Document, lower, lowerOversized, MAX_BYTES } from "#core";

/** A file could not be read or written. The message says why, in words for users. */
export class FileError extends Error {
  constructor(
    readonly path: string,
    reason: string,
  ) {
    super(reason);
  }
}

function withReason<T>(path: string, work: () => T): T {
  try {
    return work();
  } catch (error) {
    const { code, errno = 0, message } = error as NodeJS.ErrnoException;
    const reason =
      code === "ERR_ENCODING_INVALID_ENCODED_DATA"
        ? "it is not UTF-8 text. Save it as UTF-8"
        : getSystemErrorMap().get(errno)?.[1];
    throw new FileError(path, reason ?? message);
  }
}

export const withSlashes = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"));

/** A path as the core knows it. */
export const absolute = (path: string): string => withSlashes(resolve(path));

export const statOf = (path: string) => withReason(path, () => statSync(path));

/** Undefined for a dangling link, a loop of links, or a folder that may not be entered. */
export function unlessBroken<T>(look: () => T): T | undefined {
  try {
    return look();
  } catch {
    return undefined;
  }
}

export const isFile = (path: string): boolean =>
  unlessBroken(() => statSync(path, { throwIfNoEntry: false })?.isFile()) === true;
export const isFolder = (path: string): boolean =>
  unlessBroken(() => statSync(path, { throwIfNoEntry: false })?.isDirectory()) === true;
export const realPath = (path: string): string | undefined => unlessBroken(() => withSlashes(realpathSync(path)));

const BOM = Buffer.from("\uFEFF");
const utf8 = new TextDecoder("utf-8", { fatal: true });

/** The text without its BOM. Undefined for a file that is over the limit, which is not read. */
export function readText(path: string): string | undefined {
  const stats = statOf(path);
  if (!stats.isFile()) throw new FileError(path, "it is not a regular file");
  return stats.size > MAX_BYTES ? undefined : withReason(path, () => utf8.decode(readFileSync(path)));
}

export function readDocument(path: string): Document {
  const text = readText(path);
  return text === undefined ? lowerOversized(path) : lower(path, text);
}

/** Replaces a file's text all at once, or not at all. Its BOM, mode and owner stay, and so does a link to it. */
export function replaceText(path: string, before: string, after: string): void {
  withReason(path, () => {
    const target = realpathSync(path);
    accessSync(target, constants.W_OK);
    const bytes = readFileSync(target);
    if (utf8.decode(bytes) !== before) throw new Error("it changed while it was being checked");
    const { mode, uid, gid } = statSync(target);
    const draft = join(dirname(target), `.tooldef-${process.pid}.tmp`);
    try {
      writeFileSync(draft, (bytes.subarray(0, BOM.length).equals(BOM) ? "\uFEFF" : "") + after, { mode, flush: true });
      if (process.getuid?.() === 0) chownSync(draft, uid, gid);
      chmodSync(draft, mode);
      renameSync(draft, target);
    } finally {
      rmSync(draft, { force: true });
    }
  });
}

export const listFolder = (path: string) => withReason(path, () => readdirSync(path, { withFileTypes: true }));
