import { type FSWatcher, watch } from "node:fs";
import { posix } from "node:path";
import { pathIn } from "#core";
import { ignoringErrors } from "../../host/files/files";
import type { ProjectOnDisk } from "../../host/files/project-on-disk";
import type { DiskChanges } from "./disk-changes";

/** The system limits how many folders all programs together can watch. */
const MAX_FOLDERS = 2000;
/** Events are gathered for this long, since one `git pull` makes many. */
const GATHER_MS = 50;

/** Watches the folders that the editor does not. */
export class Watcher {
  private readonly watchers = new Map<string, FSWatcher>();
  private changes = new Map<string, boolean>();

  constructor(
    /** The editor reports all changes in its workspace, so only the targets of links need watching. */
    private readonly editorWatches: boolean,
    private readonly onChanges: (changes: DiskChanges) => void,
  ) {}

  /** The folders to watch. Those that hold the project's files come first, in case there are too many. */
  private foldersOf(homes: readonly ProjectOnDisk[]): Set<string> {
    const linked = homes.flatMap((home) => [...home.found.targets].filter(([link]) => home.lists(link)));
    const files = this.editorWatches
      ? []
      : homes.flatMap((home) => [...home.knownFiles(), ...home.project.sourcePaths()]);
    const others = this.editorWatches ? [] : homes.flatMap(({ found }) => found.folders);
    const holders = [...linked.map(([, target]) => target), ...files].map(posix.dirname);
    return new Set([...new Set([...holders, ...others])].slice(0, MAX_FOLDERS));
  }

  follow(homes: readonly ProjectOnDisk[]): void {
    const folders = this.foldersOf(homes);
    for (const folder of this.watchers.keys()) if (!folders.has(folder)) this.stop(folder);
    const watched = this.watchers.size;
    for (const folder of folders) if (!this.watchers.has(folder)) ignoringErrors(() => this.start(folder));
    if (this.watchers.size > watched) setTimeout(() => this.searchAgain(homes), GATHER_MS);
  }

  /** A file that was created after its folder was searched, and before the watch began, makes no event. */
  private searchAgain(homes: readonly ProjectOnDisk[]): void {
    for (const home of homes) home.outdate();
    this.onChanges(new Map());
  }

  private start(folder: string): void {
    const watcher = watch(folder, { persistent: false }, (event, name) =>
      this.heard(name ? pathIn(folder, name) : folder, event === "rename"),
    );
    this.watchers.set(folder, watcher);
    watcher.on("error", () => this.heard(folder, true));
  }

  private stop(folder: string): void {
    this.watchers.get(folder)?.close();
    this.watchers.delete(folder);
  }

  private heard(path: string, cameOrWent: boolean): void {
    // A new folder with the name of a watched folder needs a new watcher.
    if (cameOrWent) this.stop(path);
    if (this.changes.size === 0) setTimeout(() => this.tell(), GATHER_MS);
    if (!this.changes.get(path)) this.changes.set(path, cameOrWent);
  }

  private tell(): void {
    const { changes } = this;
    this.changes = new Map();
    this.onChanges(changes);
  }
}
