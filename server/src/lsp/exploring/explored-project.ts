import { baseName, type Finding, groupBy, type Project, RULES, type RuleInfo } from "#core";
import type { ProjectOnDisk } from "../../host/files/project-on-disk";
import type { CallFinding, FaultyCall, ProjectTexts } from "../../service/explore-changes";

/** A finding of `explore`, among those of `check`. */
export interface FindingWithCall extends Finding {
  readonly call: FaultyCall;
}

export const hasCall = (finding: Finding): finding is FindingWithCall => "call" in finding;

const asFinding = ({ code, severity, span, message, fixes, call }: CallFinding): FindingWithCall => ({
  rule: RULES.get(code) as RuleInfo,
  severity,
  span,
  message,
  fixes: () => fixes,
  call,
});

/** The texts of a project at one moment, and the files that differ from that now. */
class Version {
  readonly differing = new Set<string>();
  private readonly texts: ReadonlyMap<string, readonly (string | undefined)[]>;

  constructor(private readonly project: Project) {
    this.texts = new Map(project.paths().map((path) => [path, this.textsOf(path)]));
  }

  private textsOf(path: string): (string | undefined)[] {
    return [this.project.text(path), ...this.project.sourcesOf(path).map(({ text }) => text)];
  }

  /** Says whether the file has begun to differ, or has stopped. To open a file, or to undo an edit, is no difference. */
  compare(path: string): boolean {
    const [then = [undefined], now] = [this.texts.get(path), this.textsOf(path)];
    const differs = then.length !== now.length || then.some((text, at) => text !== now[at]);
    if (differs === this.differing.has(path)) return false;
    if (differs) this.differing.add(path);
    else this.differing.delete(path);
    return true;
  }
}

/** What exploring has found in one project. A finding shows only while the files of its call are as they were explored. */
export class ExploredProject {
  /** The version of the newest search, which may still be under way. */
  private newest: Version | undefined;
  private result: { version: Version; findings: readonly CallFinding[] } | undefined;
  private shown = new Map<string, CallFinding[]>();

  constructor(private readonly home: ProjectOnDisk) {}

  /** The files that have changed since the newest search began. Before the first, all but the settings. */
  get unexplored(): string[] {
    const { project } = this.home;
    return this.newest ? [...this.newest.differing] : project.paths().filter((path) => path !== project.settingsPath);
  }

  changed(path: string): void {
    if (this.newest !== this.result?.version) this.newest?.compare(path);
    if (this.result?.version.compare(path)) this.show();
  }

  /** `search` gives undefined if it was cancelled or failed. */
  async explore(search: (texts: ProjectTexts) => Promise<readonly CallFinding[] | undefined>): Promise<void> {
    const { project } = this.home;
    const version = new Version(project);
    this.newest = version;
    const files = new Map(
      project.paths().map((path) => [path, { text: project.text(path) ?? "", sources: project.sourcesOf(path) }]),
    );
    const findings = await search({ folder: project.folder, settingsName: baseName(project.settingsPath), files });
    if (!findings || this.newest !== version) return;
    this.result = { version, findings };
    this.show();
  }

  clear(): void {
    this.newest = this.result = undefined;
    this.show();
  }

  private show(): void {
    const { version, findings = [] } = this.result ?? {};
    const holding = findings.filter(({ dependsOn }) => !dependsOn.some((path) => version?.differing.has(path)));
    const [before, after] = [this.shown, groupBy(holding, ({ path }) => path)];
    this.shown = after;
    for (const path of new Set([...before.keys(), ...after.keys()])) {
      const own = after.get(path) ?? [];
      if (JSON.stringify(own) !== JSON.stringify(before.get(path)))
        this.home.checks.setExplored(path, own.map(asFinding));
    }
  }
}
