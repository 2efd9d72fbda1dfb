// Values that nobody gave. The search carries each as a stand-in, and judges nothing by one.
// A scenario cannot hold a stand-in, so each is replaced by a made-up value when a finding's scenario is written.
import { readsOf } from "../model/document";
import { bare, isFields, isList, isStandIn, standIn, type Traced, type Value, withValueAt } from "../model/value";
import type { ToolRun } from "../scenarios/test-run";
import { stepsOf } from "./outcome";

/** Code that parses a made-up text gets further if the text looks like what its name promises. */
const LIKELY_TEXTS: [RegExp, string][] = [
  [/date|day$/i, "2030-01-31"],
  [/time$/i, "12:00"],
  [/e-?mail/i, "name@example.com"],
  [/phone/i, "+12025550142"],
  [/ur[il]$/i, "https://example.com"],
];

/** The name of a value that is one stand-in and no more. */
export function standInName(value: Value | undefined): string | undefined {
  return isStandIn(value) ? /^<([^<>]*)>$/.exec(String(bare(value)))?.[1] : undefined;
}

export class Unknowns {
  private readonly madeUp = new Map<string, Value>();

  /** A stand-in. Its name must not start with the name of another and a dot, which marks a part of that other. */
  named(name: string, madeUp?: Value): Traced {
    if (madeUp !== undefined) this.madeUp.set(name, madeUp);
    return standIn(name);
  }

  madeUpFor(name: string): Value {
    const word = name.slice(name.lastIndexOf(".") + 1);
    return this.madeUp.get(name) ?? LIKELY_TEXTS.find(([pattern]) => pattern.test(word))?.[1] ?? "example";
  }

  /**
   * Gives a function that replaces the stand-ins in a value. `chosen` has values for some of them, by name.
   * Where `runs` took parts out of a stand-in, it becomes an object with those parts.
   */
  replacer(runs: readonly ToolRun[] = [], chosen: ReadonlyMap<string, Value> = new Map()): (value: Value) => Value {
    const [used, urls] = [new Set<string>(), new Set<string>()];
    for (const { record, step } of runs.flatMap(stepsOf)) {
      for (const { value } of record.published ?? []) used.add(standInName(value) ?? "");
      for (const read of readsOf(step)) {
        const name = standInName(record.values.get(read)) ?? "";
        used.add(name);
        if (read.start === 0 && read.template.place.part === "url") urls.add(name);
      }
    }
    const leaf = (name: string) =>
      chosen.has(name) ? (chosen.get(name) as Value) : urls.has(name) ? "https://example.com" : this.madeUpFor(name);

    const replace = (value: Value): Value => {
      if (isList(value)) return value.map(replace);
      if (isFields(value)) return new Map([...value].map(([key, each]) => [key, replace(each)]));
      const name = standInName(value);
      if (name === undefined) return value;
      const parts = [...used].filter((each) => each.startsWith(`${name}.`));
      const leaves = parts.filter((part) => !parts.some((other) => other.startsWith(`${part}.`))).sort();
      const add = (whole: Value | undefined, part: string) =>
        withValueAt(whole, part.slice(name.length + 1).split("."), leaf(part));
      return leaves.length > 0 ? (leaves.reduce(add, undefined) as Value) : leaf(name);
    };
    return replace;
  }
}
