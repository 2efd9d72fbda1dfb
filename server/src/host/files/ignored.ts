import { readFileSync } from "node:fs";
import { posix } from "node:path";
import type { Ignore } from "ignore";
import { entry, isInside, pathIn, relativeTo, trailOf } from "#core";
import { ignoringErrors, isFile, repositoryOf } from "./files";
import { IGNORES_CASE } from "./spelling";

export const IGNORE_FILE = ".gitignore";

interface IgnoreFile {
  readonly folder: string;
  readonly rules: Ignore;
}

/** A folder's path ends in a slash here, since a rule may be for folders only. */
const verdictOf = ({ folder, rules }: IgnoreFile, path: string) => rules.test(relativeTo(folder, path));

/** What the `.gitignore` files of a repository leave out of a project. They are read once. */
export class Ignored {
  private readonly inForce = new Map<string, IgnoreFile[]>();
  private readonly top: string;

  constructor(
    private readonly root: string,
    /** A path that the settings spell out is never ignored. */
    private readonly isAskedFor: (path: string) => boolean = () => false,
  ) {
    this.top = repositoryOf(root) ?? root;
  }

  /**
   * The ignore files that apply in a folder, innermost first. One that ignores the folder itself is left out, since the
   * user chose to enter the folder.
   */
  private filesFor(folder: string): IgnoreFile[] {
    if (!isInside(this.top, folder)) return [];
    return entry(this.inForce, folder, () => {
      const outer = folder === this.top ? [] : this.filesFor(posix.dirname(folder));
      const kept = outer.filter((file) => !verdictOf(file, `${folder}/`).ignored);
      const path = pathIn(folder, IGNORE_FILE);
      const text = isFile(path) ? ignoringErrors(() => readFileSync(path, "utf8")) : undefined;
      if (!text) return kept;
      const ignore = require("ignore") as typeof import("ignore");
      return [{ folder, rules: ignore({ ignoreCase: IGNORES_CASE, allowRelativePaths: true }).add(text) }, ...kept];
    });
  }

  /** Whether a rule matches this very path. The folders above the path are not considered. */
  has(path: string, isFolder: boolean): boolean {
    for (const file of this.filesFor(posix.dirname(path))) {
      const { ignored, unignored } = verdictOf(file, isFolder ? `${path}/` : path);
      if (ignored || unignored) return ignored && !this.isAskedFor(path);
    }
    return false;
  }

  /** Whether a path is ignored, or any folder between the project's folder and that path. */
  covers(path: string, isFolder = false): boolean {
    return trailOf(path).some((each) => each.length > this.root.length && this.has(each, isFolder || each !== path));
  }
}
