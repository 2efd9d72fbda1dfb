import { entry } from "../collections";

/** After so many files have changed, a new index costs less than searching them all for each word. */
const MOST_CHANGED = 50;

/** Finds the files that may have a word with a `_` in it. The index is built by the first search, and seldom again. */
export class WordIndex {
  private paths: Map<string, string[]> | undefined;
  private readonly changed = new Set<string>();

  constructor(private readonly files: ReadonlyMap<string, { readonly fullText: string }>) {}

  noteChange(path: string): void {
    if (this.paths && this.changed.add(path).size > MOST_CHANGED) this.paths = undefined;
  }

  pathsWith(word: string): string[] {
    this.paths ??= this.build();
    const candidates = new Set([...(this.paths.get(word) ?? []), ...this.changed]);
    return [...candidates].filter((path) => this.files.get(path)?.fullText.includes(word));
  }

  private build(): Map<string, string[]> {
    const paths = new Map<string, string[]>();
    for (const [path, { fullText }] of this.files) {
      // The `n` of a `\n` in a JSON string is no part of the next word.
      for (const word of new Set(fullText.match(/\\[nrt\\]|\w+/g)))
        if (word.includes("_")) entry(paths, word, () => []).push(path);
    }
    this.changed.clear();
    return paths;
  }
}
