import type { TextDocument } from "vscode-languageserver-textdocument";
import {
  type Checkable,
  type Document,
  earlyFindings,
  FileInProject,
  type Finding,
  kindOf,
  LANGUAGE,
  type Project,
} from "#core";
import { isFile } from "../../host/files/files";
import type { ProjectOnDisk } from "../../host/files/project-on-disk";
import { isSelected } from "../../host/files/selection";

/** A file that the editor has open, and its place in a project. */
export class OpenFile {
  readonly path: string;
  document: Document;
  /** Its text is what its project has for its path. */
  isMember = false;
  /** The version that it had when it was moved or deleted under the editor. */
  private goneAt: number | undefined;
  private wasSaved = false;

  constructor(
    readonly text: TextDocument,
    written: string,
    public home: ProjectOnDisk,
  ) {
    this.path = this.isOnDisk ? home.memberPath(written) : written;
    this.document = this.project.lower(this.path, text.getText());
  }

  get project(): Project {
    return this.home.project;
  }

  /** It is not untitled, nor an old revision, nor gone. It may be new, and not saved yet. */
  get isOnDisk(): boolean {
    return this.text.uri.startsWith("file:") && this.goneAt === undefined;
  }

  /** It has gone from the disk, and no one has typed in it since. */
  get isAbandoned(): boolean {
    return this.goneAt === this.text.version;
  }

  /** A client may send us any JSON. What is not ours gets no answers. */
  get isOurs(): boolean {
    return this.text.languageId === LANGUAGE || kindOf(this.path) !== "other" || isSelected(this.project, this.path);
  }

  /** Takes in the edits so far. */
  update(): void {
    this.home.checks.forget(this.document);
    this.document = this.project.lower(this.path, this.text.getText(), { previous: this.document });
    if (this.isMember) this.project.set(this.document);
  }

  lookAtDisk(): void {
    const isThere = isFile(this.path);
    this.wasSaved ||= isThere;
    this.goneAt = this.wasSaved && !isThere ? (this.goneAt ?? this.text.version) : undefined;
  }

  /** Takes its place in a project, as a member or not, and says whether that is a change. */
  moveTo(home: ProjectOnDisk): boolean {
    const before = this.home;
    this.home = home;
    const isMember = this.isOnDisk && this.isOurs && !home.leavesOut(this.path);
    if (home === before && isMember === this.isMember) return false;
    this.leave(before);
    this.isMember = isMember;
    if (isMember) home.project.set(this.document);
    return true;
  }

  /** Gives its path back to the disk. */
  leave(home = this.home): void {
    home.checks.forget(this.document);
    if (!this.isMember) return;
    this.isMember = false;
    home.release(this.path);
  }

  /** A file that is open under two URIs has two texts, and its project only one of them. */
  private get checkable(): Checkable {
    return this.isMember && this.project.holds(this.document) ? this.path : this.document;
  }

  /** All that is wrong with it. It waits for the project to be read. */
  get findings(): readonly Finding[] {
    this.home.loadAll();
    return this.home.checks.findingsOf(this.checkable);
  }

  /** What is wrong with it whatever the files that are still unread may hold. */
  get earlyFindings(): readonly Finding[] {
    this.home.loadPartners(this.path, this.home.unread);
    return earlyFindings(new FileInProject(this.document, this.project));
  }
}
