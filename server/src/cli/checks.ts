import { check, type Document, entry, FileInProject, type Finding, type Project } from "#core";

/**
 * Checks each file as soon as it is read, so that a clean one's tree can go at once: keeping
 * a thousand trees costs more than making them. A result stands until a later file changes what it rests on.
 */
export class Checks {
  private readonly results = new Map<string, Finding[]>();
  /** For each topic, the files whose results rest on it. */
  private readonly dependents = new Map<string, string[]>();

  changed(topics: readonly string[]): void {
    for (const topic of topics) {
      for (const path of this.dependents.get(topic) ?? []) this.results.delete(path);
      this.dependents.delete(topic);
    }
  }

  forget(path: string): void {
    this.results.delete(path);
  }

  findingsOf(project: Project, path: string, document: () => Document): Finding[] {
    return entry(this.results, path, () => {
      const inProject = new FileInProject(document(), project);
      const findings = check(inProject);
      for (const topic of inProject.consulted) entry(this.dependents, topic, () => []).push(path);
      return findings;
    });
  }
}
