import { globMatcher } from "../lazy";
import { SEVERITIES, type Severity } from "../model/finding";
import { field, isString, itemsOf, membersOf, type Node } from "../syntax/node";
import { relativeTo } from "../text/paths";

export type Level = Severity | "off";

const MAX_GLOB_LENGTH = 4096;

type Matcher = (path: string) => boolean;

const patternsIn = (list: Node | undefined) =>
  itemsOf(list)
    .filter(isString)
    .map(({ value }) => value);
const tidy = (pattern: string) => pattern.replace(/^\.?\//, "").replace(/\/$/, "");

function levelsIn(node: Node | undefined): [string, Level][] {
  const valid = membersOf(field(node, "rules")).filter(({ value }) => ["off", ...SEVERITIES].includes(value as Level));
  return valid.map(({ key, value }) => [key.value, value as Level]);
}

/** What the settings say. A part with a mistake in it is passed over, and the rest holds. */
export class Settings {
  /** The names of its lists. One that is called after a root has that root's keys. */
  readonly lists: ReadonlySet<string>;
  /** Changes when the set of the project's files may. */
  readonly selection: string;
  readonly includes: Matcher;
  readonly excludes: Matcher;
  private readonly attached: { agent: Matcher; tools: Matcher }[];
  private readonly levels: [string, Level][];
  private readonly overrides: { files: Matcher; levels: [string, Level][] }[];

  constructor(
    private readonly folder: string,
    root?: Node,
  ) {
    const [include, exclude] = [patternsIn(field(root, "include")), patternsIn(field(root, "exclude"))];
    this.selection = JSON.stringify([include, exclude]);
    this.includes = this.matcher(include);
    this.excludes = this.matcher(exclude);
    this.lists = new Set(membersOf(root).flatMap(({ type, key }) => (type === "array" ? key.value : [])));
    this.attached = membersOf(field(root, "attach")).map((member) => ({
      agent: this.matcher([member.key.value]),
      tools: this.matcher(patternsIn(member)),
    }));
    this.levels = levelsIn(root);
    this.overrides = itemsOf(field(root, "overrides")).map((override) => ({
      files: this.matcher(patternsIn(field(override, "files"))),
      levels: levelsIn(override),
    }));
  }

  /** A pattern that ends in a folder's name matches all that is in the folder. */
  private matcher(patterns: readonly string[]): Matcher {
    const globs = patterns.map(tidy).filter((glob) => glob && glob.length < MAX_GLOB_LENGTH);
    if (globs.length === 0) return () => false;
    const matches = globMatcher()(
      globs.flatMap((glob) => (glob.endsWith("*") ? glob : [glob, `${glob}/**`])),
      { dot: true, nonegate: true },
    );
    return (path) => matches(relativeTo(this.folder, path));
  }

  /** Tests for the agents that a tool file is attached to. */
  agentsOf(toolPath: string): Matcher[] {
    return this.attached.filter(({ tools }) => tools(toolPath)).map(({ agent }) => agent);
  }

  hasAttach(agentPath: string): boolean {
    return this.attached.some(({ agent }) => agent(agentPath));
  }

  levelsFor(path: string): ReadonlyMap<string, Level> {
    const overrides = this.overrides.filter(({ files }) => files(path));
    return new Map([...this.levels, ...overrides.flatMap(({ levels }) => levels)]);
  }
}
