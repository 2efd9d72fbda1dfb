// A key, and every place of the project that means the same one.
import { entry } from "../../collections";
import { DIALECTS } from "../../dialects";
import type { Dialect, Root } from "../../model/dialect";
import type { Name, Read } from "../../model/document";
import { scenarioPathsOf } from "../../model/file-names";
import { keySpan, nameSpan } from "../../model/spans";
import { agentKey } from "../../project/facts";
import type { FileInProject } from "../../project/file-in-project";
import { type Occurrence, type Owner, occurrencesIn, ownersOf } from "../../project/summary";
import type { Span } from "../../syntax/node";
import { nameAt, readAt, type Spot, spotAt } from "./locate";

export interface Key {
  readonly dialect: Dialect;
  readonly root: Root;
  readonly key: string;
  /** The tool, or the agent's prose, that it is seen from. */
  readonly owner: Owner | undefined;
}

export interface KeyAtCursor extends Key {
  readonly span: Span;
  readonly spot: Spot;
  readonly read?: Read;
  readonly name?: Name;
}

/** A scenario lists any dialect's secrets under `secrets`. */
const isCalled = (root: Root, name: string) => name === root.name || (name === "secrets" && root.secret === true);

/** Finds keys in a project. For the file at hand it takes the version at hand. */
export class KeyFinder {
  private readonly owners = new Map<string, readonly Owner[]>();

  constructor(private readonly file: FileInProject) {}

  at(offset: number, spot = spotAt(this.file, offset)): KeyAtCursor | undefined {
    const { file } = this;
    if (!spot) return undefined;
    const read = readAt(spot, offset);
    const name = read ? undefined : nameAt(file, spot, offset);
    const [rootName, key] = read ? [read.known?.name, read.path[0]] : [name?.root, name?.key];
    const own = file.document.dialect ?? file.subject?.dialect;
    const dialect = own ?? DIALECTS.find(({ roots }) => roots.has(rootName ?? ""));
    const root = [...(dialect?.roots.values() ?? [])].find((each) => isCalled(each, rootName ?? ""));
    const span = read ? keySpan(read) : name && nameSpan(name);
    if (!dialect || !root || key === undefined || !span) return undefined;
    const index = spot.scope ? file.document.tools.indexOf(spot.scope.tool) : name?.tool;
    return {
      dialect,
      root,
      key,
      owner: this.ownerOf({ path: file.document.path, owner: index }),
      span,
      spot,
      read,
      name,
    };
  }

  ownersIn(path: string): readonly Owner[] {
    const { document, project } = this.file;
    return entry(this.owners, path, () =>
      path === document.path ? ownersOf(document) : (project.summary(path)?.owners ?? []),
    );
  }

  ownerOf({ path, owner }: Pick<Occurrence, "path" | "owner">): Owner | undefined {
    if (typeof owner === "number") return this.ownersIn(path)[owner];
    const toolPath = path === this.file.project.settingsPath ? undefined : this.file.project.toolPathOf(path);
    return this.ownersIn(toolPath ?? "").find(
      ({ role, name }) => role !== "prose" && (owner === undefined || name === owner),
    );
  }

  /** The files in which a key may stand. */
  filesOf({ root, owner }: Key): string[] {
    const { document, project } = this.file;
    const isLocal = root.reach === "tool" || root.reach === "run";
    const paths = isLocal && owner ? [owner.path, ...scenarioPathsOf(owner.path)] : project.paths();
    return [document.path, ...paths.filter((path) => path !== document.path && project.has(path))];
  }

  /** The places of a key or, with `anyKey`, of all the keys of its root, as far as it reaches. */
  occurrences(key: Key, { anyKey = false, files = this.filesOf(key) } = {}): Occurrence[] {
    const { document, project } = this.file;
    const matches = (root: string, name: string) => (anyKey || name === key.key) && isCalled(key.root, root);
    const inFile = (path: string) => {
      const isLocal = path === key.owner?.path && (key.root.reach === "tool" || key.root.reach === "run");
      const tree = path === document.path ? document : isLocal ? project.document(path) : undefined;
      return tree
        ? occurrencesIn(tree, matches)
        : (project.summary(path)?.occurrences ?? []).filter(({ root, key }) => matches(root, key));
    };
    const reaches = this.reachOf(key);
    return files.flatMap(inFile).filter((occurrence) => reaches(this.ownerOf(occurrence)));
  }

  private reachOf({ dialect, root, owner }: Key): (other: Owner | undefined) => boolean {
    if (root.reach === "project" || root.reach === "platform")
      return (other) => !other || other.dialect === dialect.name;
    if (root.reach !== "agent" || !owner) return (other) => other === owner;
    const team = this.teamOf(owner);
    return (other) => other !== undefined && team.has(other);
  }

  /** All that share a tool's variables: its agents, their other tools, those tools' other agents, and so on. */
  private teamOf(start: Owner): Set<Owner> {
    const { file } = this;
    const agentsOf = (owner: Owner) => file.agentsOf(owner, owner.path).map(({ agent }) => agentKey(agent));
    const users = new Map<string, Owner[]>();
    for (const owner of [...new Set([file.document.path, ...file.project.paths()])].flatMap((path) =>
      this.ownersIn(path),
    )) {
      for (const agent of agentsOf(owner)) entry(users, agent, () => []).push(owner);
    }
    const team = new Set([start]);
    for (const owner of team) {
      for (const agent of agentsOf(owner)) {
        for (const user of users.get(agent) ?? []) team.add(user);
        users.delete(agent);
      }
    }
    return team;
  }
}
