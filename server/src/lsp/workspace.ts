// The editor's open files, laid over the projects on disk.
import type { TextDocument } from "vscode-languageserver-textdocument";
import { FileInProject, folderOf, isSourceName, type Project, type Source, type SourceUse, usesOfSource } from "#core";
import { isFile } from "../host/files/files";
import type { ProjectOnDisk } from "../host/files/project-on-disk";
import { Projects } from "../host/files/projects";
import { applyDiskChanges } from "./state/disk-changes";
import { Listing } from "./state/listing";
import { OpenFile } from "./state/open-file";
import { type OpenSource, OpenSources } from "./state/open-sources";
import { pathOfUri } from "./uris";

export interface WorkspaceListener {
  /** A file of a project has come, gone or got another text, in the editor or on disk. */
  changed(home: ProjectOnDisk, path: string): void;
  /** A file's findings may have changed because of something other than an edit of that file. */
  stale(path: string): void;
  /** Projects, or the folders that they are in, may have come or gone. */
  searched(): void;
  /** The editor has saved a file. */
  saved(): void;
}

export class Workspace {
  readonly open = new Map<string, OpenFile>();
  readonly sources = new OpenSources();
  readonly listeners: Partial<WorkspaceListener>[] = [];
  readonly projects: Projects;
  readonly listing: Listing;
  private readonly edited = new Set<OpenFile>();
  /** The paths of the sources whose text in the editor has changed. */
  private readonly editedSources = new Set<string>();
  private readonly diskChanges = new Map<string, boolean>();
  /** Set when the open files may belong to other projects than before. */
  private mustPlace = false;

  constructor(folders: readonly string[]) {
    this.projects = new Projects(folders, {
      opened: (path) => this.openAt(path)?.document,
      openedSource: (path) => this.sourceText(path)?.getText(),
      created: (home) => {
        const { project, checks } = home;
        project.onChange((path) => {
          for (const listener of this.listeners) listener.changed?.(home, path);
          if (!this.openAt(path)) this.tellStale(path);
        });
        checks.onStale = (file) => this.tellStale(typeof file === "string" ? file : file.path);
        this.tellSearched();
      },
      loaded: ({ project }, { path, syntax }) => {
        // The user of a source that is being typed in is about to be checked.
        if (!syntax.sources?.some((source) => this.sources.at(source.path))) project.dropTree(path);
      },
    });
    this.listing = new Listing(this.projects);
  }

  private tellStale(path: string): void {
    for (const listener of this.listeners) listener.stale?.(path);
  }

  private tellSearched(): void {
    this.listing.outdate();
    for (const listener of this.listeners) listener.searched?.();
  }

  /** The open file whose text the project uses for a path. */
  openAt(path: string): OpenFile | undefined {
    for (const file of this.open.values()) if (file.isMember && file.path === path) return file;
    return undefined;
  }

  /** The editor's text for a path, if it has one. */
  textAt(path: string): TextDocument | undefined {
    return this.openAt(path)?.text ?? this.sourceText(path);
  }

  /** VS Code keeps a document open after its file has been moved or deleted. Its text then counts for nothing. */
  private sourceText(path: string): TextDocument | undefined {
    const text = this.sources.at(path)?.text;
    return text && isFile(path) ? text : undefined;
  }

  isOpen(text: TextDocument): boolean {
    return (this.open.get(text.uri) ?? this.sources.get(text.uri))?.text === text;
  }

  private homeOf(path: string): ProjectOnDisk {
    // An untitled file has a name, and no folder.
    if (path.includes("/")) return this.projects.of(path);
    const [first] = this.projects.folders;
    return this.projects.at(first ?? path);
  }

  opened(text: TextDocument): void {
    this.closed(text.uri);
    const path = pathOfUri(text.uri);
    if (text.uri.startsWith("file:") && isSourceName(path)) this.changedSource(this.sources.open(text, path));
    else {
      this.open.set(text.uri, new OpenFile(text, path, this.homeOf(path)));
      this.mustPlace = true;
    }
  }

  changed(file: OpenFile): void {
    this.edited.add(file);
  }

  changedSource({ paths }: OpenSource): void {
    for (const path of paths) this.editedSources.add(path);
  }

  closed(uri: string): void {
    const source = this.sources.get(uri);
    if (source) this.changedSource(source);
    this.sources.close(uri);
    this.settle();
    const file = this.open.get(uri);
    if (!file) return;
    this.open.delete(uri);
    file.leave();
    this.tellStale(file.path);
    this.dropUnused();
  }

  /** `cameOrWent` says that the file was created or deleted, and not only changed. */
  diskChanged(path: string, cameOrWent: boolean): void {
    if (isSourceName(path) && !cameOrWent && this.projects.using(path).length === 0) return;
    if (!this.diskChanges.get(path)) this.diskChanges.set(path, cameOrWent);
  }

