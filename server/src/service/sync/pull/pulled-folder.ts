// Where `pull` puts the drafts that have no file yet.
import { FileStems, isPlainJson, type Project, pathIn, type Resource, relativeTo, safeStem } from "#core";
import { isFolder, listFolder } from "../../../host/files/files";
import type { Target } from "../../target";
import type { Remote } from "../api/talqing";
import type { Checkout } from "../survey/checkout";

/** `tools/`, `tasks/` or `agents/`. */
export class PulledFolder {
  private readonly project: Project;
  private readonly path: string;
  private readonly stems: FileStems;
  private readonly unreadable: Set<string>;
  private readonly broken: readonly Target[];

  constructor(
    checkout: Checkout,
    readonly resource: Resource,
  ) {
    this.project = checkout.project;
    this.path = pathIn(this.project.folder, `${resource.noun}s`);
    const suffix = new RegExp(`\\.${resource.noun}\\.jsonc?$`, "i");
    const names = (isFolder(this.path) ? listFolder(this.path) : [])
      .map(({ name }) => name)
      .filter((name) => suffix.test(name));
    this.stems = new FileStems(names.map((name) => name.replace(suffix, "")));

    // The folder's files count even where git ignores them, or else each pull would make them again.
    const paths = names.map((name) => pathIn(this.path, name)).filter((path) => !this.project.settings.excludes(path));
    this.unreadable = new Set(
      paths.filter((path) => !checkout.include([path], true).some(({ document }) => isPlainJson(document))),
    );
    this.broken = checkout.unrecognisable().filter(({ document }) => document.kind === resource.noun);
  }

  private pathFor(stem: string): string {
    return pathIn(this.path, `${stem}.${this.resource.noun}.json`);
  }

  excludes(name: string): boolean {
    return this.project.settings.excludes(this.pathFor(safeStem(name)));
  }

  /** The path of a file that cannot be read, and that may hold a draft: the file is named after the draft, or holds its id or name. */
  unreadableFor({ id, name }: Remote): string | undefined {
    const path = this.pathFor(safeStem(name));
    if (this.unreadable.has(path)) return path;
    return this.broken.find(({ text }) => text.includes(id) || text.includes(JSON.stringify(name)))?.path;
  }

  /** The path of a new file, and its place in the project. */
  claim(name: string): { path: string; place: string } {
    const path = this.pathFor(this.stems.claim(name));
    return { path, place: relativeTo(this.project.folder, path) };
  }
}
