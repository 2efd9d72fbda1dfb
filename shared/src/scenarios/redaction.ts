// What is recorded of a run holds no credential, and still says as much as it can.
import { jsonText } from "../model/print";
import { bare, isFields, isList, type Value } from "../model/value";
import { valueOfJson } from "../run/json";
import { credentialsIn, type Hide, sourceHider } from "../text/credentials";
import { outcomeOf } from "./expectation";
import { containedIn, LIKE } from "./matching";
import type { Trial } from "./trial";

/**
 * Also hides the credentials that only a run brings to light, as from an agent's variables.
 * A value that the scenario itself gives, such as a made-up token, is no news.
 */
export function withCredentialsOf({ run, setup }: Trial, ofFiles: Hide): Hide {
  const text = jsonText(outcomeOf(run));
  const stated = jsonText([setup.given, setup.replies ?? null, setup.results]);
  const found = new Set(credentialsIn(text).map(({ start, end }) => text.slice(start, end)));
  const ofRun = sourceHider(
    [...found].reduce((rest, each) => (stated.includes(each) ? rest.replaceAll(each, "") : rest), text),
  );
  return (each) => ofRun(ofFiles(each));
}

/** Hides in the JSON of a member's value. A short credential is known only under its name. */
export function hiddenUnder(key: string, json: string, hide: Hide): string {
  const label = `${JSON.stringify(key)}: `;
  return hide(label + json).slice(label.length);
}

/** A text with a credential becomes a pattern, with `*` in its place. */
export function redacted(value: Value, key: string, hide: Hide): Value {
  const inner = bare(value);
  if (isList(inner)) return inner.map((item) => redacted(item, key, hide));
  if (isFields(inner)) {
    const isTextPattern = inner.has(LIKE) || typeof containedIn(inner) === "string";
    return isTextPattern ? value : new Map([...inner].map(([name, each]) => [name, redacted(each, name, hide)]));
  }
  const json = jsonText(value);
  const hidden = typeof inner === "string" ? hiddenUnder(key, json, hide) : json;
  return hidden === json ? value : new Map([[LIKE, valueOfJson(hidden.replace(/\*+/g, "*")) ?? "*"]]);
}
