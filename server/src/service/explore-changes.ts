// Explores one project again and again while it is being edited, each time only as far as the changes reach.
import { createProject, type Finding, type Fix, jsonText, type Project, readerOf, type Source, spanOf } from "#core";
import { affectedBy, CodeCache, type ExploredFinding, exploreProject, filesBehind, filesInCalls } from "#explore";
import { IGNORES_CASE } from "../host/files/spelling";
import { type Caller, Job } from "./job";

/** A file of the project, with the code and prompts that it takes from other files. */
export interface FileText {
  readonly text: string;
  readonly sources: readonly Source[];
}

export interface ProjectTexts {
  readonly folder: string;
  readonly settingsName: string;
  readonly files: ReadonlyMap<string, FileText>;
}

/** The call that shows a finding. */
export interface FaultyCall {
  /** A scenario, as JSON. */
  readonly scenario: string;
  readonly scenarioFile: string;
  /** The file of the agent or the tool that the scenario runs, and the tool's name unless the scenario is a call. */
  readonly subject: string;
  readonly tool?: string;
}

/** A finding as plain data, which can pass between threads. Its offsets are into the texts that were explored. */
export interface CallFinding extends Pick<Finding, "severity" | "span" | "message"> {
  readonly path: string;
  readonly code: string;
  readonly fixes: readonly Fix[];
  readonly call: FaultyCall;
  /** The finding holds for as long as these files stay as they are. */
  readonly dependsOn: readonly string[];
}

export class ChangeExplorer {
  private readonly project: Project;
  private readonly cache = new CodeCache();
  private findings: readonly CallFinding[] = [];
  /** The files that have changed since the last search that ran to its end. */
  private readonly changed = new Set<string>();
  /** The files that were part of some agent's calls in that search. */
  private inCalls: ReadonlySet<string> = new Set();

  constructor({ folder, settingsName }: ProjectTexts) {
    this.project = createProject(folder, { settingsName, ignoresCase: IGNORES_CASE });
  }

  private takeIn({ files }: ProjectTexts): void {
    const { project } = this;
    for (const path of project.paths().filter((each) => !files.has(each))) {
      this.changed.add(path);
      project.delete(path);
    }
    for (const [path, { text, sources }] of files) {
      if (project.text(path) === text && JSON.stringify(project.sourcesOf(path)) === JSON.stringify(sources)) continue;
      this.changed.add(path);
      project.set(project.lower(path, text, { read: readerOf(sources) }));
    }
  }

  private asData(explored: ExploredFinding, inCalls: ReadonlySet<string>, job: Job): CallFinding {
    const { path, finding, scenario, scenarioFile, subject, tool } = explored;
    return {
      path,
      code: finding.rule.code,
      severity: finding.severity,
      span: spanOf(finding.span),
      message: job.hide(finding.message),
      fixes: finding.fixes?.(this.project.text(path) ?? "") ?? [],
      // The scenario goes back into the user's own files, where stars for a credential would break it.
      call: { scenario: jsonText(scenario), scenarioFile, subject, tool },
      dependsOn: filesBehind(explored, this.project, inCalls),
    };
  }

  /** All the findings of the project with these texts. One search must have ended before the next starts. */
  async explore(texts: ProjectTexts, caller: Caller): Promise<readonly CallFinding[]> {
    const { project, changed, cache } = this;
    const job = new Job(caller);
    this.takeIn(texts);
    for (const path of project.paths()) job.secrets.addText(project.fullText(path) ?? "");
    const inCalls = filesInCalls(project);
    const affected = affectedBy(changed, project, this.inCalls, inCalls);
    // A turn of the event loop lets the caller's signal arrive.
    const progress = () => new Promise<void>((resolve) => setImmediate(resolve));
    const found = await exploreProject(project, job.host, { cache, progress, focus: (path) => affected.has(path) });

    const replaced = new Set([...affected, ...found.covered]);
    this.findings = [
      ...this.findings.filter(({ path }) => !replaced.has(path)),
      ...found.findings.map((each) => this.asData(each, inCalls, job)),
    ];
    this.inCalls = inCalls;
    changed.clear();
    return this.findings;
  }
}
