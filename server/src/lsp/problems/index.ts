// Keeps the editor's list of problems true, for the whole workspace. The open files come first.
import type { Session } from "../session";
import { ClosedFiles } from "./closed-files";
import { OpenFiles } from "./open-files";
import { SourceFiles } from "./source-files";

/** Open files are checked this long after a change: enough for a burst of edits to arrive, and too short to notice. */
const SETTLE_MS = 5;
/** Work on closed files waits this long after a keystroke, for the requests that follow one. */
const QUIET_MS = 40;
/**
 * A step of that work cannot be interrupted. If the last one took long, as for a large file, the work waits for a
 * longer pause in the typing.
 */
const quietAfter = (overrun: number) => Math.min(QUIET_MS + 20 * overrun, 1500);
/** The work on closed files is done in slices of this length, between which requests are answered. */
const SLICE_MS = 4;

export class Problems {
  private readonly open: OpenFiles;
  private readonly closed: ClosedFiles;
  private readonly sources: SourceFiles;
  private soon: NodeJS.Timeout | undefined;
  private later: NodeJS.Timeout | undefined;
  /** The longest time by which a slice ran over, in the last stretch of work. */
  private overrun = 0;

  constructor(private readonly session: Session) {
    this.closed = new ClosedFiles(session);
    this.sources = new SourceFiles(session);
    this.open = new OpenFiles(session, this.closed, this.sources);
    session.workspace.listeners.push({ stale: () => this.changed(), searched: () => this.changed() });
  }

  /** Schedules the work that a change calls for. */
  changed(): void {
    this.soon ??= setTimeout(() => this.catchUp(), SETTLE_MS);
    this.later ??= setTimeout(() => this.work(), QUIET_MS);
  }

  /** The same after a keystroke, which also puts off the work on closed files. */
  typed(): void {
    clearTimeout(this.later);
    this.later = setTimeout(() => this.work(), quietAfter(this.overrun));
    this.changed();
  }

  private catchUp(): void {
    const { session } = this;
    session.guarded("analysis", () => session.workspace.settle());
    session.guarded("diagnostics", () => this.sources.showOpen());
    session.guarded("diagnostics", () => this.open.show());
    this.soon = undefined;
  }

  private work(overrun = 0): void {
    const { session } = this;
    session.guarded("analysis", () => session.workspace.settle());
    const end = performance.now() + SLICE_MS;
    let hasMore = true;
    while (hasMore && performance.now() < end)
      hasMore = session.guarded("diagnostics", () => this.closed.step() || this.sources.step()) !== false;
    this.overrun = Math.max(overrun, performance.now() - end);
    this.later = hasMore ? setTimeout(() => this.work(this.overrun), 1) : undefined;
    if (this.open.awaitsWholeAnswer) this.soon ??= setTimeout(() => this.catchUp(), 0);
  }
}
