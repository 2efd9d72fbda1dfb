import { posix } from "node:path";
import {
  baseName,
  Checks,
  check,
  createProject,
  type Document,
  folded,
  groupBy,
  isInside,
  kindOf,
  type Project,
  pathIn,
  relativeTo,
  SETTINGS_FILE,
  scenarioPathsOf,
  toolPathsOf,
} from "#core";
import { crawl, type Found, nothingFound } from "./crawl";
import { attempt, documentOf, FileError, ignoringErrors, isFile, listFolder, readText, realPath } from "./files";
import { Ignored } from "./ignored";
import { isExcluded, isInSkippedFolder, isSelected } from "./selection";
import { namesIn, readSource } from "./sources";
import { asOnDisk, IGNORES_CASE } from "./spelling";

/** What the language server or a job tells its projects, and wants to hear from them. */
export interface ProjectUser {
  /** The editor's version of a file, which is used instead of the disk's. */
  opened?(path: string): Document | undefined;
  /** The text of a file of code or a prompt that an editor has open. */
  openedSource?(path: string): string | undefined;
  /** Called for each new project, before any file is in it. */
  created?(home: ProjectOnDisk): void;
  /** Called for each file that has been read from the disk into a project. */
  loaded(home: ProjectOnDisk, document: Document): void;
}

export interface Search extends Found {
  /** The folders that are projects of their own, and were not entered. */
  readonly nested: readonly string[];
}

/** Files are read in this order, so that most are read after the files that they depend on. */
const LOADING_ORDER = ["settings", "agent", "task", "scenarios", "tool", "other"] as const;

/** A project with its checks, tied to a folder. `search` finds the files, and `load` reads them. */
export class ProjectOnDisk {
  readonly project: Project;
  readonly checks: Checks;
  /** The files that have yet to be read, or read again. */
  readonly unread = new Set<string>();
  found: Search = { ...nothingFound(), nested: [] };
  private selected = new Set<string>();
  private ignoredFiles: Ignored | undefined;
  /** `Settings.selection` at the last search. Undefined if the disk has changed since. */
  private searchedFor: string | undefined;

  constructor(
    readonly folder: string,
    private readonly host: ProjectUser,
    /**
     * Says whether a folder belongs to this project. Without this function, the project is never searched, and has only
     * the files that it is given.
     */
    private readonly owns?: (folder: string) => boolean,
  ) {
    const settingsName = baseName(asOnDisk(pathIn(folder, SETTINGS_FILE)));
    this.project = createProject(folder, {
      ignoresCase: IGNORES_CASE,
      settingsName,
      readSource: (path) => readSource(folder, path, host.openedSource),
      listFolder: namesIn,
    });
    this.checks = new Checks(this.project, check);
    host.created?.(this);
  }

  get isLone(): boolean {
    return !this.owns;
  }

  get ignored(): Ignored {
    this.ignoredFiles ??= new Ignored(this.folder, (path) => this.project.settings.asksFor(path));
    return this.ignoredFiles;
  }

  /** Whether a path is excluded, ignored by git, or in a folder that is never searched. */
  leavesOut(path: string, isFolder = false): boolean {
    if (path === this.project.settingsPath) return false;
    return (
      isExcluded(this.project, path) || isInSkippedFolder(this.folder, path) || this.ignored.covers(path, isFolder)
    );
  }

  crawl(folder: string): Search {
    const nested: string[] = [];
    const found = crawl(folder, (path, isFolder) => {
      if (!isFolder) return path !== this.project.settingsPath && this.ignored.has(path, false);
      if (this.project.settings.excludes(path) || this.ignored.has(path, true)) return true;
      if (!this.owns?.(path)) nested.push(path);
      return nested.at(-1) === path;
    });
    return { ...found, nested };
  }

  /**
   * The unreadable folders in which the settings expect files. Other unreadable folders may have nothing to do with the
   * project.
   */
  missingFolders({ failures, deadEnds }: Found): FileError[] {
    const isOurs = ({ path }: FileError) => path === this.folder || this.project.settings.expectsFilesIn(path);
    return [...failures, ...deadEnds].filter(isOurs);
  }

  get needsSearch(): boolean {
    return !this.isLone && this.searchedFor !== this.project.settings.selection;
  }

  /** Marks the project to be searched again, since files may have come or gone. */
  outdate(): void {
    this.searchedFor = undefined;
    this.ignoredFiles = undefined;
  }

