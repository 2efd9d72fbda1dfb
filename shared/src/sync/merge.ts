// Three-way merges: of JSON values for `pull`, and of lines for the conflict markers that an editor shows.
import { diff3Merge, diffComm } from "node-diff3";
import { isFields, isList, type Value } from "../model/value";
import { lineEndOf } from "../syntax/lines";
import { align, type Difference, fingerprint, isSame } from "./compare";

type Path = Difference["path"];
type Maybe = Value | undefined;

export interface Merged<T> {
  readonly value: T;
  /** The places that both sides changed in different ways. */
  readonly conflicts: readonly Path[];
}

/** Makes both sides' changes to `base`. In a conflict, the value is that of the side `preferred`. */
export function merge<T extends Value>(
  sides: { base: T; mine: T; theirs: T },
  tag: string,
  preferred: "mine" | "theirs" = "mine",
): Merged<T> {
  const conflicts: Path[] = [];
  function settle<Side>(path: Path, mine: Side, theirs: Side): Side {
    conflicts.push(path);
    return preferred === "mine" ? mine : theirs;
  }

  function values(base: Maybe, mine: Maybe, theirs: Maybe, path: Path): Maybe {
    if (isSame(base, theirs) || isSame(mine, theirs)) return mine;
    if (isSame(base, mine)) return theirs;
    if (isList(base) && isList(mine) && isList(theirs)) return lists(base, mine, theirs, path);
    if (!isFields(mine) || !isFields(theirs) || !(base === undefined || isFields(base)))
      return settle(path, mine, theirs);
    const fields = new Map<string, Value>();
    for (const key of new Set([...mine.keys(), ...theirs.keys()])) {
      const value = values(base?.get(key), mine.get(key), theirs.get(key), [...path, key]);
      if (value !== undefined) fields.set(key, value);
    }
    return fields;
  }

  /** Merges the order of the items first, and then each item that was in `base`. */
  function lists(base: readonly Value[], mine: readonly Value[], theirs: readonly Value[], path: Path): Value[] {
    const labelled = (items: readonly Value[], sources: readonly (number | undefined)[]) =>
      items.map((item, index): [string, Value] => [`${sources[index] ?? `new ${fingerprint(item)}`}`, item]);
    const inBase = labelled(base, [...base.keys()]);
    const [inMine, inTheirs] = [labelled(mine, align(base, mine, tag)), labelled(theirs, align(base, theirs, tag))];
    const [old, ours, others] = [new Map(inBase), new Map(inMine), new Map(inTheirs)];
    const labels = (entries: [string, Value][]) => entries.map(([label]) => label);
    const order = diff3Merge(labels(inMine), labels(inBase), labels(inTheirs)).flatMap(({ ok, conflict }) =>
      conflict ? settle([...path, conflict.aIndex], conflict.a, conflict.b) : ok,
    );

    // An item that one side removed and the other changed, or that both moved, has no single right place.
    const counts = new Map<string, number>();
    for (const label of order) counts.set(label, (counts.get(label) ?? 0) + 1);
    const isMisplaced = ([label, item]: [string, Value]) => {
      const kept = [ours.get(label), others.get(label)].filter((each) => each !== undefined);
      const count = counts.get(label) ?? 0;
      return kept.length === 2 ? count !== 1 : count > 0 || kept.some((each) => !isSame(each, item));
    };
    if (inBase.some(isMisplaced)) return [...settle(path, mine, theirs)];
    return order.map((label, index) =>
      values(old.get(label), ours.get(label), others.get(label), [...path, index]),
    ) as Value[];
  }

  return { value: values(sides.base, sides.mine, sides.theirs, []) as T, conflicts };
}

/** One text that holds two, with git's conflict markers around the lines in which they differ. */
export function withConflictMarkers(mine: string, theirs: string, theirLabel: string): string {
  const lines = (text: string) => text.split(/\r?\n/);
  return diffComm(lines(mine), lines(theirs))
    .flatMap(
      ({ common, buffer1, buffer2 }) =>
        common ?? ["<<<<<<< This file", ...buffer1, "=======", ...buffer2, `>>>>>>> ${theirLabel}`],
    )
    .join(lineEndOf(mine));
}
