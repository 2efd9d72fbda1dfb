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
import { attempt, documentOf, FileError, isFile, listFolder, readText, realPath, unlessBroken } from "./files";
import { Ignored } from "./ignored";
import { isExcluded, isInSkippedFolder, isSelected } from "./selection";
import { namesIn, readSource } from "./sources";
import { asOnDisk, IGNORES_CASE } from "./spelling";

/** Whoever has projects loaded: the language server, or a command. */
export interface ProjectUser {
  /** A file that an editor has open, whose text counts and not the disk's. */
  opened?(path: string): Document | undefined;
  /** The text of a file of code or a prompt that an editor has open. */
  openedSource?(path: string): string | undefined;
  /** Hears of a project before anything is in it. */
  created?(home: ProjectOnDisk): void;
  /** Hears of each file that has been read from the disk into a project. */
  loaded(home: ProjectOnDisk, document: Document): void;
}

export interface Search extends Found {
  /** The folders that are projects of their own, and were not entered. */
  readonly nested: readonly string[];
}

/** In this order, a file mostly finds what it depends on already there. */
const LOADING_ORDER = ["settings", "agent", "task", "scenarios", "tool", "other"];

/** A project, with its checks and what the disk has for it. Its files are found first, and read when it is told to. */
export class ProjectOnDisk {
  readonly project: Project;
  readonly checks: Checks;
  /** The files that have yet to be read, or read again. */
  readonly unread = new Set<string>();
  found: Search = { ...nothingFound(), nested: [] };
  private selected = new Set<string>();
  private ignoredFiles: Ignored | undefined;
  /** The selection of the settings at the last search. Undefined if the disk has changed since. */
  private searchedFor: string | undefined;

  constructor(
    readonly folder: string,
    private readonly host: ProjectUser,
    /** Whether a folder belongs to this project. A project without it has only the files that it is given. */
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

  /** Whether a search passes a path by, whatever it is called. */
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

  /** Folders that could not be read, and that the settings expect files in. Any other may well be someone else's. */
  missingFolders({ failures, deadEnds }: Found): FileError[] {
    const isOurs = ({ path }: FileError) => path === this.folder || this.project.settings.expectsFilesIn(path);
    return [...failures, ...deadEnds].filter(isOurs);
  }

  get needsSearch(): boolean {
    return !this.isLone && this.searchedFor !== this.project.settings.selection;
  }

  /** Says that files may have come or gone. */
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

  /** Reads a file into the project anew. One whose text and sources are the same outdates nothing. */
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

  /** Reads the scenarios of a tool, or the tool of some scenarios: from `candidates`, or else where no search looks. */
  loadPartners(path: string, candidates: Iterable<string> = this.filesBeside(path)): void {
    const partners = new Set((kindOf(path) === "scenarios" ? toolPathsOf(path) : scenarioPathsOf(path)).map(folded));
    for (const each of candidates) if (partners.has(folded(each))) this.load(each);
  }

  private filesBeside(path: string): string[] {
    const folder = posix.dirname(path);
    return (unlessBroken(() => listFolder(folder)) ?? []).map(({ name }) => pathIn(folder, name));
  }

  /** Every file that it has, or has found. */
  knownFiles(): string[] {
    return [...new Set([...this.project.paths(), ...this.selected])];
  }

  /** Says that a file may have changed. The settings are read at once, since they say what else to read. */
  reread(path: string): void {
    if (path === this.project.settingsPath) this.load(path);
    else this.unread.add(path);
  }

  /** An editor has let go of a file, which stays only if the disk has it for this project. */
  release(path: string): void {
    const isHeld = this.host.opened?.(path) !== undefined;
    if (isHeld || this.lists(path) || (this.isLone && isSelected(this.project, path))) this.load(path);
    else {
      this.unread.delete(path);
      this.project.delete(path);
      // It may have been saved since the last search.
      if (isSelected(this.project, path) && isFile(path)) this.outdate();
    }
    if (!isHeld) this.project.dropTree(path);
  }
}
