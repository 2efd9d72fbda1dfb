// Keeps credentials out of what is recorded of a run.
import { jsonText } from "../../model/print";
import { bare, isFields, isList, type Value, valueOfJson } from "../../model/value";
import { credentialsIn, type Hide, sourceHider } from "../../text/credentials";
import { containedIn, LIKE } from "../judging/matching";
import { givenIn } from "../scenario";
import { runsOf, type TestRun } from "../test-run";

/**
 * Also hides the credentials that first appear in a run, such as those in an agent's variables.
 * A value that the scenario itself gives, such as a made-up token, stays.
 */
export function withCredentialsOf(test: TestRun, ofFiles: Hide): Hide {
  const { scenario, stages } = test;
  const text = jsonText(stages.map(({ outcome }) => outcome ?? null));
  const replies = runsOf(test).flatMap(({ exchanges }) => exchanges.map(({ reply }) => reply ?? null));
  const stated = jsonText([givenIn(scenario), replies, (scenario.call ?? []).map(({ args }) => args ?? null)]);
  const found = new Set(credentialsIn(text).map(({ start, end }) => text.slice(start, end)));
  const ofRun = sourceHider(
    [...found].reduce((rest, each) => (stated.includes(each) ? rest.replaceAll(each, "") : rest), text),
  );
  return (each) => ofRun(ofFiles(each));
}

/** Hides credentials in the JSON of a member's value. A short credential is known only under its name. */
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
