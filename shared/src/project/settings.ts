// `tooldef.json`: its shape, and what it says.
import { globMatcher } from "../lazy";
import { nameIn } from "../lowering/names";
import type { Format } from "../model/dialect";
import { SEVERITIES, type Severity } from "../model/finding";
import { arrayOf, choice, mapOf, object, SCHEMA_FIELD, string } from "../model/shape";
import { RULES, summaryOf } from "../rules/catalog";
import { field, isString, itemsOf, membersOf, type Node } from "../syntax/node";
import { relativeTo } from "../text/paths";
import { SETTINGS_FILE } from "./file-names";

export type Level = Severity | "off";

const LEVELS: Record<Level, string> = {
  error: "Fails `tooldef check`.",
  warning: "Counts towards `--max-warnings`.",
  info: "Is shown, and fails nothing.",
  hint: "Is barely shown.",
  off: "Is not reported.",
};
const LISTED_ROOTS = ["secrets", "userdata"];

const GLOB = { regex: /^[^!]/, wanted: "a glob with no `!` in front. To leave files out, use `exclude`" };

const globs = (doc: string, required = false) =>
  arrayOf(string("A glob, relative to this file.", { required: true, pattern: GLOB }), doc, { required });

const rules = object(
  "`rules`",
  Object.fromEntries([...RULES.values()].map((rule) => [rule.code, choice(summaryOf(rule), LEVELS)])),
  { doc: "The level of each finding, by its code." },
);

export const SETTINGS: Format = {
  shape: object(`\`${SETTINGS_FILE}\``, {
    ...SCHEMA_FIELD,
    include: globs("Files to check besides `*.tool.json`, `*.agent.json` and `*.scenarios.json`."),
    exclude: globs("Files to leave alone, besides `node_modules` and dot folders."),
    secrets: arrayOf(
      string("A secret's name."),
      "The names of the secrets in the Talqing workspace. Once they are listed, any other is a warning.",
    ),
    userdata: arrayOf(string("A key of `userdata`."), "The `userdata` keys that sessions start with."),
    attach: mapOf(globs("The tool files that this agent uses."), "For each agent file, the tool files that it uses."),
    rules,
    overrides: arrayOf(
      object("an override", { files: globs("The files that it is for.", true), rules }),
      "Other levels for some files. A later override wins.",
    ),
  }),
  lower(root, lowering) {
    lowering.walk(root, this.shape);
    const about = () => ({ origin: `Listed in \`${SETTINGS_FILE}\`` });
    const listed = (name: string) => itemsOf(field(root, name)).filter(isString);
    return {
      tools: [],
      names: LISTED_ROOTS.flatMap((name) => listed(name).map((node) => nameIn(node, name, "declaration", about))),
    };
  },
};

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
  /** The roots whose keys are listed. */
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
    this.lists = new Set(LISTED_ROOTS.filter((name) => field(root, name)?.type === "array"));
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
