import { SEVERITIES, type Severity } from "../model/finding";
import { type Edit, insert } from "../syntax/edits";
import { addAt, inlineJson, unlessBlocked } from "../syntax/insert";
import { field, isObject, isString, itemsOf, membersOf, type Node, type StringNode } from "../syntax/node";
import { isBroken, type Syntax } from "../syntax/parse";
import { Globs } from "./globs";

export type Level = Severity | "off";

const patternsIn = (list: Node | undefined) =>
  itemsOf(list)
    .filter(isString)
    .map(({ value }) => value);

/** One of the lists of globs in the settings. */
export interface GlobList {
  readonly setting: "include" | "exclude" | "start" | "attach" | "overrides";
  readonly globs: readonly StringNode[];
  /** Left out for a key of `attach`, which is a glob by itself. */
  readonly array?: Node;
}

export function globListsIn(root: Node | undefined): GlobList[] {
  const list = (setting: GlobList["setting"], array: Node | undefined): GlobList[] =>
    array?.type === "array" ? [{ setting, globs: array.children.filter(isString), array }] : [];
  return [
    ...(["include", "exclude", "start"] as const).flatMap((setting) => list(setting, field(root, setting))),
    ...membersOf(field(root, "attach")).flatMap((member): GlobList[] => [
      { setting: "attach", globs: [member.key] },
      ...list("attach", member),
    ]),
    ...itemsOf(field(root, "overrides")).flatMap((override) => list("overrides", field(override, "files"))),
  ];
}

function levelsIn(node: Node | undefined): [string, Level][] {
  const valid = membersOf(field(node, "rules")).filter(({ value }) => ["off", ...SEVERITIES].includes(value as Level));
  return valid.map(({ key, value }) => [key.value, value as Level]);
}

/** For each environment that the settings name, the defaults that it gives to variables. */
export function environmentsIn(root: Node | undefined): Map<string, ReadonlyMap<string, string>> {
  const varsIn = (environment: Node) =>
    new Map(
      membersOf(field(environment, "vars")).flatMap((each) => (isString(each) ? [[each.key.value, each.value]] : [])),
    );
  return new Map(membersOf(field(root, "environments")).map((each) => [each.key.value, varsIn(each)]));
}

/** The edits that add to a list or a map in the settings. With no `syntax`, they write a new file. */
export function additionToSettings(
  syntax: Syntax | undefined,
  name: string,
  entries: unknown[] | Map<string, unknown>,
): Edit[] | undefined {
  if (!syntax) return [insert(0, `{\n  ${JSON.stringify(name)}: ${inlineJson(entries)}\n}\n`)];
  const { root, text } = syntax;
  return isBroken(syntax) || !isObject(root) ? undefined : unlessBlocked(() => addAt(text, root, [name], entries));
}

/** The contents of `tooldef.json`. A part with a mistake is ignored, and the rest still applies. */
export class Settings {
  /** The names of the fields that are lists. A list named after a root, such as `secrets`, has that root's keys. */
  readonly lists: ReadonlySet<string>;
  /** The kinds of session that the project has calls of. Empty if it does not say. */
  readonly sessions: readonly string[];
  readonly environments: ReturnType<typeof environmentsIn>;
  /** A text that changes whenever `include` or `exclude` does. */
  readonly selection: string;
  private readonly included: Globs;
  private readonly excluded: Globs;
  private readonly attachedAgents: Globs;
  private readonly attachedTools: Globs;
  private readonly overridden: Globs;
  private readonly starting: Globs | undefined;
  private readonly levels: [string, Level][];
  private readonly overrides: [string, Level][][];
  /** Compiles lists of globs as this project reads them. */
  readonly globs: (lists: readonly string[][]) => Globs;

  constructor(folder: string, root?: Node, ignoresCase = false) {
    const globs = (lists: readonly string[][]) => new Globs(folder, lists, ignoresCase);
    this.globs = globs;
    const [include, exclude] = [patternsIn(field(root, "include")), patternsIn(field(root, "exclude"))];
    const [attach, overrides] = [membersOf(field(root, "attach")), itemsOf(field(root, "overrides"))];
    this.selection = JSON.stringify([include, exclude]);
    this.lists = new Set(membersOf(root).flatMap(({ type, key }) => (type === "array" ? key.value : [])));
    this.included = globs([include]);
    this.excluded = globs([exclude]);
    this.attachedAgents = globs(attach.map(({ key }) => [key.value]));
    this.attachedTools = globs(attach.map(patternsIn));
    this.overridden = globs(overrides.map((override) => patternsIn(field(override, "files"))));
    const start = patternsIn(field(root, "start"));
    this.starting = start.length > 0 ? globs([start]) : undefined;
    this.sessions = patternsIn(field(root, "sessions"));
    this.environments = environmentsIn(root);
    this.levels = levelsIn(root);
    this.overrides = overrides.map(levelsIn);
  }

  includes(path: string): boolean {
    return this.included.matching(path).length > 0;
  }

  excludes(path: string): boolean {
    return this.excluded.matching(path).length > 0;
  }

  /** Whether `include` spells out the name of a file or folder, as `build/*.json` does that of `build`. */
  asksFor(path: string): boolean {
    return this.included.spellsOut(path);
  }

  /** Whether `include` or `attach` expects files in a folder. */
  expectsFilesIn(folder: string): boolean {
    return [this.included, this.attachedAgents, this.attachedTools].some((globs) => globs.leadsInto(folder));
  }

  /** The entries of `attach`, by their positions, that give a tool file to an agent. */
  attachingTool(toolPath: string): number[] {
    return this.attachedTools.matching(toolPath);
  }

  /** The entries of `attach`, by their positions, whose key matches an agent's file. */
  attachingTo(agentPath: string): number[] {
    return this.attachedAgents.matching(agentPath);
  }

  hasAttach(agentPath: string): boolean {
    return this.attachingTo(agentPath).length > 0;
  }

  /** Whether `start` names an agent's file. Undefined if there is no `start`. */
  startsAt(agentPath: string): boolean | undefined {
    return this.starting && this.starting.matching(agentPath).length > 0;
  }

  levelsFor(path: string): ReadonlyMap<string, Level> {
    return new Map([...this.levels, ...this.overridden.matching(path).flatMap((at) => this.overrides[at] ?? [])]);
  }
}
