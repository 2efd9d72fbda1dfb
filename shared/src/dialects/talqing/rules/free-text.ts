// Free text is a value that could hold any character. Every rule on encoding asks here.

import type { Scope } from "../../../analysis/scope";
import { entry, remembering } from "../../../collections";
import type { Read } from "../../../model/document";
import { Schema } from "../../../model/schema";
import { isOneOf, type Type } from "../../../model/type";
import { itemsOf, textOf } from "../../../syntax/node";
import { pythonPattern } from "../python/pattern";
import { PHONE_NUMBER_KEYS } from "../tokens/roots";

/** For each format, which of the characters that matter in a URL or a query its values can hold. Other formats hold all. */
const FORMATS = new Map(
  Object.entries({
    date: "",
    uuid: "",
    duration: "",
    hostname: "",
    ipv4: "",
    ipv6: "",
    time: "+",
    "date-time": "+",
    email: "+&'",
  }),
);

/** Matches each part of a translated pattern that stands for one character: a set, or a lookahead on sets. */
const CHARACTER = /\(\?:\(\?[=!](?:\[[^\]]*\]\|?)+\)\[\^\]\)|\[[^\]]*\]/g;
const INNERMOST_GROUP = /\((?:\?:|\?<\w+>)([^()]*)\)/g;

const startsAll = (choices: string) => choices.split("|").every((choice) => choice.startsWith("^"));
const endsAll = (choices: string) => choices.split("|").every((choice) => choice.endsWith("$"));

/** Whether a pattern is known to allow any of the characters. It reads the pattern, since running it could be slow. */
function letsThrough(pattern: string, characters: string): boolean {
  const { regex } = pythonPattern(pattern);
  if (!regex) return false;
  // Where a slash does harm, so does `..`.
  if (characters.includes("/") && regex.test("..")) return true;
  const source = regex.source.replaceAll("(?=\\n?$)", "$");
  let outline = source.replace(CHARACTER, "x");
  // Any other lookahead or lookbehind may forbid anything.
  if (/\(\?<?[=!]/.test(outline)) return false;
  for (let before = ""; before !== outline; ) {
    before = outline;
    outline = outline.replace(
      INNERMOST_GROUP,
      (_, inner) => `${startsAll(inner) ? "^" : ""}x${endsAll(inner) ? "$" : ""}`,
    );
  }
  if (!startsAll(outline) || !endsAll(outline)) return true;
  const sets = [...new Set(source.match(CHARACTER))].map((set) => new RegExp(set, "u"));
  return sets.some((set) => set.test(characters));
}

/** Reading a pattern costs more than checking a small tool, and patterns seldom change between keystrokes. */
const readings = remembering((harmful) => remembering((pattern) => letsThrough(pattern, harmful)));

function mayHold(type: Type, harmful: string): boolean {
  const { choices, basis, format, pattern } = type;
  const isAmong = (text: string) => [...harmful].some((character) => text.includes(character));
  if (isOneOf(type, "number", "integer", "boolean") || (choices && basis === "schema")) return false;
  if (choices && basis === "literal") return choices.some((choice) => isAmong(String(choice)));
  if (format !== undefined && !isAmong(FORMATS.get(format) ?? harmful)) return false;
  return pattern === undefined || readings(harmful)(pattern);
}

/** Checks each option of a `oneOf` or `anyOf`, which is how generators write an `enum` with descriptions. */
function someOptionMayHold(schema: Schema, harmful: string): boolean {
  const options = itemsOf(schema.get("anyOf") ?? schema.get("oneOf")).filter((each) => textOf(each, "type") !== "null");
  return options.length < 2 || options.some((each) => mayHold(new Schema(schema.root, each).type, harmful));
}

/** Caches the answer for each argument, since many reads share an argument and its schema may be large. */
const verdicts = new WeakMap<Schema, Map<string, boolean>>();

/** Whether a token's value may hold one of the `harmful` characters. The owner's variables and secrets do not count. */
export function isFreeText(read: Read, scope: Scope, harmful: string): boolean {
  // The moment and the phone numbers have a `+`. The date and the time are in plain words.
  if (read.root === "system_vars")
    return harmful.includes("+") && ["now", ...PHONE_NUMBER_KEYS].includes(read.path[0] ?? "");
  if (read.root === "vars" || read.root === "secrets") return false;
  const schema = scope.schemaOf(read);
  if (!schema) return mayHold(scope.typeOf(read), harmful);
  const known = entry(verdicts, schema, () => new Map());
  return entry(known, harmful, () => mayHold(schema.type, harmful) && someOptionMayHold(schema, harmful));
}
