// The editor's open files, laid over the projects on disk.
import type { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import {
  check,
  createProject,
  type Document,
  entry,
  FileInProject,
  type Finding,
  kindOf,
  LANGUAGE,
  lower,
  type Project,
} from "#core";
import { readDocument, unlessBroken, withSlashes } from "../workspace/files";
import { isExcluded, isInSkippedFolder, isSelected, Projects } from "../workspace/projects";
import { type DiskChange, effectOn } from "./disk-change";

/** `fsPath` has a Windows drive letter in lower case, however the editor spelt it. */
export const pathOfUri = (uri: string): string => withSlashes(URI.parse(uri).fsPath);

export interface OpenFile {
  readonly text: TextDocument;
  /** It is not untitled, nor an old revision. */
  readonly isOnDisk: boolean;
  project: Project;
  document: Document;
  /** The last check, until something that it depends on changes. */
  checked?: { readonly id: number; readonly findings: Finding[]; readonly consulted: ReadonlySet<string> };
}

export class Workspace {
  readonly open = new Map<string, OpenFile>();
  /** Called when a change in one file makes the check of another stale. */
  onStale = () => {};
  private readonly projects: Projects;
  private readonly edited = new Set<OpenFile>();
  private checks = 0;
  private hasLoadedAll = false;

  constructor(folders: readonly string[]) {
    this.projects = new Projects(folders, {
      read: (path) => this.openAt(path)?.document ?? unlessBroken(() => readDocument(path)),
      loaded: (project, { path, kind }) => {
        if (kind === "settings" || this.openAt(path)) return;
        project.summary(path);
        project.dropTree(path);
      },
    });
  }

  openAt(path: string): OpenFile | undefined {
    for (const file of this.open.values()) if (file.isOnDisk && file.document.path === path) return file;
    return undefined;
  }

  /** A client may send us any JSON. What is not ours gets no answers. */
  private isOurs({ text, project, document: { path } }: OpenFile): boolean {
    return text.languageId === LANGUAGE || kindOf(path) !== "other" || isSelected(project, path);
  }

  private isMember(file: OpenFile): boolean {
    const {
      project,
      document: { path },
    } = file;
    return file.isOnDisk && this.isOurs(file) && !isExcluded(project, path) && !isInSkippedFolder(project.folder, path);
  }

  projectOf(path: string): Project {
    if (path.includes("/")) return this.projects.of(path);
    // An untitled file has a name, and no folder.
    const [first] = this.projects.folders;
    return first === undefined ? createProject("/") : this.projects.at(first);
  }

  allProjects(): Set<Project> {
    this.settle();
    const { projects } = this;
    if (!this.hasLoadedAll) {
      for (const folder of projects.folders) for (const path of projects.filesUnder(folder)) projects.of(path);
      this.hasLoadedAll = true;
    }
    return this.projectsInUse();
  }

  private projectsInUse(): Set<Project> {
    return new Set([...this.projects.loaded.values(), ...[...this.open.values()].map(({ project }) => project)]);
  }

  opened(text: TextDocument): void {
    const written = pathOfUri(text.uri);
    const document = lower(written, text.getText());
    // Registered first, so that a project that loads now takes this text and does not read the disk's.
    const file: OpenFile = { text, isOnDisk: text.uri.startsWith("file:"), project: createProject(written), document };
    this.open.set(text.uri, file);
    file.project = this.projectOf(written);
    const path = file.isOnDisk ? this.projects.memberPath(file.project, written) : written;
    if (path !== written) file.document = lower(path, text.getText());
    this.edited.add(file);
  }

  changed(file: OpenFile): void {
    this.edited.add(file);
  }

  closed(uri: string): void {
    const file = this.open.get(uri);
    if (!file) return;
    this.open.delete(uri);
    this.edited.delete(file);
    const {
      project,
      document: { path },
    } = file;
    if (this.isMember(file)) {
      const stays = isSelected(project, path) || this.openAt(path);
      this.update(project, () => (stays ? this.projects.load(project, path) : project.delete(path)));
    }
    this.projects.keepLone(this.projectsInUse());
  }

  /** Takes in the edits so far. It is put off until an answer is needed, so that a burst of them costs one analysis. */
  settle(): void {
    for (const file of this.edited) {
      this.edited.delete(file);
      file.document = lower(file.document.path, file.text.getText(), file.document);
      file.checked = undefined;
      if (this.isMember(file)) this.update(file.project, () => file.project.set(file.document));
    }
  }

  /** Changes a project, and forgets the checks that rest on what changed. */
  private update(project: Project, change: () => readonly string[]): void {
    const { selection } = project.settings;
    const topics = change();
    for (const file of this.open.values()) {
      const { checked } = file;
      if (!checked || file.project !== project || !topics.some((topic) => checked.consulted.has(topic))) continue;
      file.checked = undefined;
      this.onStale();
    }
    if (project.settings.selection !== selection) this.rescan();
  }

  diskChanged(changes: readonly DiskChange[]): void {
    this.settle();
    let rescan = false;
    for (const project of this.projectsInUse()) {
      for (const change of changes) {
        const effect = effectOn(project, change);
        const closed = effect.stale.filter((path) => !this.openAt(path));
        for (const path of closed) this.update(project, () => this.projects.load(project, path));
        rescan ||= effect.rescan;
      }
    }
    if (rescan) this.rescan();
  }

  setFolders(change: (folders: readonly string[]) => string[]): void {
    this.settle();
    this.projects.folders = change(this.projects.folders);
    this.rescan();
  }

  /** Works out anew where projects begin, and which files each has. */
  private rescan(): void {
    this.projects.reconsider();
    this.hasLoadedAll = false;
    const held = new Map<Project, Set<string>>();
    for (const file of this.open.values()) {
      const project = this.projectOf(file.document.path);
      if (project !== file.project) file.checked = undefined;
      file.project = project;
      const isMember = this.isMember(file);
      if (isMember) entry(held, project, () => new Set()).add(file.document.path);
      if (file.checked && isMember === project.has(file.document.path)) continue;
      this.edited.add(file);
      this.onStale();
    }
    for (const project of this.projects.loaded.values())
      this.update(project, () => this.projects.sync(project, held.get(project)));
  }

  /** The current version of an open file, if it is one of ours. */
  file(uri: string): OpenFile | undefined {
    this.settle();
    const file = this.open.get(uri);
    return file && this.isOurs(file) ? file : undefined;
  }

  /** A file in its project, whether it is open or not. */
  inProject(uri: string): FileInProject | undefined {
    const file = this.file(uri);
    if (file) return new FileInProject(file.document, file.project);
    if (this.open.has(uri) || !uri.startsWith("file:")) return undefined;
    const path = pathOfUri(uri);
    const project = this.projectOf(path);
    const document = project.document(path);
    return document && new FileInProject(document, project);
  }

  checked(file: OpenFile): NonNullable<OpenFile["checked"]> {
    if (!file.checked) {
      const inProject = new FileInProject(file.document, file.project);
      file.checked = { id: ++this.checks, findings: check(inProject), consulted: inProject.consulted };
    }
    return file.checked;
  }
}
