import { isInside, kindOf, type Project } from "#core";
import { isFolder } from "../workspace/files";
import { isInSkippedFolder, isSelected } from "../workspace/projects";

export interface DiskChange {
  readonly path: string;
  /** It was created or deleted, and not just changed. */
  readonly cameOrWent: boolean;
}

interface Effect {
  /** The project's files that must be read again. */
  readonly stale: readonly string[];
  /** The project may have other files now, or begin elsewhere. */
  readonly rescan: boolean;
}

export function effectOn(project: Project, { path, cameOrWent }: DiskChange): Effect {
  const movesProjects = cameOrWent && kindOf(path) === "settings";
  if (project.has(path)) return { stale: [path], rescan: movesProjects };
  const isNear = isInside(project.folder, path)
    ? !isInSkippedFolder(project.folder, path)
    : isInside(path, project.folder);
  if (!isNear) return { stale: [], rescan: movesProjects };
  // A folder that moves is one event, for all that is in it.
  const stale = cameOrWent ? project.paths().filter((each) => isInside(path, each)) : [];
  return { stale, rescan: isSelected(project, path) || stale.length > 0 || (cameOrWent && isFolder(path)) };
}
