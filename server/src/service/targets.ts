// From the paths that a job is given to files in their projects.
import { type Document, folderOf, fullText, isInside, isSourceName, kindOf, type Project } from "#core";
import {
  attempt,
  documentOf,
  FileError,
  ignoringErrors,
  isFile,
  isFolder,
  readText,
  statOf,
} from "../host/files/files";
import { Ignored } from "../host/files/ignored";
import type { ProjectOnDisk } from "../host/files/project-on-disk";
import { Projects } from "../host/files/projects";
import { isExcluded, isSelected } from "../host/files/selection";
import { asOnDisk, speller } from "../host/files/spelling";
import type { Job } from "./job";
import { Target } from "./target";

/** A file or folder that was asked for and could not be read. */
export interface Unreadable {
  readonly file: string;
  readonly reason: string;
}

export class Targets {
  /** The files and folders that the job was given, as absolute paths. */
  readonly paths: ReadonlySet<string>;
  /** Whether `all` has passed over a file because the settings exclude it. */
  hasExcluded = false;
  private readonly folders: readonly string[];
  private readonly found = new Map<string, Target>();
  private readonly failures = new Map<string, FileError>();
  private readonly projects: Projects;
  private reads = 0;

  /** With `onlyChecks`, the job wants only findings, so a file's tree is dropped once the file has proved clean. */
  constructor(
    private readonly job: Job,
    operands: readonly string[],
    private readonly onlyChecks = false,
  ) {
    const spell = speller();
    this.paths = new Set((operands.length > 0 ? operands : ["."]).map((operand) => spell(job.absolute(operand))));
    this.folders = [...this.paths].filter(isFolder);
    const here = spell(job.absolute("."));
    const ignored = new Ignored(here);
    // A folder that is named elsewhere, or that git ignores, is a project by itself.
    const apart = this.folders.filter((folder) => !isInside(here, folder) || ignored.covers(folder, true));
    this.projects = new Projects([here, ...apart], { loaded: (home, document) => this.loaded(home, document) });
  }

  /** What was asked for and could not be read. The caller has had a note on each. */
  get unreadable(): Unreadable[] {
    return [...this.failures.values()].map(({ path, message }) => ({
      file: this.job.shownPath(path),
      reason: message,
    }));
  }

  get incomplete(): boolean {
    return this.failures.size > 0;
  }

  /**
   * Checks each file as it is read, so that a clean file's tree can be dropped at once. Keeping many trees costs more
   * than parsing again.
   */
  private loaded({ project, checks }: ProjectOnDisk, { path, kind, syntax }: Document): void {
    this.job.secrets.addText(fullText(syntax));
    this.job.progress("Read", this.reads++);
    if (kind === "settings") return;
    // Scenarios are read before their tools, so they cannot be checked yet.
    const isClean = () => kind === "scenarios" || checks.findingsOf(path).length === 0;
    if (!this.covers(path) || (this.onlyChecks && isClean())) project.dropTree(path);
  }

  private covers(path: string): boolean {
    return this.paths.has(path) || this.folders.some((folder) => isInside(folder, path));
  }

  private fail(error: FileError): undefined {
    if (!this.failures.has(error.path)) this.job.noteFailure(error);
    this.failures.set(error.path, error);
  }

  /** The project that governs a folder, with all its files read. */
  projectAt(folder: string): Project {
    const home = this.projects.at(asOnDisk(folder));
    home.loadAll();
    return home.project;
  }

  /** The folders of the projects that the paths are in or hold, outer ones first. No file but the settings is read. */
  projectFolders(): string[] {
    const within = (folder: string): string[] => {
      const home = this.projects.at(folder);
      return [home.folder, ...home.found.nested.filter((each) => isInside(folder, each)).flatMap(within)];
    };
    const foldersOf = (path: string) =>
      isFolder(path) ? within(path) : isFile(path) ? this.projects.of(path).folder : [];
    return [...new Set([...this.paths].flatMap(foldersOf))];
  }

  /** The JSON files under a folder, whichever projects they are in. */
  private filesUnder(folder: string): string[] {
    const home = this.projects.at(folder);
    const found = folder === home.folder ? home.found : home.crawl(folder);
    const missing = home.missingFolders(found);
    for (const error of new Set([...missing, ...found.failures])) {
      if (missing.includes(error) || this.paths.has(error.path)) this.fail(error);
      else this.job.note(`${this.job.shownPath(error.path)} was not searched: ${error.message}.`);
    }
    return [...found.files, ...found.nested.flatMap((nested) => this.filesUnder(nested))];
  }

