import type { Document } from "../model/document";
import type { Finding } from "../model/finding";
import { FileInProject, type Surroundings } from "../project/file-in-project";
import type { Project } from "../project/project";
import { findingsInSource, type SourceFinding, usesOfSource } from "../project/sources";
import { TopicCache } from "../project/topic-cache";
import { spanOf } from "../syntax/node";

/** A file of the project, by its path, or a document that is no part of it, such as an old revision. */
export type Checkable = string | Document;

/** Caches the findings of a project's files. A result is kept until a topic that its check asked about changes. */
export class Checks {
  private readonly results = new TopicCache<Checkable, { findings: readonly Finding[] }>();
  /** What exploring has found in each file, which is shown beside what its check finds. */
  private readonly explored = new Map<Checkable, readonly Finding[]>();
  /** Called for each file whose result a change in another file has outdated. */
  onStale: (file: Checkable) => void = () => {};

  constructor(
    private readonly project: Project,
    private readonly check: (surroundings: Surroundings) => Finding[],
  ) {
    project.onChange((path, topics) => {
      this.forget(path);
      for (const topic of topics) for (const file of this.results.outdate(topic)) this.onStale(file);
    });
  }

  /** Returns the same array for as long as the result is cached. */
  findingsOf(file: Checkable): readonly Finding[] {
    return this.results.get(file, () => {
      const document = typeof file === "string" ? this.project.document(file) : file;
      if (!document) throw new Error(`${file} is not in the project at ${this.project.folder}.`);
      const inProject = new FileInProject(document, this.project);
      const [checked, explored] = [this.check(inProject), this.explored.get(file)];
      const findings = explored ? [...checked, ...explored].sort((a, b) => a.span.start - b.span.start) : checked;
      return { value: { findings }, topics: [...inProject.consulted] };
    }).findings;
  }

  /** The caller must take these findings back as soon as the file changes. */
  setExplored(path: string, findings: readonly Finding[]): void {
    if (findings.length > 0) this.explored.set(path, findings);
    else this.explored.delete(path);
    this.forget(path);
    this.onStale(path);
  }

  /** The findings that stand in a file that `$file` or an import names. `findingsOf` has them too, for each user. */
  findingsInSource(path: string): SourceFinding[] {
    const uses = usesOfSource(this.project, path).map((use) => ({ ...use, findings: this.findingsOf(use.user) }));
    return findingsInSource(uses, (user) => this.project.text(user));
  }

  /** Drops the fixes of a file's result, since they keep the file's tree in memory. */
  dropFixes(file: Checkable): void {
    const result = this.results.peek(file);
    if (!result) return;
    result.findings = result.findings.map((each) => ({ ...each, span: spanOf(each.span), fixes: undefined }));
  }

  forget(file: Checkable): void {
    this.results.forget(file);
  }
}
