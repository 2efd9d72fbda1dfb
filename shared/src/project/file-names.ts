import type { FileKind } from "../model/document";
import { baseName } from "../text/paths";

export const SETTINGS_FILE = "tooldef.json";

const SUFFIX = /(?:\.(tool|agent|scenarios))?\.jsonc?$/;

export function kindOf(path: string): FileKind {
  const name = baseName(path);
  return name === SETTINGS_FILE ? "settings" : ((SUFFIX.exec(name)?.[1] as FileKind | undefined) ?? "other");
}

export const isJson = (path: string): boolean => SUFFIX.test(path);

/** Folders that are never searched. */
export const isSkippedFolder = (name: string): boolean => name === "node_modules" || name.startsWith(".");

const beside = (path: string, infixes: string[]) =>
  infixes.flatMap((infix) => [".json", ".jsonc"].map((ending) => path.replace(SUFFIX, "") + infix + ending));

/** Where the tool of a scenario file may be, likeliest first. */
export const toolPathsOf = (scenarioPath: string): string[] => beside(scenarioPath, [".tool", ".agent", ""]);

export const scenarioPathsOf = (toolPath: string): string[] => beside(toolPath, [".scenarios"]);
