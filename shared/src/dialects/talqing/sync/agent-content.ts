// What the config of an agent or a task means, and how Talqing merges one config into another.
import { bare, type Fields, fieldsOf, isFields, isList, listIn, type Value } from "../../../model/value";
import { isSame } from "../../../sync/compare";
import { withLineFeeds } from "../../../sync/resource";
import { HOOK_NAMES } from "../agent/hooks";

const LISTS = ["vars", "tools", "mcps", "faqs", "handoffs", "tasks"];

/** The fields that hold entries: the lists, and the hooks, which hold one each. */
const ENTRY_FIELDS = new Set([...LISTS, ...HOOK_NAMES]);

/** Whether a field is empty where a file leaves it out. Any other field is then left as Talqing has it. */
export const isEmptyByDefault = (key: string): boolean => ENTRY_FIELDS.has(key) || key === "timezone";

export const emptyValueOf = (key: string): Value => (LISTS.includes(key) ? [] : null);

/** What Talqing fills into an entry, besides `null`. */
const ENTRY_DEFAULTS: Record<string, Record<string, Value> | undefined> = {
  vars: { description: "", required: false },
  handoffs: { context: "transcript" },
};

/** Talqing resets these on a `text` agent as it saves. */
const VOICE_SETTINGS = [
  "greeting",
  "greeting_interruptible",
  "stt",
  "tts",
  "realtime",
  "avatar",
  "turn_handling",
  "background_audio",
  "noise_cancellation",
];

/** Replaces each entry of the lists and hooks. Where `change` gives undefined, the entry is removed. */
export function mapEntries(config: Fields, change: (entry: Fields, key: string) => Fields | undefined): Fields {
  const mapped = new Map(config);
  for (const [key, value] of config) {
    if (!ENTRY_FIELDS.has(key)) continue;
    const kept = (listIn(value) ?? [value]).flatMap<Value>((entry) =>
      isFields(entry) ? (change(entry, key) ?? []) : [entry],
    );
    if (kept.length === 0) mapped.delete(key);
    else mapped.set(key, isList(value) ? kept : (kept[0] as Value));
  }
  return mapped;
}

/** Settings are typed, so a `1` may come back as `1.0`. A long integer keeps its digits. */
function withPlainNumbers(value: Value): Value {
  if (isList(value)) return value.map(withPlainNumbers);
  if (isFields(value)) return new Map([...value].map(([key, each]) => [key, withPlainNumbers(each)]));
  const plain = bare(value);
  return typeof plain === "number" && Math.abs(plain) <= Number.MAX_SAFE_INTEGER ? plain : value;
}

export function normalConfig(config: Value): Fields {
  const fields = withLineFeeds(fieldsOf(withPlainNumbers(config)), "prompt");
  const isText = fields.get("channel") === "text";
  const counts = ([key, value]: [string, Value]) =>
    !["id", "$schema"].includes(key) &&
    !(isText && VOICE_SETTINGS.includes(key)) &&
    !(value === null && (isEmptyByDefault(key) || key === "channel"));
  return mapEntries(
    new Map([...fields].filter(counts)),
    (entry, key) =>
      new Map([...entry].filter(([name, value]) => value !== null && !isSame(value, ENTRY_DEFAULTS[key]?.[name]))),
  );
}

/** A draft without the settings that the file leaves out, and that Talqing therefore keeps. */
export function narrowed(draft: Fields, file: Fields, isTop = true): Fields {
  const kept = new Map([...draft].filter(([key]) => isTop && isEmptyByDefault(key)));
  for (const [key, written] of file) {
    if (isTop && isEmptyByDefault(key)) continue;
    const value = draft.get(key);
    if (isFields(value) && isFields(written)) kept.set(key, narrowed(value, written, false));
    else if (value !== undefined || written === null) kept.set(key, value ?? null);
  }
  return kept;
}

/** Objects are merged at every depth. Lists, hooks and all else are replaced whole. */
export function merged(draft: Fields, file: Fields, isTop = true): Fields {
  const result = new Map([...draft].filter(([key]) => !(isTop && isEmptyByDefault(key))));
  for (const [key, value] of file) {
    const old = result.get(key);
    result.set(key, isFields(old) && isFields(value) ? merged(old, value, false) : value);
  }
  return result;
}
