// From the paths on a command line to files in their projects.
import { type Document, isInside, type Project } from "#core";
import { absolute, FileError, isFolder, readDocument, statOf } from "../workspace/files";
import { isExcluded, isSelected, Projects } from "../workspace/projects";
import { Checks } from "./checks";
import { Target } from "./target";
import { complainOf, progress } from "./terminal";

export class Targets {
  /** Whether some file could not be read. Each has been named on standard error. */
  incomplete = false;
  /** What the command line names. */
  readonly paths: ReadonlySet<string>;
  private readonly folders: readonly string[];
  private readonly found = new Map<string, Target>();
  private readonly unreadable = new Map<string, FileError>();
  private readonly complained = new Set<string>();
  private readonly checks = new Checks();
  private readonly projects: Projects;
  private reads = 0;

  /** `onlyChecks` says that nothing more is wanted of a file than its findings. */
  constructor(
    operands: readonly string[],
    private readonly onlyChecks = false,
  ) {
    this.paths = new Set((operands.length > 0 ? operands : ["."]).map(absolute));
    this.folders = [...this.paths].filter(isFolder);
    const here = absolute(".");
    // A folder that is named elsewhere is a project by itself.
    const elsewhere = this.folders.filter((folder) => !isInside(here, folder));
    this.projects = new Projects([here, ...elsewhere], {
      read: (path) => this.read(path),
      loaded: (project, document, topics) => this.loaded(project, document, topics),
    });
  }

  private read(path: string): Document | undefined {
    progress("Read", this.reads++);
    return this.unreadable.has(path) ? undefined : this.attempt(() => readDocument(path));
  }

  private loaded(project: Project, document: Document, topics: readonly string[]): void {
    const { path, kind } = document;
    this.checks.changed(topics);
    if (kind === "settings") return;
    const isDone =
      !this.covers(path) || (this.onlyChecks && this.checks.findingsOf(project, path, () => document).length === 0);
    if (isDone) project.dropTree(path);
  }

  private covers(path: string): boolean {
    return this.paths.has(path) || this.folders.some((folder) => isInside(folder, path));
  }

  private attempt<T>(work: () => T): T | undefined {
    try {
      return work();
    } catch (error) {
      if (!(error instanceof FileError)) throw error;
      this.unreadable.set(error.path, error);
      return undefined;
    }
  }

  /** A neighbour that cannot be read matters only once it is asked for. */
  private complainOf(path: string, error = this.unreadable.get(path)): void {
    if (!error || this.complained.has(path)) return;
    this.complained.add(path);
    this.incomplete = true;
    complainOf(error);
  }

  /** The files that the paths name or hold. `onSkipped` hears of JSON that is left out for its name alone. */
  all(onSkipped?: (project: Project, path: string) => void): Target[] {
    for (const path of this.paths) {
      const stats = this.attempt(() => statOf(path));
      if (!stats) this.complainOf(path);
      else if (!stats.isDirectory()) this.add(path);
      else {
        for (const file of this.projects.filesUnder(path, (error) => this.complainOf(error.path, error))) {
          const project = this.projects.of(file);
          if (isSelected(project, file)) this.add(file, project);
          else if (!isExcluded(project, file) && !this.paths.has(file)) onSkipped?.(project, file);
        }
      }
    }
    return [...this.found.values()];
  }

  add(named: string, project = this.projects.of(named)): Target | undefined {
    const path = this.projects.memberPath(project, named);
    if (this.found.has(path)) return this.found.get(path);
    this.complainOf(project.settingsPath);
    if (!project.has(path) && !isExcluded(project, path)) this.projects.load(project, path);
    const outsider = project.has(path) ? undefined : this.read(path);
    if (!project.has(path) && !outsider) return void this.complainOf(path);
    const target = new Target(named, path, project, this.checks, outsider);
    this.found.set(path, target);
    return target;
  }
}
