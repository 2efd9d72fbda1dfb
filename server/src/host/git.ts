// What sync asks git. Outside a repository, or where git is not installed, every answer is empty.
import { spawnSync } from "node:child_process";
import { entry, MAX_BYTES, once, relativeTo } from "#core";
import { repositoryOf } from "./files/files";

/** How far back the history of one file is searched. */
const MOST_COMMITS = 200;

/** What `branch` gives outside a repository. */
export const NO_BRANCH = "";

export class Git {
  private readonly isRepository: boolean;
  private readonly texts = new Map<string, string | undefined>();

  /** All paths are absolute, and inside `folder`. */
  constructor(private readonly folder: string) {
    this.isRepository = repositoryOf(folder) !== undefined;
  }

  private run(args: readonly string[], input?: string): Buffer | undefined {
    if (!this.isRepository) return undefined;
    // A partial clone would otherwise fetch what it lacks.
    const env = { ...process.env, GIT_NO_LAZY_FETCH: "1" };
    const options = { cwd: this.folder, env, input, maxBuffer: 16 * MAX_BYTES, timeout: 30_000, windowsHide: true };
    const { status, stdout } = spawnSync("git", args, options);
    return status === 0 ? stdout : undefined;
  }

  private lines(args: readonly string[], separator = "\n"): string[] {
    return (this.run(args)?.toString().split(separator) ?? []).filter(Boolean);
  }

  /** The branch that is checked out. A detached head counts as a branch of its own. */
  readonly branch = once(
    () => this.lines(["symbolic-ref", "--quiet", "HEAD"])[0] ?? this.lines(["rev-parse", "HEAD"])[0] ?? NO_BRANCH,
  );

  readonly hasOtherBranches = once(() =>
    this.lines(["for-each-ref", "--count=2", "--format=%(refname)", "refs/heads"]).some((ref) => ref !== this.branch()),
  );

  /** The commits of this branch that changed any of the files, newest first. */
  commitsOf(paths: readonly string[]): string[] {
    const names = paths.map((path) => relativeTo(this.folder, path));
    const options = ["--full-history", `--max-count=${MOST_COMMITS}`];
    return this.lines(["--literal-pathspecs", "rev-list", ...options, "HEAD", "--", ...names]);
  }

  /** For each JSON file that a commit of this branch has moved, where it was before. */
  private readonly moves = once(() => {
    const options = ["--no-show-signature", "--format=", "--relative", "-z", "-M", "--diff-filter=R", "--name-status"];
    const words = this.lines(["log", ...options, "HEAD", "--", "*.json", "*.jsonc"], "\0");
    const moves = new Map<string, string[]>();
    for (let at = 0; at + 2 < words.length; at += 3)
      entry(moves, `${this.folder}/${words[at + 2]}`, () => []).push(`${this.folder}/${words[at + 1]}`);
    return moves;
  });

  formerPathsOf(path: string): string[] {
    const paths = new Set([path]);
    for (const each of paths) for (const former of this.moves().get(each) ?? []) paths.add(former);
    return [...paths].slice(1);
  }

  private objectName(commit: string, path: string): string {
    return `${commit}:./${relativeTo(this.folder, path)}`;
  }

  /** Reads many files of many commits with one run of git, so that `textAt` has them at hand. */
  preload(commits: readonly string[], paths: readonly string[]): void {
    const names = commits.flatMap((commit) => paths.map((path) => this.objectName(commit, path)));
    const wanted = [...new Set(names)].filter((name) => !this.texts.has(name) && !name.includes("\n"));
    const output = wanted.length > 0 ? this.run(["cat-file", "--batch"], `${wanted.join("\n")}\n`) : undefined;
    let at = 0;
    for (const name of wanted) {
      this.texts.set(name, undefined);
      if (!output) continue;
      const start = output.indexOf("\n", at) + 1;
      const [, type, size] = /^[\da-f]+ (\w+) (\d+)\n$/.exec(output.toString("utf8", at, start)) ?? [];
      at = type ? start + Number(size) + 1 : start;
      if (type === "blob") this.texts.set(name, new TextDecoder().decode(output.subarray(start, at - 1)));
    }
  }

  /** A file's text in a commit, without its BOM. */
  textAt(commit: string, path: string): string | undefined {
    this.preload([commit], [path]);
    return this.texts.get(this.objectName(commit, path));
  }

  /** Whether the last commit has this text for a file, whatever its line ends. */
  isCommitted(path: string, text: string): boolean {
    return this.textAt("HEAD", path)?.replaceAll("\r\n", "\n") === text.replaceAll("\r\n", "\n");
  }
}
