// Turns the text of a field into a value, and back.
import type { Dialect } from "../../model/dialect";
import type { Tool } from "../../model/document";
import { asText, jsonText } from "../../model/print";
import { bare, type Value, valueOfJson } from "../../model/value";
import { type Override, overrideValue, setupPathOf, takesText } from "../../run/overrides";

/** Where a field's value stands in a scenario's `given`, such as `["args", "zip"]`. */
export const givenPathOf = (name: string, tool: Tool): string[] => setupPathOf(name, tool).slice(1);

/**
 * What a field's text means, as `--set` would spell it. Where text is expected, quotes are part of the value.
 * They count as JSON only where they tell text from another type that the place takes: `"2"` from `2`.
 */
export function asOverride([name, text]: Override, dialect: Dialect, tool: Tool): Override {
  const quoted = bare(valueOfJson(text));
  if (typeof quoted !== "string" || !takesText(name, dialect, tool)) return [name, text];
  const needsQuotes = typeof bare(overrideValue([name, quoted], dialect, tool)) !== "string";
  return [name, needsQuotes ? text : jsonText(text)];
}

/** The text for a field, which `read` takes back to the same value. Text is in quotes only where it must be. */
export function typedText(value: Value, read: (text: string) => Value | undefined): string {
  const text = asText(value);
  const back = read(text);
  return back === undefined || bare(back) === bare(value) ? text : jsonText(value);
}

/** A one-line field would drop the line breaks of such a text. */
export const hasLines = (text: string): boolean => /[\r\n]/.test(text);
