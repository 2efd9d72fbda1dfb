import { type Document, FileInProject, type Finding, lower, type Project } from "#core";
import type { Checks } from "./checks";
import { shownPath } from "./terminal";

/** A file that a command works on. */
export class Target {
  constructor(
    /** The path that it was reached by, and the one that its project knows it by. */
    private readonly named: string,
    readonly path: string,
    readonly project: Project,
    private readonly checks: Checks,
    /** An excluded file that is named all the same is no part of its project. */
    private outsider?: Document,
  ) {}

  /** As the user would write it. */
  get name(): string {
    return shownPath(this.named);
  }

  get document(): Document {
    return this.outsider ?? (this.project.document(this.path) as Document);
  }

  get text(): string {
    return this.outsider?.syntax.text ?? this.project.text(this.path) ?? "";
  }

  get inProject(): FileInProject {
    return new FileInProject(this.document, this.project);
  }

  get findings(): Finding[] {
    return this.checks.findingsOf(this.project, this.path, () => this.document);
  }

  get errors(): Finding[] {
    return this.findings.filter(({ severity }) => severity === "error");
  }

  update(text: string): void {
    const document = lower(this.path, text);
    this.checks.forget(this.path);
    if (this.outsider) this.outsider = document;
    else this.checks.changed(this.project.set(document));
  }
}
