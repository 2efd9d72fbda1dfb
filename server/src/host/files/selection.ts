// Which files a project wants, by their names and its settings.
import { baseName, isJsonName, isSkippedFolder, kindOf, LOCK_FILE, type Project, relativeTo } from "#core";

/** Whether a file is one of ours, by its name or by the settings, and is not excluded. */
export const isSelected = (project: Project, path: string): boolean =>
  (kindOf(path) !== "other" || (isJsonName(path) && baseName(path) !== LOCK_FILE && project.settings.includes(path))) &&
  !isExcluded(project, path);

export const isExcluded = ({ settings }: Project, path: string): boolean =>
  settings.excludes(path) && kindOf(path) !== "settings";

export const isInSkippedFolder = (folder: string, path: string): boolean =>
  relativeTo(folder, path).split("/").slice(0, -1).some(isSkippedFolder);
