// What must change when files or folders are renamed or moved, so that nothing loses its connection to them.
import { isJsonName, kindOf, scenarioPathsOf } from "../../model/file-names";
import type { Change } from "../../model/finding";
import type { Project } from "../../project/project";
import { followInLock } from "../../sync/lock";
import { FILE_KEY } from "../../syntax/sources";
import { baseName, trailOf } from "../../text/paths";
import { followInSettings } from "./moves-in-settings";
import { followInSources } from "./moves-in-sources";

export interface Move {
  readonly from: string;
  readonly to: string;
}

/** Where a file or folder will be after the moves. For one that stays, its own path. */
export type Destination = (path: string) => string;

/**
 * Each kind of text that holds paths has a function here, which gives the edits that keep its paths true. Edits are
 * made before the moves, so a change names a file by its old path.
 */
const FOLLOWERS: ((project: Project, destination: Destination) => Change[])[] = [
  followInSettings,
  followInSources,
  followInLock,
];

function destinationBy(moves: readonly Move[]): Destination {
  const targets = new Map(moves.map(({ from, to }) => [from, to]));
  return (path) => {
    const from = trailOf(path).findLast((each) => targets.has(each));
    return from === undefined ? path : targets.get(from) + path.slice(from.length);
  };
}

/** Scenarios belong to a tool by their name and folder, so they go where it goes. */
function scenarioMoves(project: Project, destination: Destination): Move[] {
  return project.paths().flatMap((from) => {
    const tool = kindOf(from) === "scenarios" && destination(from) === from ? project.toolPathOf(from) : undefined;
    const movedTool = tool && destination(tool);
    if (!movedTool || movedTool === tool || !isJsonName(movedTool) || kindOf(movedTool) === "scenarios") return [];
    const [json, jsonc] = scenarioPathsOf(movedTool);
    const to = (/c$/i.test(from) ? jsonc : json) as string;
    return to === from ? [] : { from, to };
  });
}

/** Whether a file has a syntax error, and may hold a path that the moves make untrue. */
function mayBeLeftWrong(project: Project, path: string, moves: readonly Move[], destination: Destination): boolean {
  const text = project.text(path) ?? "";
  const hasUnreadSource = project.fullText(path)?.includes(`"${FILE_KEY}"`);
  if (!hasUnreadSource && path !== project.settingsPath) return false;
  const isConcerned = destination(path) !== path || moves.some(({ from }) => text.includes(baseName(from)));
  return isConcerned && project.summary(path)?.isBroken === true;
}

export interface Followed {
  readonly changes: Change[];
  /** The files that must move too. */
  readonly moves: Move[];
  /** The files whose paths may not have followed, because of a syntax error. */
  readonly broken: string[];
}

/** What `moves` call for. No file is moved to a path that `isTaken`. */
export function followMoves(project: Project, moves: readonly Move[], isTaken: (move: Move) => boolean): Followed {
  const along = scenarioMoves(project, destinationBy(moves)).filter((move) => !isTaken(move));
  const destination = destinationBy([...moves, ...along]);
  return {
    changes: FOLLOWERS.flatMap((follow) => follow(project, destination)),
    moves: along,
    broken: project.paths().filter((path) => mayBeLeftWrong(project, path, moves, destination)),
  };
}
