// JSON as people write it: what fits on a line stays on one.
import { jsonText } from "./print";
import { bare, isFields, isList, type Value } from "./value";

const WIDTH = 110;

function container(value: Value): { open: string; close: string; entries: [label: string, Value][] } | undefined {
  const inner = bare(value);
  if (isList(inner)) return { open: "[", close: "]", entries: inner.map((item) => ["", item]) };
  if (!isFields(inner)) return undefined;
  return { open: "{", close: "}", entries: [...inner].map(([key, each]) => [`${JSON.stringify(key)}: `, each]) };
}

/** A value on one line. Undefined if the line would be wider than `room`. */
function inline(value: Value, room: number): string | undefined {
  const { open = "", close = "", entries } = container(value) ?? {};
  const pad = open === "{" && entries?.length ? " " : "";
  let text = entries ? "" : jsonText(value);
  for (const [label, item] of entries ?? []) {
    const part = text.length > room ? undefined : inline(item, room - text.length - 2);
    if (part === undefined) return undefined;
    text += (text && ", ") + label + part;
  }
  text = open + pad + text + pad + close;
  return text.length > room ? undefined : text;
}

/** `lineBreak` has the indentation of the line that the value starts on, and `taken` is how much more of it is used. */
export function laidOut(value: Value, lineBreak: string, indent: string, taken = 0): string {
  const parts = container(value);
  const short = inline(value, WIDTH - lineBreak.length - taken);
  if (short !== undefined || !parts?.entries.length) return short ?? jsonText(value);
  const inner = lineBreak + indent;
  const lines = parts.entries.map(([label, item]) => inner + label + laidOut(item, inner, indent, label.length));
  return parts.open + lines.join(",") + lineBreak + parts.close;
}

/** The same, with the outermost entries on a line each. */
export const inLines = (value: Value): string => laidOut(value, "\n", "  ", WIDTH);
