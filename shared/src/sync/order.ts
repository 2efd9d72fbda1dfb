// The order in which to publish things that need each other to be published first.

export interface Pass<T> {
  readonly item: T;
  /** Set on the first of an item's two passes: what it is published without, to break a circle. */
  readonly without?: readonly T[];
}

/** `start`, and all that it leads to in any number of steps. */
export function reachableFrom<T>(start: T, next: (item: T) => readonly T[]): Set<T> {
  const reached = new Set([start]);
  for (const item of reached) for (const each of next(item)) reached.add(each);
  return reached;
}

/**
 * Puts each item after those that it needs. Items that are ready together keep their order.
 * A circle is broken by publishing one item twice. Every circle must hold an item for which `canGoTwice` is true.
 */
export function inPublishingOrder<T>(needs: ReadonlyMap<T, readonly T[]>, canGoTwice: (item: T) => boolean): Pass<T>[] {
  const passes: Pass<T>[] = [];
  const waiting = new Set(needs.keys());
  const started = new Set<T>();
  const missing = (item: T) => (needs.get(item) ?? []).filter((each) => waiting.has(each));

  const leadsTo = (from: T, to: T) => reachableFrom(from, missing).has(to);
  function finish(item: T): void {
    passes.push({ item });
    waiting.delete(item);
  }

  while (waiting.size > 0) {
    const before = waiting.size;
    for (const item of waiting) if (missing(item).length === 0) finish(item);
    if (waiting.size < before) continue;

    // Only an item that waits for nothing but its own circle may go on. The others wait until the circle is whole.
    const inCircle = [...waiting].filter((item) => missing(item).every((each) => leadsTo(each, item)));
    const next = inCircle.find((item) => missing(item).every((each) => started.has(each)));
    if (next !== undefined) {
      finish(next);
      continue;
    }
    const candidates = inCircle.filter((item) => canGoTwice(item) && !started.has(item));
    // It is better for an agent to lack a handoff for a moment than a tool.
    const first = candidates.find((item) => missing(item).every(canGoTwice)) ?? candidates[0];
    if (first === undefined) throw new Error("a circle of references cannot be broken");
    passes.push({ item: first, without: missing(first) });
    started.add(first);
  }
  return passes;
}