  /** Reads the settings, notes the files that have come, and drops those that have gone unless they are open. */
  search(): void {
    const { project } = this;
    this.load(project.settingsPath);
    this.outdate();
    this.searchedFor = project.settings.selection;
    this.found = this.crawl(this.folder);
    this.selected = new Set(this.found.files.filter((path) => isSelected(project, path)));

    const missing = new Map(this.missingFolders(this.found).map(({ path, message }) => [path, message]));
    for (const path of [...project.paths(), ...project.unreadable.keys(), ...this.unread]) {
      if (this.selected.has(path) || missing.has(path) || this.host.opened?.(path)) continue;
      this.unread.delete(path);
      if (path !== project.settingsPath) project.delete(path);
    }
    for (const [path, reason] of missing) project.setUnreadable(path, reason);
    const arrivals = groupBy(
      [...this.selected].filter((path) => !project.has(path)),
      kindOf,
    );
    for (const path of LOADING_ORDER.flatMap((kind) => arrivals.get(kind) ?? [])) this.unread.add(path);
  }

  /** Whether the last search found a file of the project at a path. */
  lists(path: string): boolean {
    return this.selected.has(path);
  }

  /** The path by which the project knows a file, which may have been reached through a link. */
  memberPath(path: string): string {
    const real = this.lists(path) ? undefined : realPath(path);
    const realFolder = real && realPath(this.folder);
    if (!real || !realFolder) return path;
    const direct = isInside(realFolder, real) ? pathIn(this.folder, relativeTo(realFolder, real)) : real;
    if (this.lists(direct)) return direct;
    const [link] = [...this.found.targets].find(([each, target]) => target === direct && this.lists(each)) ?? [];
    return link ?? path;
  }

  /** Reads a file into the project again. If its text and its sources are unchanged, no cached result is lost. */
  load(path: string): void {
    const { project } = this;
    this.unread.delete(path);
    const opened = this.host.opened?.(path);
    const text = opened ? opened.syntax.text : attempt(() => this.read(path));
    if (text instanceof FileError) {
      if (text.isMissing) project.delete(path);
      else project.setUnreadable(path, text.message);
    } else if (!project.has(path) || project.text(path) !== text || project.isOutdated(project.sourcesOf(path))) {
      const document = opened ?? documentOf(project, path, text);
      project.set(document);
      if (!opened) this.host.loaded(this, document);
    }
  }

  private read(path: string): string | undefined {
    if (path !== this.project.settingsPath && kindOf(path) === "settings" && baseName(path) !== SETTINGS_FILE)
      throw new FileError(path, `this system finds settings only by the exact name ${SETTINGS_FILE}. Rename it`);
    return readText(path);
  }

  loadAll(): void {
    for (const path of this.unread) this.load(path);
  }

  /**
   * Reads a tool's scenario file, or a scenario file's tool. `candidates` are the paths to look among: by default, the
   * files in the same folder.
   */
  loadPartners(path: string, candidates: Iterable<string> = this.filesBeside(path)): void {
    const partners = new Set((kindOf(path) === "scenarios" ? toolPathsOf(path) : scenarioPathsOf(path)).map(folded));
    for (const each of candidates) if (partners.has(folded(each))) this.load(each);
  }

  private filesBeside(path: string): string[] {
    const folder = posix.dirname(path);
    return (ignoringErrors(() => listFolder(folder)) ?? []).map(({ name }) => pathIn(folder, name));
  }

  /** Every file that the project has read, or that the last search found. */
  knownFiles(): string[] {
    return [...new Set([...this.project.paths(), ...this.selected])];
  }

  /** Marks a file to be read again. The settings are read at once, since they say what else to read. */
  reread(path: string): void {
    if (path === this.project.settingsPath) this.load(path);
    else this.unread.add(path);
  }

  /** Called when an editor closes a file. The file stays in the project only if it is also on disk. */
  release(path: string): void {
    const isHeld = this.host.opened?.(path) !== undefined;
    if (isHeld || this.lists(path) || (this.isLone && isSelected(this.project, path))) this.load(path);
    else {
      this.unread.delete(path);
      this.project.delete(path);
      // The file may have been saved for the first time since the last search.
      if (isSelected(this.project, path) && isFile(path)) this.outdate();
    }
    if (!isHeld) this.project.dropTree(path);
  }
}