  setFolders(change: (folders: readonly string[]) => string[]): void {
    this.projects.folders = change(this.projects.folders);
    this.listing.outdate();
    this.projects.reconsider();
    this.mustPlace = true;
    this.settle();
  }

  /** Lets go of the projects that the workspace does not reach, and that have no open file. */
  private dropUnused(): void {
    const wanted = new Set([
      ...this.projects.inFolders,
      ...[...this.open.values()].map(({ home }) => home),
      ...this.sources.all.map(({ paths }) => this.projects.knownAt(folderOf(paths[0]))),
    ]);
    this.projects.keepOnly((home) => wanted.has(home));
    this.tellSearched();
  }

  setTabs(uris: readonly string[]): void {
    this.listing.setTabs(uris);
    this.tellSearched();
  }

  /**
   * Applies all pending changes. This is put off until an answer is needed, so that a burst of changes costs one
   * analysis.
   */
  settle(): void {
    for (const file of this.edited) {
      this.edited.delete(file);
      file.update();
    }
    if (this.editedSources.size > 0) this.takeInSources();
    if (this.diskChanges.size > 0) {
      const changes = new Map(this.diskChanges);
      this.diskChanges.clear();
      applyDiskChanges(this.projects, changes);
      this.mustPlace = true;
    }
    // An open `tooldef.json` may select other files once it has joined its project, so this repeats until nothing changes.
    while (this.mustPlace || this.projects.all.some((home) => home.needsSearch)) this.rearrange();
  }

  private takeInSources(): void {
    const paths = [...this.editedSources];
    this.editedSources.clear();
    // With no workspace, a project is found only through a file that is opened.
    for (const path of this.listing.hasFolders ? [] : paths) this.projects.at(folderOf(path));
    const isEdited = ({ path, asked }: Source) => paths.includes(path) || paths.includes(asked);
    for (const file of this.open.values()) if (file.document.syntax.sources?.some(isEdited)) this.followSources(file);
    for (const path of paths) {
      for (const { project } of this.projects.using(path))
        for (const user of project.usersOf(path)) if (!this.openAt(user)) project.followSources(user);
      if (this.projects.using(path).length > 0) this.tellStale(path);
    }
  }

  /** Lowers an open file again if the text of its sources has changed. */
  private followSources(file: OpenFile): void {
    if (!file.project.isOutdated(file.document.syntax.sources)) return;
    file.update();
    this.tellStale(file.path);
  }

  /** Each `$file` that leads to an open file of code or a prompt. It waits for the file's project to be read. */
  usesOf({ paths }: OpenSource): (SourceUse & { home: ProjectOnDisk; path: string })[] {
    this.settle();
    this.projects.at(folderOf(paths[0])).loadAll();
    const path = paths.findLast((each) => this.projects.using(each).length > 0) ?? paths[0];
    return this.projects
      .using(path)
      .flatMap((home) => usesOfSource(home.project, path).map((use) => ({ ...use, home, path })));
  }

  private rearrange(): void {
    this.mustPlace = false;
    for (const home of this.projects.all) if (home.needsSearch) home.search();
    for (const file of this.open.values()) {
      file.lookAtDisk();
      if (file.moveTo(this.homeOf(file.path))) this.tellStale(file.path);
      this.followSources(file);
    }
    this.dropUnused();
  }

  /** Reads everything from the disk again. An edit to a closed file must fit the text that the file has now. */
  lookAgain(): void {
    this.projects.reconsider();
    for (const home of this.projects.all) for (const path of home.knownFiles()) home.reread(path);
    this.mustPlace = true;
    this.settle();
  }

  /** Every project of the workspace, with all its files read. */
  allProjects(): Project[] {
    this.settle();
    while (this.projects.searchNext());
    for (const home of this.projects.all) home.loadAll();
    return this.projects.all.map(({ project }) => project);
  }

  /** The project that a path belongs to. Its settings have been read, but maybe not all its files. */
  projectOf(path: string): Project {
    this.settle();
    return this.homeOf(path).project;
  }

  /** The current version of an open file, if it is one of ours. */
  file(uri: string): OpenFile | undefined {
    this.settle();
    const file = this.open.get(uri);
    return file?.isOurs ? file : undefined;
  }

  /** A file in its project, whether the file is open or not. This first reads the rest of the project. */
  inProject(uri: string): FileInProject | undefined {
    const file = this.file(uri);
    if (!file && (this.open.has(uri) || !uri.startsWith("file:"))) return undefined;
    const path = file?.path ?? pathOfUri(uri);
    const home = file?.home ?? this.projects.of(path);
    home.loadAll();
    const document = file?.document ?? home.project.document(path);
    return document && new FileInProject(document, home.project);
  }
}
