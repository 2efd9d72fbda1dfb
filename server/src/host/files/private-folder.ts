// A folder for tooldef's own records. Only its owner can read it, git ignores it, and one process uses it at a time.
import { randomUUID } from "node:crypto";
import {
  chmodSync,
  mkdirSync,
  readdirSync,
  renameSync,
  rmdirSync,
  rmSync,
  statSync,
  utimesSync,
  writeFileSync,
} from "node:fs";
import { hostname } from "node:os";
import { dirname } from "node:path";
import { setTimeout as pause } from "node:timers/promises";
import { pathIn } from "#core";
import { FileError, ignoringErrors, isFile, isLink, withReason } from "./files";

const TICKET = /^running-(\d+)-[\da-f-]{36}-(.*)$/;
/** In milliseconds. A process renews its ticket, so an old ticket was left by a process that has ended. */
const [RENEW_AFTER, ABANDONED_AFTER] = [5_000, 120_000];

const thisHost = () => encodeURIComponent(hostname());

function isRunning(pid: number): boolean {
  try {
    return process.kill(pid, 0);
  } catch (error) {
    return (error as NodeJS.ErrnoException).code === "EPERM";
  }
}

export class PrivateFolder {
  constructor(readonly path: string) {}

  /** Writes a file whole. With `flush`, it waits until the disk has it. */
  write(name: string, text: string, { flush = false } = {}): string {
    const [path, ignore] = [pathIn(this.path, name), pathIn(this.path, ".gitignore")];
    withReason(path, () => {
      mkdirSync(dirname(path), { recursive: true, mode: 0o700 });
      if (!isFile(ignore)) writeFileSync(ignore, "*\n", { mode: 0o600, flag: "wx" });
      rmSync(`${path}.tmp`, { force: true });
      writeFileSync(`${path}.tmp`, text, { mode: 0o600, flag: "wx", flush });
      renameSync(`${path}.tmp`, path);
    });
    return path;
  }

  remove(name: string): void {
    const path = pathIn(this.path, name);
    withReason(path, () => rmSync(path, { force: true }));
  }

  /** The id of another process that holds a ticket. Abandoned tickets are removed on the way. */
  private otherHolder(own: string): number | undefined {
    for (const name of readdirSync(this.path)) {
      const [, pid, host] = TICKET.exec(name) ?? [];
      if (!pid || name === own) continue;
      const path = pathIn(this.path, name);
      const age = Date.now() - (statSync(path, { throwIfNoEntry: false })?.mtimeMs ?? 0);
      if (age < ABANDONED_AFTER && (host !== thisHost() || isRunning(Number(pid)))) return Number(pid);
      ignoringErrors(() => rmdirSync(path));
    }
    return undefined;
  }

  /**
   * Waits until no other process uses the folder, and returns the function that frees it again. If another process
   * still uses it after `seconds`, returns that process's id.
   *
   * Each process puts a ticket in the folder and then looks for others, so two that start together cannot both go on.
   * A ticket is an empty folder, which git never shows.
   */
  async lock(seconds: number, onWait: () => void): Promise<(() => void) | number> {
    if (isLink(this.path)) throw new FileError(this.path, "it is a link, and must be a folder");
    const name = `running-${process.pid}-${randomUUID()}-${thisHost()}`;
    const ticket = pathIn(this.path, name);
    for (const deadline = Date.now() + seconds * 1000; ; ) {
      const holder = withReason(this.path, () => {
        mkdirSync(ticket, { recursive: true, mode: 0o700 });
        return this.otherHolder(name);
      });
      if (holder === undefined) break;
      ignoringErrors(() => rmdirSync(ticket));
      if (Date.now() > deadline) return holder;
      onWait();
      await pause(50 + Math.random() * 150);
    }
    // Version 0.2 left the folder open to everyone.
    ignoringErrors(() => chmodSync(this.path, 0o700));
    const renew = () => ignoringErrors(() => utimesSync(ticket, new Date(), new Date()));
    const timer = setInterval(renew, RENEW_AFTER).unref();
    return () => {
      clearInterval(timer);
      // The folder itself goes only if nothing was written to it.
      for (const path of [ticket, this.path]) ignoringErrors(() => rmdirSync(path));
    };
  }
}