  /**
   * The files that the paths name or hold. `onSkipped` is called for each JSON file that is left out only because of
   * its name.
   */
  all(onSkipped?: (project: Project, path: string) => void): Target[] {
    for (const path of this.paths) {
      const stats = attempt(() => statOf(path));
      if (stats instanceof FileError) this.fail(stats);
      else if (!stats.isDirectory() && isSourceName(path)) this.takeUsersOf(path);
      else if (!stats.isDirectory()) this.take(path);
      else {
        for (const file of this.filesUnder(path).sort()) {
          const home = this.projects.of(file);
          if (home.lists(file) || isSelected(home.project, file)) this.take(file, home);
          else if (isExcluded(home.project, file)) this.hasExcluded ||= kindOf(file) !== "other";
          else if (!this.paths.has(file)) onSkipped?.(home.project, file);
        }
      }
    }
    return [...this.found.values()];
  }

  /** A file of code or a prompt stands for the tools and agents that use it. */
  private takeUsersOf(path: string): void {
    const project = this.projectAt(folderOf(path));
    const users = project.usersOf(path);
    // A tool's JSON is taken whatever the file is called.
    if (users.length === 0 && /^\s*(?:\{|\[\s*\{)/.test(ignoringErrors(() => readText(path)) ?? "")) this.take(path);
    else if (users.length === 0)
      this.job.note(`${this.job.shownPath(path)} was skipped: no tool or agent names it with $file.`);
    for (const user of users) this.take(user);
  }

  /** Adds one file, by its absolute path. Undefined if the file cannot be read, in which case the caller has had a note. */
  add(path: string): Target | undefined {
    return this.take(asOnDisk(path));
  }

  /** The `tooldef.json` of each target's project. A mistake there affects every file of the project. */
  settingsOf(targets: readonly Target[]): Target[] {
    const projects = [...new Set(targets.map(({ project }) => project))];
    return projects.flatMap((project) => (project.has(project.settingsPath) && this.add(project.settingsPath)) || []);
  }

  /** The paths of a tool's scenario files, whether they can be read or not. */
  scenarioPathsOf({ path, project }: Target): string[] {
    return project.scenarioPathsOf(path).filter((each) => isFile(each) || project.unreadable.has(each));
  }

  private take(named: string, home = this.projects.of(named)): Target | undefined {
    const { project } = home;
    const path = home.memberPath(named);
    if (this.found.has(path)) return this.found.get(path);
    home.loadAll();
    if (!home.lists(path) && this.joins(home, path)) {
      home.loadPartners(path);
      home.load(path);
    }
    // Another file that cannot be read is a failure only if the job asks for that file. Unreadable settings always are.
    for (const each of [project.settingsPath, path]) {
      const reason = project.has(each) ? undefined : project.unreadable.get(each);
      if (reason !== undefined) this.fail(new FileError(each, reason));
    }
    if (this.failures.has(path)) return undefined;
    const outsider = project.has(path) ? undefined : attempt(() => documentOf(project, path, readText(path)));
    if (outsider instanceof FileError) return this.fail(outsider);
    if (outsider) this.job.secrets.addText(fullText(outsider.syntax));
    const target = new Target(named, this.job.shownPath(named), path, home, outsider);
    this.found.set(path, target);
    return target;
  }

  /**
   * Whether a named file that the search skipped joins its project. An ignored copy, as from a build, must not count as
   * a second tool.
   */
  private joins({ project, ignored }: ProjectOnDisk, path: string): boolean {
    const isCopy = this.onlyChecks && this.paths.has(path) && kindOf(path) !== "scenarios" && ignored.covers(path);
    return !isCopy && !isExcluded(project, path);
  }
}

/**
 * The target of a job that works on one file. Undefined if the file cannot be read, in which case the caller has had a
 * note.
 */
export function oneTarget(job: Job, path: string): Target | undefined {
  const targets = new Targets(job, [path]);
  const target = targets.add(job.absolute(path));
  return targets.incomplete ? undefined : target;
}
