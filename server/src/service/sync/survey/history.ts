// The versions of a tool, task or agent in the commits of the git branch, in the form in which they would be sent.

import {
  type Copy,
  type Document,
  entry,
  environmentsIn,
  type Fields,
  fileFaultsOf,
  isPlainJson,
  type Link,
  linksIn,
  type Project,
  pathIn,
  valueIn,
} from "#core";
import type { Git } from "../../../host/git";
import type { Remote } from "../api/talqing";
import type { Local } from "./checkout";
import type { Translation } from "./translation";

export class History {
  private readonly copies = new Map<string, Copy[]>();
  private readonly commits = new Map<string, string[]>();
  /** By a JSON file's path, the code and prompt files that it used in the commits that have been read. */
  private readonly formerSources = new Map<string, Set<string>>();
  private readonly formerPaths = new Map<Local, string>();

  constructor(
    private readonly git: Git,
    private readonly translation: Translation,
    private readonly project: Project,
    private readonly env: string | undefined,
  ) {}

  /** Records a move that git may not recognise. */
  addFormerPlace(local: Local, place: string): void {
    this.formerPaths.set(local, pathIn(this.project.folder, place.replace(/(?<=\.jsonc?)#.*$/, "")));
  }

  /** Newest first. Git is asked only as far as the versions are read. */
  of(local: Local, draft: Remote): Iterable<Fields> {
    return { [Symbol.iterator]: () => this.versions(local, draft) };
  }

  private *versions(local: Local, draft: Remote): Generator<Fields> {
    for (const [commit, path] of this.placesOf(local)) {
      const copy = this.copyAt(commit, path, local, draft.name);
      if (!copy) continue;
      const linked = local.resource.mapLinks(copy.content, (link) => this.idAt(commit, link, draft));
      const vars = this.varsAt(commit, local);
      yield vars ? local.resource.withDefaults(linked, vars) : linked;
    }
  }

  /** Each commit in which the content may differ, with the file's path in that commit. */
  private *placesOf(local: Local): Generator<[commit: string, path: string]> {
    const { file, resource } = local;
    yield ["HEAD", file.path];
    const settings = this.env !== undefined && resource.noun !== "tool" ? [this.project.settingsPath] : [];
    const others = [...file.sources.map(({ path }) => path), ...settings];
    yield* this.commitsAt(file.path, others);
    const formerPaths = [this.formerPaths.get(local) ?? [], this.git.formerPathsOf(file.path)].flat();
    for (const path of new Set(formerPaths)) if (path !== file.path) yield* this.commitsAt(path, others);
  }

  /** An old version may use a code or prompt file that has since been moved or dropped. Its commits count too. */
  private *commitsAt(path: string, others: readonly string[]): Generator<[commit: string, path: string]> {
    const [searched, seen] = [new Set<string>(), new Set<string>()];
    for (let paths = [path, ...others]; paths.length > 0; ) {
      for (const commit of entry(this.commits, paths.join("\0"), () => this.git.commitsOf(paths))) {
        if (!seen.has(commit)) yield [commit, path];
        seen.add(commit);
      }
      for (const each of paths) searched.add(each);
      paths = [...(this.formerSources.get(path) ?? [])].filter((each) => !searched.has(each));
    }
  }

  private documentAt(commit: string, path: string): Document | undefined {
    const text = this.git.textAt(commit, path);
    const read = (source: string) => {
      entry(this.formerSources, path, () => new Set()).add(source);
      const found = this.git.textAt(commit, source);
      return found === undefined ? { problem: "the commit does not have it" } : { text: found };
    };
    const document = text === undefined ? undefined : this.project.lower(path, text, { read });
    return document && isPlainJson(document) && fileFaultsOf(document.syntax).length === 0 ? document : undefined;
  }

  private copyAt(commit: string, path: string, { resource, id, name }: Local, draftName?: string): Copy | undefined {
    const copies = entry(this.copies, `${resource.noun} ${commit} ${path}`, () => {
      const document = this.documentAt(commit, path);
      return document ? resource.nodesIn(document).map((node) => resource.copyOf(valueIn(node))) : [];
    });
    if (copies.length === 1) return copies[0];
    return (
      copies.find((each) => id && each.id === id) ??
      copies.find((each) => each.name === draftName) ??
      copies.find((each) => each.name === name)
    );
  }

  /** A name in an old commit may be that of a tool which has been renamed since. */
  private idAt(commit: string, link: Link, draft: Remote): string {
    const { translation } = this;
    if (translation.remoteOf(link)) return translation.idOf(link);
    const hadName = (other: Link) => {
      const local = translation.localOf(other);
      const formerName = () => local && this.copyAt(commit, local.file.path, local)?.name;
      return (
        other.noun === link.noun && (translation.remoteOf(other)?.name === link.text || formerName() === link.text)
      );
    };
    return linksIn(draft.resource, draft.content).find(hadName)?.text ?? link.text;
  }

  private varsAt(commit: string, { resource }: Local) {
    if (this.env === undefined || resource.noun === "tool") return undefined;
    return environmentsIn(this.documentAt(commit, this.project.settingsPath)?.syntax.root).get(this.env);
  }
}
