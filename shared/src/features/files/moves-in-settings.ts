// The globs of `tooldef.json`, after files have moved.
import { isJsonName, kindOf } from "../../model/file-names";
import type { Change } from "../../model/finding";
import { splitGlob } from "../../project/globs";
import type { Project } from "../../project/project";
import { type GlobList, globListsIn } from "../../project/settings";
import { type Edit, replace } from "../../syntax/edits";
import { append } from "../../syntax/insert";
import { isBroken } from "../../syntax/parse";
import { folderOf, globFor, isInside, pathIn, relativeTo } from "../../text/paths";
import type { Destination } from "./moves";

/** Whether a file that has slipped out of a list's wildcards is added to the list by name. */
function staysIn({ setting }: GlobList, project: Project, from: string, to: string): boolean {
  if (folderOf(from) === folderOf(to)) return true;
  // In another folder, the wildcards of that folder say what is meant, if there are any.
  const { settings } = project;
  return (
    setting === "include" || setting === "start" || (setting === "attach" && settings.attachingTool(to).length === 0)
  );
}

export function followInSettings(project: Project, destination: Destination): Change[] {
  const { folder, settingsPath, settings } = project;
  const syntax = project.document(settingsPath)?.syntax;
  // Settings that move with their whole folder keep their meaning.
  if (!syntax || isBroken(syntax) || destination(settingsPath) !== settingsPath) return [];

  const { text, root } = syntax;

  /** A glob whose plain start has moved within the project. */
  function rewritten(glob: string): string {
    const { path, rest } = splitGlob(glob);
    const [from, to] = [pathIn(folder, path), destination(pathIn(folder, path))];
    return path && to !== from && isInside(folder, to) ? globFor(relativeTo(folder, to)) + rest : glob;
  }

  const moved = project
    .paths()
    .filter(
      (path) => destination(path) !== path && isInside(folder, destination(path)) && isJsonName(destination(path)),
    );

  function editsOf(list: GlobList): Edit[] {
    const [before, after] = [list.globs.map(({ value }) => value), list.globs.map(({ value }) => rewritten(value))];
    const edits = list.globs.flatMap((node, at) =>
      after[at] === node.value ? [] : replace(node, JSON.stringify(after[at])),
    );
    const globs = settings.globs([before, after]);
    const lost = moved.filter((from) => {
      const to = destination(from);
      const needsNoInclude = list.setting === "include" && kindOf(to) !== "other";
      const hasSlipped = globs.matching(from).includes(0) && !globs.matching(to).includes(1);
      return hasSlipped && !needsNoInclude && staysIn(list, project, from, to);
    });
    const added = lost.map((path) => JSON.stringify(globFor(relativeTo(folder, destination(path)))));
    return list.array && added.length > 0 ? [...edits, ...append(text, list.array, added.join(", "))] : edits;
  }

  const edits = globListsIn(root).flatMap(editsOf);
  return edits.length > 0 ? [{ path: settingsPath, edits }] : [];
}
