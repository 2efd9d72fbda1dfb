import { posix } from "node:path";
import {
  createProject,
  type Document,
  entry,
  groupBy,
  isInside,
  isJson,
  isSkippedFolder,
  kindOf,
  type Project,
  pathIn,
  relativeTo,
  SETTINGS_FILE,
  scenarioPathsOf,
  toolPathsOf,
} from "#core";
import { type Crawl, crawl } from "./crawl";
import { isFile, realPath } from "./files";

/** Where the files of projects come from. */
export interface Source {
  /** Undefined for a file that cannot be read. */
  read(path: string): Document | undefined;
  /** Hears of each file that has joined a project, and of the topics that this changed. */
  loaded(project: Project, document: Document, topics: readonly string[]): void;
}

/** Whether a file is one of ours, by its name or by the settings, and is not excluded. */
export const isSelected = (project: Project, path: string): boolean =>
  (kindOf(path) !== "other" || (isJson(path) && project.settings.includes(path))) && !isExcluded(project, path);

export const isExcluded = ({ settings }: Project, path: string): boolean =>
  kindOf(path) !== "settings" && settings.excludes(path);

export const isInSkippedFolder = (folder: string, path: string): boolean =>
  relativeTo(folder, path).split("/").slice(0, -1).some(isSkippedFolder);

/** In this order, a file mostly finds what it depends on already there. */
const LOADING_ORDER = ["agent", "tool", "other", "scenarios"];

/** Finds the project of a file, and loads it when it is first asked for. */
export class Projects {
  readonly loaded = new Map<string, Project>();
  /** For files outside any project or folder. Nothing around them is searched. */
  private readonly lone = new Map<string, Project>();
  private readonly roots = new Map<string, string | null>();

  constructor(
    /** What a project is where there is no `tooldef.json`. */
    public folders: readonly string[],
    private readonly source: Source,
  ) {}

  private settingsFolder(folder: string): string | null {
    return entry(this.roots, folder, () => {
      if (isFile(pathIn(folder, SETTINGS_FILE))) return folder;
      const parent = posix.dirname(folder);
      return parent === folder || parent === "." ? null : this.settingsFolder(parent);
    });
  }

  private rootOf(folder: string): string | undefined {
    return (
      this.settingsFolder(folder) ??
      this.folders.filter((each) => isInside(each, folder)).sort((a, b) => b.length - a.length)[0]
    );
  }

  at(folder: string): Project {
    const root = this.rootOf(folder);
    if (root === undefined) return entry(this.lone, folder, () => createProject(folder));
    return entry(this.loaded, root, () => {
      const project = createProject(root);
      this.sync(project);
      return project;
    });
  }

  of(path: string): Project {
    const project = this.at(posix.dirname(path));
    if (this.lone.get(project.folder) !== project) return project;
    // A lone file still has its scenarios, and they their tool.
    const partners = kindOf(path) === "scenarios" ? toolPathsOf(path) : scenarioPathsOf(path);
    for (const partner of partners) if (isFile(partner)) this.load(project, partner);
    return project;
  }

  /** The JSON files under a folder, whichever projects they are in, but for those in excluded folders. */
  filesUnder(folder: string, onError?: Crawl["onError"]): string[] {
    return crawl(folder, { skips: (inner) => this.at(posix.dirname(inner)).settings.excludes(inner), onError });
  }

  /** The path by which a project knows a file, which may have been reached through a link. */
  memberPath(project: Project, path: string): string {
    if (project.has(path)) return path;
    const [real, realFolder] = [realPath(path), realPath(project.folder)];
    const direct =
      real && realFolder && isInside(realFolder, real) && pathIn(project.folder, relativeTo(realFolder, real));
    return direct && project.has(direct) ? direct : path;
  }

  /** Reads a file into a project anew. Like `sync`, it returns the topics that changed. */
  load(project: Project, path: string): string[] {
    const document = this.source.read(path);
    if (!document) return project.delete(path);
    const topics = project.set(document);
    this.source.loaded(project, document, topics);
    return topics;
  }

  /** Adds the files that have come, and drops those that have gone, unless they are `held`. */
  sync(project: Project, held: ReadonlySet<string> = new Set()): string[] {
    const { folder, settingsPath } = project;
    const first = !project.has(settingsPath) && isFile(settingsPath) ? this.load(project, settingsPath) : [];
    const skips = (inner: string) => this.rootOf(inner) !== folder || project.settings.excludes(inner);
    const present = new Set(crawl(folder, { skips }).filter((path) => isSelected(project, path)));
    const arrivals = groupBy(
      [...present].filter((path) => !project.has(path)),
      kindOf,
    );
    return [
      ...first,
      ...project
        .paths()
        .filter((path) => !present.has(path) && !held.has(path))
        .flatMap((path) => project.delete(path)),
      ...LOADING_ORDER.flatMap((kind) => arrivals.get(kind) ?? []).flatMap((path) => this.load(project, path)),
    ];
  }

  /** Forgets where projects begin, and drops those that no longer do. */
  reconsider(): void {
    this.roots.clear();
    for (const folder of this.loaded.keys()) if (this.rootOf(folder) !== folder) this.loaded.delete(folder);
  }

  /** Lets go of the lone files that are no longer in use. */
  keepLone(inUse: ReadonlySet<Project>): void {
    for (const [folder, project] of this.lone) if (!inUse.has(project)) this.lone.delete(folder);
  }
}
