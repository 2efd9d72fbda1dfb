import { posix } from "node:path";
import { entry, isInside, pathIn, SETTINGS_FILE } from "#core";
import { isFile } from "./files";
import { ProjectOnDisk, type ProjectUser } from "./project-on-disk";

/** Finds the project of a file. A project's folder is searched when the project is first asked for. */
export class Projects {
  private readonly rooted = new Map<string, ProjectOnDisk>();
  /** The projects of files that are outside any `tooldef.json` and any of `folders`. Their folders are not searched. */
  private readonly lone = new Map<string, ProjectOnDisk>();
  private readonly roots = new Map<string, string | null>();

  constructor(
    /** Where there is no `tooldef.json`, each of these folders is a project. */
    public folders: readonly string[],
    private readonly host: ProjectUser,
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

  get all(): ProjectOnDisk[] {
    return [...this.rooted.values(), ...this.lone.values()];
  }

  /** `folders`, and the projects nested in them that no outer project excludes or ignores. */
  private projectFolders(): string[] {
    const folders = new Set(this.folders);
    for (const folder of folders)
      for (const nested of this.knownAt(folder)?.found.nested ?? [])
        if (this.folders.some((each) => isInside(each, nested))) folders.add(nested);
    return [...folders];
  }

  /** The projects of `folders` and those nested in them, as far as they have been searched. */
  get inFolders(): ProjectOnDisk[] {
    return this.projectFolders().flatMap((folder) => this.knownAt(folder) ?? []);
  }

  /** Searches one more project in `folders`. False if all have been searched. */
  searchNext(): boolean {
    const folder = this.projectFolders().find((each) => !this.knownAt(each));
    if (folder !== undefined) this.at(folder);
    return folder !== undefined;
  }

  /** The projects in which a tool or an agent uses a file of code or a prompt, as far as they have been read. */
  using(sourcePath: string): ProjectOnDisk[] {
    return this.all.filter(({ project }) => project.usersOf(sourcePath).length > 0);
  }

  /** The project that a folder belongs to, if that project has been created. */
  knownAt(folder: string): ProjectOnDisk | undefined {
    const root = this.rootOf(folder);
    return root === undefined ? this.lone.get(folder) : this.rooted.get(root);
  }

  at(folder: string): ProjectOnDisk {
    const root = this.rootOf(folder);
    if (root === undefined) return entry(this.lone, folder, () => new ProjectOnDisk(folder, this.host));
    return entry(this.rooted, root, () => {
      const home = new ProjectOnDisk(root, this.host, (inner) => this.rootOf(inner) === root);
      home.search();
      return home;
    });
  }

  of(path: string): ProjectOnDisk {
    const home = this.at(posix.dirname(path));
    // A file outside any project still needs its scenarios, and scenarios need their tool.
    if (home.isLone) home.loadPartners(path);
    return home;
  }

  /** Finds the projects' folders again, drops the projects that no longer exist, and marks the others to be searched. */
  reconsider(): void {
    this.roots.clear();
    this.keepOnly(({ folder, isLone }) => this.rootOf(folder) === (isLone ? undefined : folder));
    for (const home of this.all) home.outdate();
  }

  keepOnly(isWanted: (home: ProjectOnDisk) => boolean): void {
    for (const homes of [this.rooted, this.lone])
      for (const [folder, home] of homes) if (!isWanted(home)) homes.delete(folder);
  }
}
