// Applies changes on disk to the projects. That costs one look at each changed path, and one at each file of a project.
import { baseName, isInside, isSkippedFolder, kindOf, trailOf } from "#core";
import { isFile, isFolder, isLink } from "../../host/files/files";
import { IGNORE_FILE } from "../../host/files/ignored";
import type { ProjectOnDisk } from "../../host/files/project-on-disk";
import type { Projects } from "../../host/files/projects";
import { isInSkippedFolder, isSelected } from "../../host/files/selection";

/** For each path, true if the file was created or deleted, and false if it was only changed. */
export type DiskChanges = ReadonlyMap<string, boolean>;

/** Whether a change to a path may move a project's boundary, or change what git ignores in the project. */
function isLandmark({ folder }: ProjectOnDisk, path: string, cameOrWent: boolean): boolean {
  const name = baseName(path);
  if (name !== IGNORE_FILE && !(cameOrWent && kindOf(path) === "settings")) return false;
  return isInside(folder, path) ? !isInSkippedFolder(folder, path) : isInside(path.slice(0, -name.length), folder);
}

function bringsFiles(home: ProjectOnDisk, path: string, cameOrWent: boolean): boolean {
  if (!isInside(home.folder, path)) return cameOrWent && isInside(path, home.folder);
  if (home.lists(path) || isInSkippedFolder(home.folder, path)) return false;
  if (isSelected(home.project, path)) return !home.leavesOut(path);
  return cameOrWent && !isSkippedFolder(baseName(path)) && isFolder(path) && !home.leavesOut(path, true);
}

/** Notes in a project which files to read again, and whether to search it again. */
function applyTo(home: ProjectOnDisk, changes: DiskChanges): void {
  // When a folder moves, there is one event for the folder and none for its files.
  const hasMoved = (path: string) => trailOf(path).some((each) => changes.get(each));
  const isTouched = (path: string | undefined) => path !== undefined && (changes.has(path) || hasMoved(path));
  const { found, project } = home;
  const touched = home.knownFiles().filter((path) => isTouched(path) || isTouched(found.targets.get(path)));
  const users = project
    .sourcePaths()
    .filter(isTouched)
    .flatMap((path) => project.usersOf(path));
  for (const path of [...touched, ...users]) home.reread(path);

  // Many programs save by putting a new file in the place of the old.
  const isOnlySaved = (path: string) => changes.has(path) && isFile(path) && !isLink(path) && !found.targets.has(path);
  const mayHaveGone = (path: string) => hasMoved(path) && !project.has(path);
  const isOutdated =
    touched.some((path) => hasMoved(path) && !isOnlySaved(path)) ||
    [...found.nested, ...project.unreadable.keys()].some(mayHaveGone) ||
    [...changes].some(([path, cameOrWent]) => bringsFiles(home, path, cameOrWent));
  if (isOutdated) home.outdate();
}

export function applyDiskChanges(projects: Projects, changes: DiskChanges): void {
  const movesProjects = (home: ProjectOnDisk) =>
    trailOf(home.folder).some((each) => changes.get(each)) ||
    [...changes].some(([path, cameOrWent]) => isLandmark(home, path, cameOrWent));
  for (const home of projects.all) applyTo(home, changes);
  // A new folder may have a `tooldef.json` in it.
  if (projects.all.some((home) => home.needsSearch || movesProjects(home))) projects.reconsider();
}
