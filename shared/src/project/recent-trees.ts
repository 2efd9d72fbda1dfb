// The trees of the closed files that were last asked for. At every keystroke, a file asks for the same few others:
// its tool, its scenarios, and the writers of a key. A tree takes many times the memory of its text, so few are kept.
import type { Document } from "../model/document";

const MOST_FILES = 32;
const MOST_CHARACTERS = 1_000_000;

interface File {
  readonly text: string;
}

/** A file over the whole allowance counts for only a part of it, since that file is the slowest to parse again. */
const weightOf = ({ text }: File) =>
  Math.min(Math.max(text.length, MOST_CHARACTERS / MOST_FILES), MOST_CHARACTERS * 0.6);

/** Its entries are in the order of their last use. */
export class RecentTrees extends Map<File, Document> {
  /** Keeps a tree as the newest, and drops the oldest ones that are over the allowance. */
  keep(file: File, document: Document): void {
    this.delete(file);
    let weight = 0;
    for (const kept of [...this.keys()].reverse()) {
      weight += weightOf(kept);
      if (weight > MOST_CHARACTERS) this.delete(kept);
    }
    this.set(file, document);
  }
}
