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
  /** The project uses this text for the file's path. */
  isMember = false;
  /** The version that the document had when its file was moved or deleted on disk. */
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

  /**
   * False for an untitled document, an old revision, and a file that has gone. True for a new file that is not saved
   * yet.
   */
  get isOnDisk(): boolean {
    return this.text.uri.startsWith("file:") && this.goneAt === undefined;
  }

  /** The file has gone from the disk, and nobody has typed in the document since. */
  get isAbandoned(): boolean {
    return this.goneAt === this.text.version;
  }

  /** A client may open any JSON file with this server. A file that is not ours gets no answers. */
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

  /** Moves the file to a project, as a member or not. Returns whether anything changed. */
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

  /** Leaves the project, which goes back to the file's text on disk. */
  leave(home = this.home): void {
    home.checks.forget(this.document);
    if (!this.isMember) return;
    this.isMember = false;
    home.release(this.path);
  }

  /** What to check. A file that is open under two URIs has two texts, and the project has only one of them. */
  private get checkable(): Checkable {
    return this.isMember && this.project.holds(this.document) ? this.path : this.document;
  }

  /** All the file's findings. This first reads the rest of the project. */
  get findings(): readonly Finding[] {
    this.home.loadAll();
    return this.home.checks.findingsOf(this.checkable);
  }

  /** The findings on the file's own text, which need no other file to be read. */
  get earlyFindings(): readonly Finding[] {
    this.home.loadPartners(this.path, this.home.unread);
    return earlyFindings(new FileInProject(this.document, this.project));
  }
}
