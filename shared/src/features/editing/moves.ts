// What must change when files or folders are renamed or moved, so that nothing loses its connection to them.
import { isJsonName, kindOf, scenarioPathsOf } from "../../model/file-names";
import type { Change } from "../../model/finding";
import type { Project } from "../../project/project";
import { followInLock } from "../../sync/lock";
import { isInside } from "../../text/paths";
import { followInSources } from "../files/paths";
import { followInSettings } from "./moves-in-settings";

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

const destinationBy =
  (moves: readonly Move[]): Destination =>
  (path) => {
    const move = moves.find(({ from }) => isInside(from, path));
    return move ? move.to + path.slice(move.from.length) : path;
  };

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

/** The edits that `moves` call for, and the files that must move too. No file is moved to a path that `isTaken`. */
export function followMoves(
  project: Project,
  moves: readonly Move[],
  isTaken: (move: Move) => boolean,
): { changes: Change[]; moves: Move[] } {
  const along = scenarioMoves(project, destinationBy(moves)).filter((move) => !isTaken(move));
  const destination = destinationBy([...moves, ...along]);
  return { changes: FOLLOWERS.flatMap((follow) => follow(project, destination)), moves: along };
}
