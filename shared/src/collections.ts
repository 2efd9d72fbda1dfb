interface Store<K, V> {
  get(key: K): V | undefined;
  set(key: K, value: V): unknown;
}

export const EMPTY: readonly never[] = [];

/**
 * The same items with no spare room. An array that grew by `push` has room for 17, and every keystroke walks thousands
 * of short lists, which takes as long as the memory that they span.
 */
export const compact = <T>(items: readonly T[]): readonly T[] => (items.length > 0 ? items.slice() : EMPTY);

/** Undefined for an empty list or map, so that a file that is written leaves its field out. */
export const unlessEmpty = <T extends ReadonlyMap<string, unknown> | readonly unknown[]>(all: T): T | undefined =>
  ("size" in all ? all.size : all.length) > 0 ? all : undefined;

/** The value that a map has for a key. If there is none, `make` gives the value, and the map keeps it. */
export function entry<K, V>(map: Store<K, V>, key: K, make: () => NoInfer<V>): V {
  let value = map.get(key);
  if (value === undefined) {
    value = make();
    map.set(key, value);
  }
  return value;
}

export function groupBy<T, K = string>(items: Iterable<T>, keyOf: (item: T) => K): Map<K, T[]> {
  const groups = new Map<K, T[]>();
  for (const item of items) entry(groups, keyOf(item), () => []).push(item);
  return groups;
}

/** Binary search: the number of leading indexes for which `holds` is true. It must be false for all later indexes. */
export function countWhile(length: number, holds: (index: number) => boolean): number {
  let [low, high] = [0, length];
  while (low < high) {
    const middle = (low + high) >> 1;
    if (holds(middle)) low = middle + 1;
    else high = middle;
  }
  return low;
}

/** A value that is made when it is first asked for. */
export function once<T>(make: () => T): () => T {
  // The box tells a value that is undefined from one that has not been made yet.
  let made: { readonly value: T } | undefined;
  return () => {
    made ??= { value: make() };
    return made.value;
  };
}

const MOST_REMEMBERED = 1000;

/** Adds a cache of recent answers to a costly function of a text. */
export function remembering<T>(answer: (text: string) => T, most = MOST_REMEMBERED): (text: string) => T {
  const answers = new Map<string, T>();
  return (text) => {
    if (answers.size > most) answers.clear();
    return entry(answers, text, () => answer(text));
  };
}

/** The same for a function of a whole file's text. It keeps fewer answers, and none for a very long text. */
export function rememberingSmall<T>(answer: (text: string) => T): (text: string) => T {
  const remembered = remembering(answer, 100);
  return (text) => (text.length > 100_000 ? answer : remembered)(text);
}
