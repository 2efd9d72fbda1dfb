import {
  type Document,
  FileInProject,
  type Finding,
  isBroken,
  type Project,
  type Source,
  type SourceFinding,
  type SourceWrite,
} from "#core";
import type { ProjectOnDisk } from "../host/files/project-on-disk";
import { replaceText } from "../host/files/write";
import { JobError } from "./job";

/** A file that a job works on. */
export class Target {
  constructor(
    /** The absolute path that the file was reached by, which may be a link. */
    readonly named: string,
    /** `named`, as the user would write it. */
    readonly name: string,
    /** The path that the project knows the file by. */
    readonly path: string,
    private readonly home: ProjectOnDisk,
    /** The document of an excluded file that the user named anyway. Such a file is not in its project. */
    private outsider?: Document,
  ) {}

  get project(): Project {
    return this.home.project;
  }

  get document(): Document {
    return this.outsider ?? (this.project.document(this.path) as Document);
  }

  get text(): string {
    return this.outsider?.syntax.text ?? (this.project.text(this.path) as string);
  }

  get inProject(): FileInProject {
    return new FileInProject(this.document, this.project);
  }

  /**
   * Throws if this is a `tooldef.json` that does not parse. Otherwise files would be left out, or lose their agents,
   * with no warning.
   */
  refuseIfBrokenSettings(): void {
    if (this.path === this.project.settingsPath && isBroken(this.document.syntax))
      throw new JobError(`${this.name} does not parse, so there is no telling which files take part.`);
  }

  get findings(): readonly Finding[] {
    return this.home.checks.findingsOf(this.outsider ?? this.path);
  }

  get errors(): Finding[] {
    return this.findings.filter(({ severity }) => severity === "error");
  }

  /** Replaces the file, on disk and in its project. Throws a `FileError` if that fails. */
  write(text: string): void {
    replaceText(this.path, this.text, text);
    const document = this.project.lower(this.path, text);
    if (this.outsider) this.outsider = document;
    else this.project.set(document);
  }

  /** The code and prompt files that this file names with `$file`, and the files that those import. */
  get sources(): readonly Source[] {
    return this.outsider?.syntax.sources ?? this.project.sourcesOf(this.path);
  }

  /** The findings in one of its sources, from every file of the project that uses the source. */
  findingsInSource(path: string): SourceFinding[] {
    return this.home.checks.findingsInSource(path);
  }

  /** Replaces a source, on disk and for every file that uses the source. Throws a `FileError` if that fails. */
  writeSource({ path, before, after }: SourceWrite): void {
    replaceText(path, before, after);
    for (const user of this.project.usersOf(path)) this.project.followSources(user);
    if (this.outsider) this.outsider = this.project.lower(this.path, this.text);
  }
}
