// A file refers to others by name or by its own ids, and has its own defaults for variables.
// A workspace has other ids, and an environment other defaults. This translates between the two.
import {
  changesBetween,
  type Defaults,
  type Difference,
  type Fields,
  type Link,
  linksIn,
  listOf,
  type Resource,
} from "#core";
import type { Remote } from "../api/talqing";
import type { Local } from "./checkout";

const keyOf = ({ noun, text }: Link) => `${noun} ${text}`;

export class Translation {
  private readonly localsByText = new Map<string, Local>();
  private readonly localsByRemoteId = new Map<string, Local>();
  private readonly remotesById = new Map<string, Remote>();
  private readonly drafts = new Map<Local, Remote>();

  constructor(
    locals: readonly Local[],
    remotes: readonly Remote[],
    /** The environment's defaults. Undefined without `--env`. */
    private readonly vars: Defaults | undefined,
    /** The lock's ids for this workspace. They also translate the `id` of a file that has since been removed. */
    private readonly lockedIds: ReadonlyMap<string, string>,
  ) {
    // Ids are set last, so an id wins over a name with the same text.
    for (const by of ["name", "id"] as const) {
      for (const local of locals.toReversed()) {
        const text = local[by];
        if (text) this.localsByText.set(keyOf({ noun: local.resource.noun, text }), local);
      }
    }
    for (const remote of remotes) this.remotesById.set(keyOf({ noun: remote.resource.noun, text: remote.id }), remote);
  }

  /** Records a draft's present state, and its file if it has one. */
  pair(local: Local | undefined, remote: Remote): void {
    const key = keyOf({ noun: remote.resource.noun, text: remote.id });
    this.remotesById.set(key, remote);
    if (!local) return;
    this.drafts.set(local, remote);
    this.localsByRemoteId.set(key, local);
  }

  draftOf(local: Local): Remote | undefined {
    return this.drafts.get(local);
  }

  /** The file that a reference leads to. The reference may be a name, a file's id, or an id on Talqing. */
  localOf(link: Link): Local | undefined {
    return this.localsByText.get(keyOf(link)) ?? this.localsByRemoteId.get(keyOf(link));
  }

  remoteOf(link: Link): Remote | undefined {
    const local = this.localOf(link);
    if (local) return this.drafts.get(local);
    return this.remotesById.get(keyOf({ ...link, text: this.lockedIds.get(link.text) ?? link.text }));
  }

  nameOf(link: Link): string {
    return this.localOf(link)?.name ?? this.remoteOf(link)?.name ?? link.text;
  }

  /** The id on Talqing. For a file that is not on Talqing yet, its name stands in. */
  idOf(link: Link): string {
    return this.remoteOf(link)?.id ?? this.nameOf(link);
  }

  /** A file's content as it is sent. */
  outgoing({ resource, content }: Local): Fields {
    const linked = resource.mapLinks(content, (link) => this.idOf(link));
    return this.vars ? resource.withDefaults(linked, this.vars) : linked;
  }

  /** Content with names for ids, for people to read. */
  readable(resource: Resource, content: Fields): Fields {
    return resource.mapLinks(content, (link) => this.nameOf(link));
  }

  /** The differences between two contents, with names for ids. */
  changes(resource: Resource, before: Fields, after: Fields): Difference[] {
    return changesBetween(resource, this.readable(resource, before), this.readable(resource, after));
  }

  /**
   * A draft's content as a file should have it. A reference that the file already has keeps its spelling.
   * `coming` holds the drafts that are about to get files.
   */
  incoming(resource: Resource, draft: Fields, file: Local | undefined, coming?: ReadonlySet<Remote>): Fields {
    const written = file ? linksIn(resource, file.content) : [];
    const spellings = new Map(written.map((link) => [keyOf({ ...link, text: this.idOf(link) }), link.text]));
    const usesNames = written.some((link) => this.localOf(link)?.name === link.text);
    const linked = resource.mapLinks(draft, (link) => {
      const [local, remote] = [this.localsByRemoteId.get(keyOf(link)), this.remotesById.get(keyOf(link))];
      // With `--env`, no file gets an id, so only a name holds in every environment.
      const prefersName = usesNames || (this.vars !== undefined && !local?.id);
      const name = local?.name ?? (remote && coming?.has(remote) ? remote.name : undefined);
      return spellings.get(keyOf(link)) ?? (prefersName ? name : local?.id) ?? link.text;
    });
    // An environment's default never goes into a file, from where it would reach the other environments.
    const ofEnvironment = [...resource.defaultsOf(draft)].filter(([name, text]) => this.vars?.get(name) === text);
    const own = file ? [...resource.defaultsOf(file.content)].filter(([name]) => this.vars?.has(name)) : [];
    return resource.withDefaults(
      linked,
      new Map([...ofEnvironment.map(([name]) => [name, undefined] as const), ...own]),
    );
  }

  /** A reference that a draft adds, and that the file could only write as an id which holds in this environment alone. */
  linkWithoutFile(file: Local, draft: Fields): Link | undefined {
    if (!this.vars) return undefined;
    const written = new Set(linksIn(file.resource, this.outgoing(file)).map(keyOf));
    return linksIn(file.resource, draft).find(
      (link) => !written.has(keyOf(link)) && !this.localOf(link) && this.remoteOf(link),
    );
  }

  /** Why a draft's defaults cannot go into its file, if they cannot: the environment would replace them again. */
  overriddenIn(resource: Resource, draft: Fields): string | undefined {
    const changed = [...resource.defaultsOf(draft)].filter(
      ([name, text]) => this.vars?.has(name) && this.vars.get(name) !== text,
    );
    if (changed.length === 0) return undefined;
    const names = listOf(changed.map(([name]) => name));
    return `Talqing has another default for ${names} than the environment's \`vars\` in the settings. Change one of the two`;
  }
}
