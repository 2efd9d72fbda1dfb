import { baseName, folded } from "../text/paths";

export const SETTINGS_FILE = "tooldef.json";

const NAMED_KINDS = ["tool", "agent", "task", "scenarios"] as const;
const ENDINGS = ["json", "jsonc"];

export type FileKind = (typeof NAMED_KINDS)[number] | "settings" | "other";

const SUFFIX = new RegExp(`(?:\\.(${NAMED_KINDS.join("|")}))?\\.(?:${ENDINGS.join("|")})$`, "i");

const patternsOf = (kinds: readonly string[]) =>
  kinds.flatMap((kind) => ENDINGS.map((ending) => `*.${kind}.${ending}`));
/** A glob for these names, in any folder and any case. */
const anywhere = (patterns: readonly string[]) =>
  `**/{${patterns.join(",").replace(/[a-z]/g, (letter) => `[${letter}${letter.toUpperCase()}]`)}}`;

/**
 * The file names that are always checked, whatever the settings say. A test compares the extension's manifest with this
 * list.
 */
export const NAME_PATTERNS = patternsOf(NAMED_KINDS);
export const FILE_GLOB = anywhere([...NAME_PATTERNS, SETTINGS_FILE]);
export const SCENARIO_GLOB = anywhere(patternsOf(["scenarios"]));
/** What the names of the files of code and prompts end in. */
const SOURCE_ENDINGS = ["ts", "md", "txt"];
const SOURCE_SUFFIX = new RegExp(`\\.(?:${SOURCE_ENDINGS.join("|")})$`, "i");
export const SOURCE_GLOB = anywhere(SOURCE_ENDINGS.map((ending) => `*.${ending}`));

/** Whether a `$file` could name a file. */
export const isSourceName = (path: string): boolean => SOURCE_SUFFIX.test(path);

export const JSON_GLOB = anywhere(ENDINGS.map((ending) => `*.${ending}`));

export function kindOf(path: string): FileKind {
  const name = baseName(path);
  if (name.toLowerCase() === SETTINGS_FILE) return "settings";
  return (SUFFIX.exec(name)?.[1]?.toLowerCase() as FileKind | undefined) ?? "other";
}

export const isJsonName = (path: string): boolean => SUFFIX.test(path);

/** Whether a file goes to a platform as it is, and so may have no comments. */
export const isStrictJson = (path: string): boolean =>
  /\.json$/i.test(path) && !["settings", "scenarios"].includes(kindOf(path));

/** Folders that are never searched. */
export const isSkippedFolder = (name: string): boolean => name === "node_modules" || name.startsWith(".");

/** A path without `.json`, `.tool.json` and the like. */
export const withoutEnding = (path: string): string => path.replace(SUFFIX, "");

/** The part of the path that a tool file and its scenario file share, ignoring case. */
export const stemOf = (path: string): string => folded(withoutEnding(path));

const beside = (path: string, infixes: string[]) =>
  infixes.flatMap((infix) => ENDINGS.map((ending) => `${withoutEnding(path)}${infix}.${ending}`));

/** Where the tool of a scenario file may be, likeliest first. */
export const toolPathsOf = (scenarioPath: string): string[] => beside(scenarioPath, [".tool", ".agent", ".task", ""]);

export const scenarioPathsOf = (toolPath: string): string[] => beside(toolPath, [".scenarios"]);
