// Finds any of many texts inside another text. A search takes no longer for a thousand entries than for one.
import { entry } from "../collections";
import type { Span } from "../syntax/node";

/** Entries are indexed by this many of their first characters. */
const PREFIX = 4;

export class Dictionary {
  private readonly entries = new Set<string>();
  /** The lengths of the entries that start alike. */
  private readonly lengths = new Map<string, Set<number>>();
  /** An entry that is shorter than `PREFIX` is its own prefix. */
  private readonly prefixLengths = new Set<number>();

  add(text: string): void {
    if (!text) return;
    const prefix = text.slice(0, PREFIX);
    this.entries.add(text);
    this.prefixLengths.add(prefix.length);
    entry(this.lengths, prefix, () => new Set()).add(text.length);
  }

  /** Where the entries stand in `text`, in order: at each place the longest that `counts`. */
  *spansIn(text: string, counts: (span: Span) => boolean = () => true): Generator<Span> {
    for (let start = 0; this.entries.size > 0 && start < text.length; ) {
      let end = start;
      for (const prefixLength of this.prefixLengths)
        for (const length of this.lengths.get(text.slice(start, start + prefixLength)) ?? []) {
          const span = { start, end: start + length };
          const isLonger = span.end > end && span.end <= text.length;
          if (isLonger && this.entries.has(text.slice(start, span.end)) && counts(span)) end = span.end;
        }
      if (end > start) yield { start, end };
      start = Math.max(end, start + 1);
    }
  }
}
