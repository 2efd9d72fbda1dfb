import { entry, once } from "../collections";
import { globMatcher } from "../lazy";
import { folded, relativeTo, trailOf } from "../text/paths";

const MAX_LENGTH = 4096;
/** Matches a pattern from its first segment with a wildcard or an escape to its end. */
const WILD_PART = /(?:^|\/)[^/]*[*?()[\]{}\\|].*$/s;

interface Pattern {
  /** The indexes of the lists that contain the pattern. */
  readonly lists: number[];
  /** Called only for paths that start with the pattern's plain part. */
  matches(path: string): boolean;
}

/** A backslash divides folders, as on Windows. Before a wildcard or a bracket, it may also be an escape. */
function readingsOf(pattern: string): string[] {
  const readings = pattern.includes("\\")
    ? new Set([pattern.replace(/\\+/g, "/"), pattern.replace(/\\(?![*?()[\]{}!])/g, "/")])
    : [pattern];
  return [...readings].map((each) => each.replace(/^\.?\//, "").replace(/\/$/, ""));
}

/** A glob as the path that it starts with, and the rest, which has its wildcards. */
export function splitGlob(written: string): { path: string; rest: string } {
  const glob = readingsOf(written).at(-1) as string;
  const rest = /(?:^|\/)(?:\\[^/]|[^/\\])*?[*?()[\]{}|].*$/s.exec(glob)?.[0] ?? "";
  return { path: glob.slice(0, glob.length - rest.length).replaceAll("\\", ""), rest };
}

/**
 * The longest text that every matching path must contain. Testing for that text is far quicker than compiling and
 * running the glob.
 */
function longestPlainPart(glob: string): string {
  const parts = glob.includes("|") ? [] : glob.replace(/[([{\\].*/s, "").split(/[*?/+@!"]/);
  return parts.reduce((longest, part) => (part.length > longest.length ? part : longest), "");
}

/**
 * Lists of globs. A glob that names a folder matches everything in the folder. Globs are indexed
 * by the plain path that they start with, so a path is tested against few of them, and a glob with no wildcard needs
 * no library.
 */
export class Globs {
  private readonly byStart = new Map<string, Map<string, Pattern>>();
  private readonly spelt = once(() => new Set([...this.byStart.keys()].flatMap(trailOf)));

  constructor(
    private readonly folder: string,
    lists: readonly (readonly string[])[],
    private readonly ignoresCase: boolean,
  ) {
    lists.forEach((list, position) => {
      for (const glob of list.flatMap(readingsOf)) if (glob && glob.length < MAX_LENGTH) this.add(glob, position);
    });
  }

  private add(written: string, position: number): void {
    const glob = this.ignoresCase ? folded(written) : written;
    const start = glob.replace(WILD_PART, "");
    const patterns = entry(this.byStart, start, () => new Map());
    entry(patterns, glob, () => {
      if (start === glob) return { lists: [], matches: () => true };
      const matcher = once(() =>
        globMatcher()(glob.endsWith("*") ? glob : [glob, `${glob}/**`], { dot: true, nonegate: true }),
      );
      const clue = longestPlainPart(glob);
      return { lists: [], matches: (path: string) => path.includes(clue) && matcher()(path) };
    }).lists.push(position);
  }

  private relative(path: string): string {
    const relative = relativeTo(this.folder, path);
    return this.ignoresCase ? folded(relative) : relative;
  }

  /** The positions of the lists that match a path, in order. */
  matching(path: string): number[] {
    if (this.byStart.size === 0) return [];
    const relative = this.relative(path);
    const found = new Set<number>();
    for (const start of ["", ...trailOf(relative)])
      for (const { lists, matches } of this.byStart.get(start)?.values() ?? [])
        if (matches(relative)) for (const position of lists) found.add(position);
    return [...found].sort((a, b) => a - b);
  }

  /** Whether a glob starts with a path. */
  spellsOut(path: string): boolean {
    return this.spelt().has(this.relative(path));
  }

  /** Whether a glob starts with a folder, or with one that holds it. */
  leadsInto(folder: string): boolean {
    return this.spellsOut(folder) || trailOf(this.relative(folder)).some((start) => this.byStart.has(start));
  }
}
