import type { Diagnostic } from "vscode-languageserver/node";
import { entry, isSourceName, relativeTo, SOURCES_NOTIFICATION } from "#core";
import type { ProjectOnDisk } from "../../host/files/project-on-disk";
import { diagnosticOf } from "../diagnostics";
import { Locator } from "../locator";
import type { Session } from "../session";
import type { OpenSource } from "../state/open-sources";
import { uriOfPath } from "../uris";

/** What the editor was last told about a source. */
interface Shown {
  readonly uri: string;
  readonly answer: string;
  readonly version: number | undefined;
  readonly users: readonly string[];
}

/** The diagnostics of the files of code and prompts, open or not. They come from the checks of the files that use them. */
export class SourceFiles {
  private readonly shown = new Map<string, Shown>();
  private readonly stale = new Set<string>();
  /** The JSON files whose sources may have other findings now. */
  private readonly staleUsers = new Set<string>();
  private announced = "[]";
  private mustAnnounce = false;

  constructor(private readonly session: Session) {
    const { workspace } = session;
    workspace.listeners.push({
      changed: (_, path) => this.staleUsers.add(path),
      stale: (path) => (isSourceName(path) ? this.stale : this.staleUsers).add(path),
      searched: () => {
        const paths = workspace.projects.all.flatMap(({ project }) => project.sourcePaths());
        for (const path of [...paths, ...this.shown.keys()]) this.stale.add(path);
        this.mustAnnounce = true;
      },
    });
  }

  private gather(): void {
    if (this.staleUsers.size === 0) return;
    for (const { project } of this.session.workspace.projects.all)
      for (const user of this.staleUsers) for (const { path } of project.sourcesOf(user)) this.stale.add(path);
    for (const [path, { users }] of this.shown)
      if (users.some((user) => this.staleUsers.has(user))) this.stale.add(path);
    this.staleUsers.clear();
    this.mustAnnounce = true;
  }

  /** Brings the open sources up to date, unless that means waiting for their project to be read. */
  showOpen(): void {
    const { workspace } = this.session;
    this.gather();
    for (const path of workspace.sources.all.flatMap(({ paths }) => paths))
      if (this.stale.has(path) && workspace.projects.using(path).every(({ unread }) => unread.size === 0))
        this.show(path);
  }

  /** Does a little of what is left, once all projects have been read. False if nothing is. */
  step(): boolean {
    this.gather();
    if (this.mustAnnounce) this.announce();
    const [path] = this.stale;
    if (path !== undefined) this.show(path);
    return path !== undefined;
  }

  /** The extension sends the server only the Markdown and TypeScript files that are in this list. */
  private announce(): void {
    const { workspace, connection, isExtension } = this.session;
    this.mustAnnounce = false;
    const uris = isExtension
      ? workspace.projects.all.flatMap(({ project }) => project.sourcePaths().map(uriOfPath))
      : [];
    const list = JSON.stringify(uris.sort());
    if (list !== this.announced) void connection.sendNotification(SOURCES_NOTIFICATION, { uris });
    this.announced = list;
  }

  /** For a client that asks. */
  itemsOfOpen(source: OpenSource): Diagnostic[] {
    const [use] = this.session.workspace.usesOf(source);
    return use ? this.itemsOf(use.home, use.path) : [];
  }

  private itemsOf({ project, checks }: ProjectOnDisk, path: string): Diagnostic[] {
    const isShared = project.usersOf(path).length > 1;
    const locators = new Map<string, Locator>();
    return checks.findingsInSource(path).map(({ finding, user }) => {
      const locator = entry(locators, user, () => new Locator(this.session.workspace, project, user));
      const message = `Found where ${relativeTo(project.folder, user)} uses this file.`;
      const related = isShared ? [...(finding.related ?? []), { start: 0, end: 0, message }] : finding.related;
      return diagnosticOf(this.session, locator, { ...finding, related });
    });
  }

  private show(path: string): void {
    const { workspace, connection, pullsDiagnostics } = this.session;
    this.stale.delete(path);
    const text = workspace.sources.at(path)?.text;
    const home = workspace.projects.using(path).find((each) => text || workspace.listing.projects.has(each));
    const [last, uri] = [this.shown.get(path), text?.uri ?? uriOfPath(path)];
    const isPulled = text !== undefined && pullsDiagnostics;
    const diagnostics = home && !isPulled ? this.itemsOf(home, path) : [];
    const answer = isPulled ? "pulled" : `${text?.version} ${JSON.stringify(diagnostics)}`;
    if (home) this.shown.set(path, { uri, answer, version: text?.version, users: home.project.usersOf(path) });
    else this.shown.delete(path);

    // A client that pulls asks by itself after an edit of this file, and must be told of any other change.
    const wasEdited = last?.version !== undefined && last.version !== text?.version;
    if (isPulled && (home || last) && !wasEdited) connection.languages.diagnostics.refresh().catch(() => {});
    if (last ? last.answer === answer : !(home && text) && diagnostics.length === 0) return;
    if (last && last.uri !== uri) void connection.sendDiagnostics({ uri: last.uri, diagnostics: [] });
    void connection.sendDiagnostics({ uri, version: text?.version, diagnostics });
  }
}
