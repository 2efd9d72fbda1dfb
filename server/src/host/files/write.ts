// Every write is whole or refused.
import {
  accessSync,
  closeSync,
  constants,
  fchmodSync,
  fchownSync,
  fsyncSync,
  ftruncateSync,
  mkdirSync,
  openSync,
  readFileSync,
  realpathSync,
  renameSync,
  rmSync,
  type Stats,
  statSync,
  writeFileSync,
  writeSync,
} from "node:fs";
import { dirname, join } from "node:path";
import { ignoringErrors, utf8, withReason } from "./files";

const BOM = Buffer.from("\uFEFF");
const SIGNALS = ["SIGINT", "SIGTERM", "SIGHUP"] as const;

/** Lets a signal that arrived during a write take effect. Await this between the writes of a long job. */
export const handleHeldSignals = (): Promise<void> =>
  new Promise((resolve) => setImmediate(() => setImmediate(resolve)));

/** Holds Ctrl+C back until the event loop turns, so that the process does not end in the middle of a write. */
function holdSignals(): void {
  if (process.listeners("SIGINT").includes(releaseSignals)) return;
  for (const signal of SIGNALS) process.on(signal, releaseSignals);
  void handleHeldSignals().then(() => releaseSignals());
}

function releaseSignals(heard?: NodeJS.Signals): void {
  for (const signal of SIGNALS) process.off(signal, releaseSignals);
  if (heard) process.kill(process.pid, heard);
}

function withOpen(path: string, flags: string, mode: number, work: (descriptor: number) => void, flush = true): void {
  const descriptor = openSync(path, flags, mode);
  try {
    work(descriptor);
    if (flush) fsyncSync(descriptor);
  } finally {
    closeSync(descriptor);
  }
}

/** Makes a file that is not there yet. If it cannot be finished, it is not left behind. */
function create(path: string, mode: number, fill: (descriptor: number) => void, flush = true): void {
  let isMade = false;
  try {
    withOpen(
      path,
      "wx",
      mode,
      (descriptor) => {
        isMade = true;
        fill(descriptor);
      },
      flush,
    );
  } catch (error) {
    if (isMade) rmSync(path, { force: true });
    throw error;
  }
}

/** Puts a new file in the place of the old. False if the user may not make one there, or not with that owner. */
function swap(target: string, bytes: Buffer, { mode, uid, gid }: Stats): boolean {
  const draft = join(dirname(target), `.tooldef-${process.pid}.tmp`);
  try {
    create(draft, 0o600, (descriptor) => {
      fchownSync(descriptor, uid, gid);
      fchmodSync(descriptor, mode);
      writeFileSync(descriptor, bytes);
    });
    renameSync(draft, target);
    return true;
  } catch (error) {
    ignoringErrors(() => rmSync(draft));
    if (["EPERM", "EACCES", "EINVAL", "EBUSY"].includes((error as NodeJS.ErrnoException).code ?? "")) return false;
    throw error;
  }
}

/** Writes into the file itself, and puts its old bytes back if that fails. */
function overwrite(target: string, bytes: Buffer, old: Buffer): void {
  withOpen(target, "r+", 0, (descriptor) => {
    const put = (source: Buffer, from: number, to: number) => {
      for (let at = from; at < to; ) at += writeSync(descriptor, source, at, to - at, at);
    };
    try {
      // The bytes past the old end are written first, so that a full disk fails before any old text is overwritten.
      put(bytes, old.length, bytes.length);
      put(bytes, 0, Math.min(old.length, bytes.length));
      ftruncateSync(descriptor, bytes.length);
    } catch (error) {
      ftruncateSync(descriptor, old.length);
      put(old, 0, old.length);
      throw error;
    }
  });
}

/** Replaces a file's text, if it is still `before`. Its BOM, mode, owner and group stay, and so does any link to it. */
export function replaceText(path: string, before: string, after: string): void {
  withReason(path, () => {
    const target = realpathSync(path);
    accessSync(target, constants.W_OK);
    const old = readFileSync(target);
    if (utf8.decode(old) !== before) throw new Error("it has changed since it was read");
    const bytes = Buffer.from((old.subarray(0, BOM.length).equals(BOM) ? "\uFEFF" : "") + after);
    const stats = statSync(target);
    holdSignals();
    if (stats.nlink > 1 || !swap(target, bytes, stats)) overwrite(target, bytes, old);
  });
}

/**
 * Makes a file, and any folders that it needs. An existing file is never replaced.
 * With `flush: false`, it does not wait for the disk. That is much faster for many files that could all be made again.
 */
export function createText(path: string, text: string, { flush = true } = {}): void {
  withReason(path, () => {
    mkdirSync(dirname(path), { recursive: true });
    holdSignals();
    create(path, 0o666, (descriptor) => writeFileSync(descriptor, text), flush);
  });
}
