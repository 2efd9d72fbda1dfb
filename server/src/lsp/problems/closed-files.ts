import { posix } from "node:path";
import type { Diagnostic } from "vscode-languageserver/node";
import type { ProjectOnDisk } from "../../host/files/project-on-disk";
import { diagnosticsOf, unreadableDiagnostic } from "../diagnostics";
import { Locator } from "../locator";
import type { Session } from "../session";
import type { OpenFile } from "../state/open-file";
import { uriOfPath } from "../uris";

/** The diagnostics of the files that are not open. They are pushed to every client, a file at a time. */
export class ClosedFiles {
  /** The files that have diagnostics in the editor, and the project that those came from. */
  private readonly shown = new Map<string, ProjectOnDisk>();
  private readonly stale = new Set<string>();
  /** The projects that were listed at the last survey. */
  private listed: ReadonlySet<ProjectOnDisk> = new Set();
  /** All projects, listed or not, at the last survey. Undefined once they may have changed. */
  private homes: ProjectOnDisk[] | undefined;

  constructor(private readonly session: Session) {
    session.workspace.listeners.push({
      stale: (path) => this.stale.add(path),
      searched: () => {
        this.homes = undefined;
      },
    });
  }

  /** Does one piece of the remaining work: finding a project, reading a file or checking one. False if no work is left. */
  step(): boolean {
    const { workspace } = this.session;
    const reading = (this.homes ?? workspace.projects.all).find(({ unread }) => unread.size > 0);
    const [unread] = reading?.unread ?? [];
    if (unread !== undefined) reading?.load(unread);
    else if (!this.homes) this.survey();
    else {
      const [path] = this.stale;
      if (path === undefined) return false;
      this.show(path);
    }
    return true;
  }

  private survey(): void {
    const { workspace } = this.session;
    if (workspace.projects.searchNext()) return;
    this.homes = workspace.projects.all;
    const listed = workspace.listing.projects;
    for (const [path, home] of this.shown) if (!listed.has(home)) this.stale.add(path);
    for (const { project } of [...listed].filter((home) => !this.listed.has(home)))
      for (const path of [...project.paths(), ...project.unreadable.keys()]) this.stale.add(path);
    this.listed = listed;
  }

  private itemsOf({ project, checks }: ProjectOnDisk, path: string): Diagnostic[] {
    if (!project.has(path)) {
      const reason = project.unreadable.get(path);
      return reason === undefined ? [] : [unreadableDiagnostic(reason)];
    }
    const locator = new Locator(this.session.workspace, project, path);
    const items = diagnosticsOf(this.session, locator, checks.findingsOf(path));
    // The summary is made while the tree is at hand, so that the first search for references need not parse the file again.
    project.summary(path);
    checks.dropFixes(path);
    project.dropTree(path);
    return items;
  }

  private show(path: string, mustSend = false): void {
    const { workspace, connection } = this.session;
    this.stale.delete(path);
    if (workspace.openAt(path)) return;
    const home = workspace.projects.knownAt(posix.dirname(path));
    const diagnostics = home && workspace.listing.projects.has(home) ? this.itemsOf(home, path) : [];
    const wasShown = this.shown.delete(path);
    if (home && diagnostics.length > 0) this.shown.set(path, home);
    const uri = uriOfPath(path);
    if (wasShown || mustSend || diagnostics.length > 0) void connection.sendDiagnostics({ uri, diagnostics });
  }

  /**
   * Clears what was shown for a file that has just been opened. With `isPushed`, the open file's diagnostics will
   * replace that anyway.
   */
  handOver({ path, text, isMember }: OpenFile, isPushed: boolean): void {
    if (!this.shown.has(path)) return;
    const uri = uriOfPath(path);
    if (!isMember && uri !== text.uri) return;
    this.shown.delete(path);
    if (!isPushed || uri !== text.uri) void this.session.connection.sendDiagnostics({ uri, diagnostics: [] });
  }

  /**
   * Takes over a file that has just been closed. If possible, its diagnostics are replaced without vanishing in
   * between.
   */
  takeOver({ path, text: { uri }, home }: OpenFile): void {
    const { workspace, connection } = this.session;
    if (uri === uriOfPath(path) && home.unread.size === 0 && !workspace.openAt(path)) this.show(path, true);
    else void connection.sendDiagnostics({ uri, diagnostics: [] });
  }
}
