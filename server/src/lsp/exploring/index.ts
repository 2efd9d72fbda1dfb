// Explores the workspace's projects in the background: once they have been read, and again after each save.
import { entry } from "#core";
import { ignoringErrors, readText } from "../../host/files/files";
import type { ProjectOnDisk } from "../../host/files/project-on-disk";
import type { Session } from "../session";
import { ExploredProject } from "./explored-project";
import { ExploringThread } from "./thread";

/** Unless a file is saved, the first search waits this long, so that the editor's start has the processor to itself. */
const AFTER_START_MS = 1500;
/** Later ones wait for the rest of a burst, as from "Save All" or `git pull`. */
const AFTER_CHANGE_MS = 120;

export class Exploring {
  private readonly projects = new Map<ProjectOnDisk, ExploredProject>();
  private readonly thread = new ExploringThread();
  /** Every change starts this timer again. While nothing changes, nothing runs. */
  private timer = setTimeout(() => this.lookSoon(), AFTER_START_MS);
  private isOn: boolean;

  constructor(private readonly session: Session) {
    this.isOn = session.options.explore !== false;
    session.connection.onDidChangeConfiguration(({ settings }) => this.turn(settings?.tooldef?.explore));
    session.workspace.listeners.push({
      changed: (home, path) => {
        this.projects.get(home)?.changed(path);
        this.timer.refresh();
      },
      saved: () => this.lookSoon(),
      searched: () => this.timer.refresh(),
      stale: () => this.timer.refresh(),
    });
  }

  private lookSoon(): void {
    clearTimeout(this.timer);
    this.timer = setTimeout(() => this.look(), AFTER_CHANGE_MS);
  }

  private turn(isOn: unknown): void {
    if (typeof isOn !== "boolean") return;
    this.isOn = isOn;
    this.timer.refresh();
  }

  /** An editor that reloads a file, or closes one unsaved, sends no news of a save. So the disk is asked. */
  private isSaved({ project }: ProjectOnDisk, path: string): boolean {
    return [path, ...project.sourcesOf(path).map((source) => source.path)].every((each) => {
      const open = this.session.workspace.textAt(each);
      return !open || open.getText() === ignoringErrors(() => readText(each));
    });
  }

  private look(): void {
    const { session } = this;
    session.guarded("exploring", () => {
      session.workspace.settle();
      const homes = this.isOn ? session.workspace.listing.projects : new Set<ProjectOnDisk>();
      for (const home of this.projects.keys()) if (!homes.has(home)) this.drop(home);
      if (!this.isOn) this.thread.stop();
      for (const home of homes) {
        if (home.unread.size > 0) this.timer.refresh();
        else this.exploreIfSaved(home);
      }
    });
  }

  private drop(home: ProjectOnDisk): void {
    this.projects.get(home)?.clear();
    this.projects.delete(home);
    this.thread.forget(home.folder);
  }

  private exploreIfSaved(home: ProjectOnDisk): void {
    const explored = entry(this.projects, home, () => new ExploredProject(home));
    if (!explored.unexplored.some((path) => this.isSaved(home, path))) return;
    void explored.explore(async (texts) => {
      const { findings, error } = await this.thread.explore(texts);
      if (error) this.session.connection.console.error(`exploring ${home.folder} failed: ${error}`);
      return findings;
    });
  }
}
