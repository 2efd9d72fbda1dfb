// Finds the key at a position, and every place in the project that means the same key.
import { entry } from "../../collections";
import { DIALECTS } from "../../dialects";
import type { Dialect, Root } from "../../model/dialect";
import type { Name, Read } from "../../model/document";
import { keySpan, nameSpan } from "../../model/spans";
import { agentKey } from "../../project/facts";
import type { FileInProject } from "../../project/file-in-project";
import { type Occurrence, type Owner, occurrencesIn, ownersOf } from "../../project/summary";
import { SECRETS } from "../../scenarios/format/mentions";
import type { Span } from "../../syntax/node";
import { documentWithCalls, mayHaveCalls } from "./calls";
import { nameAt, readAt, type Spot, spotAt } from "./locate";

export interface Key {
  readonly dialect: Dialect;
  readonly root: Root;
  readonly key: string;
  /** The tool, or the agent's prose, in which the key was found. */
  readonly owner: Owner | undefined;
}

export interface KeyAtCursor extends Key {
  readonly span: Span;
  readonly spot: Spot;
  readonly read?: Read;
  readonly name?: Name;
}

/** Whether a root goes by a name, in a tool or in a scenario. */
export const isCalled = (root: Root, name: string): boolean =>
  name === root.name || (name === SECRETS && root.secret === true);

/** Whether a root's keys are visible only inside one tool. */
export const isLocal = ({ reach }: Root): boolean => reach === "tool" || reach === "run";

/** Whether a root's keys are shared among tools. */
export const isShared = ({ reach }: Root): boolean => reach === "project" || reach === "agent";

/** The path of the current file, and then those of the project's other files. */
export const pathsOf = ({ document, project }: FileInProject): string[] => [
  ...new Set([document.path, ...project.paths()]),
];

/** Finds keys in a project. For the current file it uses the given version, which may not be the project's. */
export class KeyFinder {
  private readonly owners = new Map<string, readonly Owner[]>();

  constructor(private readonly file: FileInProject) {}

  at(offset: number, spot = spotAt(this.file, offset)): KeyAtCursor | undefined {
    const { file } = this;
    if (!spot) return undefined;
    const read = readAt(spot, offset);
    const name = read ? undefined : nameAt(file, spot, offset);
    const [rootName, key] = read ? [read.known?.name, read.path[0]] : [name?.root, name?.key];
    if (rootName === undefined) return undefined;
    const own = file.document.dialect ?? file.subject?.dialect;
    const dialect = own ?? DIALECTS.find(({ roots }) => roots.has(rootName));
    const root = [...(dialect?.roots.values() ?? [])].find((each) => isCalled(each, rootName));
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
    if (typeof owner === "object") return this.ownersIn(owner.path)[owner.index];
    const toolPath = path === this.file.project.settingsPath ? undefined : this.file.project.toolPathOf(path);
    return (toolPath === undefined ? [] : this.ownersIn(toolPath)).find(
      ({ role, name }) => role !== "prose" && (owner === undefined || name === owner),
    );
  }

  /** The files in which a key may stand. */
  filesOf({ root, owner }: Key): string[] {
    const { document, project } = this.file;
    const withCalls = () => project.paths().filter((path) => mayHaveCalls(this.file, path));
    const paths =
      isLocal(root) && owner
        ? [...new Set([owner.path, ...project.scenarioPathsOf(owner.path), ...withCalls()])]
        : project.paths();
    return [document.path, ...paths.filter((path) => path !== document.path && project.has(path))];
  }

  /** The places of a key or, with `anyKey`, of all the keys of its root, as far as it reaches. */
  occurrences(key: Key, { anyKey = false, files = this.filesOf(key) } = {}): Occurrence[] {
    const { document, project } = this.file;
    const isRoot = (root: string) => isCalled(key.root, root);
    const inFile = (path: string) => {
      const isHome = path === key.owner?.path && isLocal(key.root);
      // Reading a file's calls means parsing their tools too, so it is done only if the key may stand there.
      const mayBeInCall = mayHaveCalls(this.file, path) && (anyKey || project.text(path)?.includes(key.key));
      const needsTree = path === document.path || isHome || mayBeInCall;
      const tree = needsTree ? documentWithCalls(this.file, path) : undefined;
      return tree
        ? occurrencesIn(tree, isRoot, anyKey ? undefined : key.key)
        : (project.summary(path)?.occurrences ?? []).filter(
            (each) => (anyKey || each.key === key.key) && isRoot(each.root),
          );
    };
    const reaches = this.reachOf(key);
    return files.flatMap((path) => {
      const reached = inFile(path).filter((occurrence) => reaches(this.ownerOf(occurrence)));
      // One place may count for several tools, or be both a declaration and a mention.
      const places = new Map<number, Occurrence>();
      for (const each of reached) entry(places, each.start, () => each);
      return [...places.values()];
    });
  }

  hasNoAgent(owner: Owner | undefined): boolean {
    return !owner || this.file.agentsOf(owner, owner.path).length === 0;
  }

  /** Returns a test of whether a tool may see the key. A tool with no agent could belong to any agent. */
  mayReach(key: Key): (other: Owner | undefined) => boolean {
    const reaches = this.reachOf(key);
    return (other) => reaches(other) || (key.root.reach === "agent" && this.hasNoAgent(other));
  }

  private reachOf({ dialect, root, owner }: Key): (other: Owner | undefined) => boolean {
    if (root.reach === "project" || root.reach === "platform")
      return (other) => !other || other.dialect === dialect.name;
    if (root.reach !== "agent" || !owner) return (other) => other === owner;
    const team = this.teamOf(owner);
    return (other) => other !== undefined && team.has(other);
  }

  /**
   * The agents and tools that share a tool's variables: its agents, their other tools, those tools' other agents, and
   * so on.
   */
  private teamOf(start: Owner): Set<Owner> {
    const { file } = this;
    const agentsOf = (owner: Owner) => file.agentsOf(owner, owner.path).map(({ agent }) => agentKey(agent));
    const users = new Map<string, Owner[]>();
    for (const owner of pathsOf(file).flatMap((path) => this.ownersIn(path))) {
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
