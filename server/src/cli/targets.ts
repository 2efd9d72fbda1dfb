// From the paths on a command line to files in their projects.
import { type Document, globFor, isInside, isOverlooked, type Project, relativeTo, Surroundings } from "#core";
import { absolute, FileError, isFolder, readDocument, readText, statOf, unlessBroken } from "../workspace/files";
import { isExcluded, isSelected, Projects } from "../workspace/projects";
import { complain, complainOf, progress, shownPath } from "./terminal";

export interface Target {
  /** As the user would write it. */
  readonly name: string;
  readonly project: Project;
  document: Document;
}

export const surroundingsOf = ({ document, project }: Target): Surroundings => new Surroundings(document, project);

export class Targets {
  /** Whether some file could not be read. Each has been named on standard error. */
  incomplete = false;
  private readonly found = new Map<string, Target>();
  private readonly unreadable = new Map<string, FileError>();
  private readonly complained = new Set<string>();
  private readonly projects: Projects;
  private readonly paths: string[];
  private reads = 0;

  constructor(operands: readonly string[]) {
    this.paths = (operands.length > 0 ? operands : ["."]).map(absolute);
    const here = absolute(".");
    // A folder that is named elsewhere is a project by itself.
    const elsewhere = this.paths.filter((path) => !isInside(here, path) && isFolder(path));
    this.projects = new Projects([here, ...elsewhere], { read: (path) => this.read(path), keepsTree: () => true });
  }

  private read(path: string): Document | undefined {
    progress("Read", this.reads++);
    return this.unreadable.has(path) ? undefined : this.attempt(() => readDocument(path));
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

  /** The files that the paths name or hold. With `pointOut`, tools that are skipped for their names are mentioned. */
  all({ pointOut = false } = {}): Target[] {
    for (const path of this.paths) {
      const stats = this.attempt(() => statOf(path));
      if (!stats) this.complainOf(path);
      else if (!stats.isDirectory()) this.add(path);
      else {
        for (const file of this.projects.filesUnder(path, (error) => this.complainOf(error.path, error))) {
          const project = this.projects.of(file);
          if (isSelected(project, file)) this.add(file, project);
          else if (pointOut && !isExcluded(project, file) && !this.paths.includes(file)) pointOutIfTool(project, file);
        }
      }
    }
    return [...this.found.values()];
  }

  add(path: string, project = this.projects.of(path)): Target | undefined {
    const member = this.projects.memberPath(project, path);
    const document = project.document(member) ?? this.read(member);
    this.complainOf(project.settingsPath);
    if (!document) return void this.complainOf(member);
    if (!project.has(member) && !isExcluded(project, member)) project.set(document);
    if (!this.found.has(member)) this.found.set(member, { name: shownPath(path), project, document });
    return this.found.get(member);
  }
}

function pointOutIfTool({ folder, settingsPath }: Project, path: string): void {
  if (!isOverlooked(unlessBroken(() => readText(path)) ?? "")) return;
  const line = `"include": [${JSON.stringify(globFor(relativeTo(folder, path)))}]`;
  complain(
    `${shownPath(path)} looks like a tool, and was skipped for its name. To check it, add ${line} to ${shownPath(settingsPath)}.`,
  );
}
