// Finds any of many texts inside another text. A search takes no longer for a thousand entries than for one.
import { EMPTY, entry } from "../collections";
import type { Span } from "../syntax/node";

/** Entries are indexed by this many of their first characters. */
const PREFIX = 4;

export class Dictionary {
  private readonly entries = new Set<string>();
  /** The lengths of the entries that start alike. */
  private readonly lengths = new Map<string, Set<number>>();
  /** An entry that is shorter than `PREFIX` is its own prefix. */
  private readonly prefixLengths = new Set<number>();
  /** The code of each entry's first character, which rules out most places without cutting a prefix there. */
  private readonly initials = new Set<number>();

  get isEmpty(): boolean {
    return this.entries.size === 0;
  }

  add(text: string): void {
    if (!text) return;
    const prefix = text.slice(0, PREFIX);
    this.entries.add(text);
    this.initials.add(text.charCodeAt(0));
    this.prefixLengths.add(prefix.length);
    entry(this.lengths, prefix, () => new Set()).add(text.length);
  }

  /** Where the entries stand in `text`, in order: at each place the longest that `counts`. */
  spansIn(text: string, counts: (span: Span) => boolean = () => true): Span[] {
    const spans: Span[] = [];
    for (let start = 0; !this.isEmpty && start < text.length; start++) {
      if (!this.initials.has(text.charCodeAt(start))) continue;
      let end = start;
      for (const prefixLength of this.prefixLengths)
        for (const length of this.lengths.get(text.slice(start, start + prefixLength)) ?? EMPTY) {
          const span = { start, end: start + length };
          const isLonger = span.end > end && span.end <= text.length;
          if (isLonger && this.entries.has(text.slice(start, span.end)) && counts(span)) end = span.end;
        }
      if (end === start) continue;
      spans.push({ start, end });
      start = end - 1;
    }
    return spans;
  }
}
