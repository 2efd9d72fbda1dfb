// What is recorded of a run holds no credential, and still says as much as it can.
import { jsonText } from "../model/print";
import { bare, isFields, isList, type Value } from "../model/value";
import { valueOfJson } from "../run/json";
import { credentialsIn, Hider } from "../text/credentials";
import { outcomeOf } from "./expectation";
import { CONTAINS, containedIn } from "./matching";
import type { Trial } from "./trial";

/** Finds where a text repeats a credential. */
export type Finder = Pick<Hider, "spansIn" | "hide">;

/**
 * Adds to the credentials of the files those that only a run brings to light, as from an agent's variables.
 * A value that the scenario itself gives, such as a made-up token, is no news.
 */
export function withCredentialsOf({ run, setup }: Trial, ofFiles: Finder): Finder {
  const text = jsonText(outcomeOf(run));
  const stated = jsonText([setup.given, setup.replies ?? null, setup.results]);
  const own = credentialsIn(text)
    .map(({ start, end }) => text.slice(start, end))
    .filter((each) => stated.includes(each));
  const ofRun = new Hider([...new Set(own)].reduce((rest, each) => rest.replaceAll(each, ""), text));
  return {
    hide: (each) => ofRun.hide(ofFiles.hide(each)),
    spansIn: (each) => [...ofFiles.spansIn(each), ...ofRun.spansIn(each)].sort((a, b) => a.start - b.start),
  };
}

function redactedText(value: Value, key: string, hider: Finder): Value {
  // A short credential is known only under its name.
  const label = `${JSON.stringify(key)}: `;
  const source = label + jsonText(value);
  const spans = hider.spansIn(source).filter(({ end }) => end > label.length);
  if (spans.length === 0) return value;
  let done = label.length + 1;
  const parts = [...spans, { start: source.length - 1, end: source.length }]
    .map(({ start, end }) => {
      const before = source.slice(done, start);
      done = Math.max(done, end);
      return valueOfJson(`"${before}"`);
    })
    .filter((part): part is string => typeof part === "string" && part !== "");
  return new Map([[CONTAINS, parts.length > 1 ? parts : (parts[0] ?? "")]]);
}

/** A text with a credential becomes a `$contains` of what is around that. */
export function redacted(value: Value, key: string, hider: Finder): Value {
  const inner = bare(value);
  if (typeof inner === "string") return redactedText(value, key, hider);
  if (isList(inner)) return inner.map((item) => redacted(item, key, hider));
  if (!isFields(inner) || !isFields(containedIn(inner) ?? inner)) return value;
  return new Map([...inner].map(([name, each]) => [name, redacted(each, name, hider)]));
}
