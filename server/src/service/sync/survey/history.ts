// The versions of a tool, task or agent in the commits of the git branch, in the form in which they would be sent.
import {
  type Copy,
  type Document,
  entry,
  environmentsIn,
  type Fields,
  fileFaultsOf,
  fileOfPlace,
  isPlainJson,
  type Link,
  linksIn,
  once,
  type Project,
  parseLock,
  pathIn,
  placeIn,
  valueIn,
} from "#core";
import type { Git } from "../../../host/git";
import type { Remote } from "../api/talqing";
import type { Local } from "./checkout";
import type { IdLock } from "./id-lock";
import type { Translation } from "./translation";

/** After a merge, most drafts are in one of these commits, which one run of git reads for all files. */
const RECENT = ["HEAD", "HEAD~"];

/** How many commits are read with one run of git. */
const COMMITS_AT_ONCE = 10;

export class History {
  private readonly copies = new Map<string, Copy[]>();
  private readonly commits = new Map<string, string[]>();
  /** By a JSON file's path, the code and prompt files that it used in the commits that have been read. */
  private readonly formerSources = new Map<string, Set<string>>();

  constructor(
    private readonly git: Git,
    private readonly translation: Translation,
    private readonly project: Project,
    private readonly lock: IdLock,
    private readonly env: string | undefined,
  ) {}

  private readonly preloadRecent = once(() =>
    this.git.preload(RECENT, [...this.project.paths(), ...this.project.sourcePaths()]),
  );

  /** The environment's ids in the lock as it is now, and in each commit that changed it. */
  private readonly lockedIds = once(() => {
    const { path, ids } = this.lock;
    const commits = this.git.commitsOf([path]);
    this.git.preload(commits, [path]);
    return [ids, ...commits.map((commit) => parseLock(this.git.textAt(commit, path) ?? "")?.get(this.env))];
  });

  /** Git sees no move if the file has also changed much, but the lock has each path that a draft's file has had. */
  private formerPathsOf({ file }: Local, draft: Remote): Set<string> {
    const places = this.lockedIds().flatMap((ids) => placeIn(ids, draft.id) ?? []);
    const locked = places.map((place) => pathIn(this.project.folder, fileOfPlace(place)));
    return new Set([...locked, ...this.git.formerPathsOf(file.path)].filter((path) => path !== file.path));
  }

  /** Recent ones first. Git is asked only as far as the versions are read. */
  of(local: Local, draft: Remote): Iterable<Fields> {
    return { [Symbol.iterator]: () => this.versions(local, draft) };
  }

  private *versions(local: Local, draft: Remote): Generator<Fields> {
    for (const [commit, path] of this.placesOf(local, draft)) {
      const copy = this.copyAt(commit, path, local, draft.name);
      if (!copy) continue;
      const linked = local.resource.mapLinks(copy.content, (link) => this.idAt(commit, link, draft));
      const vars = this.varsAt(commit, local);
      yield vars ? local.resource.withDefaults(linked, vars) : linked;
    }
  }

  /** Each commit in which the content may differ, with the file's path in that commit. */
  private *placesOf(local: Local, draft: Remote): Generator<[commit: string, path: string]> {
    const { file, resource } = local;
    this.preloadRecent();
    for (const commit of RECENT) yield [commit, file.path];
    const settings = this.env !== undefined && resource.noun !== "tool" ? [this.project.settingsPath] : [];
    const others = [...file.sources.map(({ path }) => path), ...settings];
    yield* this.commitsAt(file.path, others);
    for (const path of this.formerPathsOf(local, draft)) yield* this.commitsAt(path, others);
  }

  /** An old version may use a code or prompt file that has since been moved or dropped. Its commits count too. */
  private *commitsAt(path: string, others: readonly string[]): Generator<[commit: string, path: string]> {
    const [searched, seen] = [new Set<string>(), new Set<string>()];
    for (let paths = [path, ...others]; paths.length > 0; ) {
      const commits = entry(this.commits, paths.join("\0"), () => this.git.commitsOf(paths));
      for (const [index, commit] of commits.entries()) {
        if (index % COMMITS_AT_ONCE === 0) this.git.preload(commits.slice(index, index + COMMITS_AT_ONCE), paths);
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
