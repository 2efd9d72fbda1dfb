import type { ProjectOnDisk } from "../../host/files/project-on-disk";
import type { Projects } from "../../host/files/projects";
import { pathOfUri } from "../uris";
import type { OpenFile } from "./open-file";

/** Decides which projects and open files appear in the editor's list of problems. */
export class Listing {
  /** The editor has named a folder at some time. */
  hasFolders = false;
  private known: Set<ProjectOnDisk> | undefined;
  /** The paths of the files that have a tab. Undefined if the editor does not say, and any open file may have one. */
  private tabs: ReadonlySet<string> | undefined;

  constructor(private readonly onDisk: Projects) {
    this.outdate();
  }

  /** Call this when projects or the workspace's folders may have come or gone. */
  outdate(): void {
    this.hasFolders ||= this.onDisk.folders.length > 0;
    this.known = undefined;
  }

  /** The projects whose closed files are listed. With no workspace, those of the open files. */
  get projects(): ReadonlySet<ProjectOnDisk> {
    this.known ??= new Set(this.hasFolders ? this.onDisk.inFolders : this.onDisk.all.filter(({ isLone }) => !isLone));
    return this.known;
  }

  setTabs(uris: readonly string[]): void {
    this.tabs = new Set(uris.map((uri) => pathOfUri(uri)));
  }

  /**
   * VS Code keeps a document open for minutes after its tab has closed, or after a quick fix has edited it.
   * Such a file has findings only if it would have them as a closed file.
   */
  isLeftOver(file: OpenFile): boolean {
    const hasNoTab = file.text.uri.startsWith("file:") && this.tabs?.has(pathOfUri(file.text.uri)) === false;
    return hasNoTab && !(file.isMember && this.projects.has(file.home));
  }
}
