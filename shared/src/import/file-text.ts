// A new file's JSON, laid out as people write it: what fits on a line stays on one.
import { jsonText } from "../model/print";
import { isFields, isList, type Value } from "../model/value";

const WIDTH = 120;

function laidOut(value: Value, margin: string, lead: number): string {
  if (!isList(value) && !isFields(value)) return jsonText(value);
  const inner = `${margin}  `;
  const entries = [...value.entries()].map(([key, each]) => {
    const label = typeof key === "string" ? `${JSON.stringify(key)}: ` : "";
    return label + laidOut(each, inner, label.length);
  });
  const [open, close, gap] = isList(value) ? ["[", "]", ""] : ["{", "}", " "];
  if (entries.length === 0) return open + close;
  const width = entries.reduce((sum, { length }) => sum + length + 2, margin.length + lead + 3);
  if (margin && width <= WIDTH && !entries.some((each) => each.includes("\n")))
    return open + gap + entries.join(", ") + gap + close;
  return `${open}\n${entries.map((each) => inner + each).join(",\n")}\n${margin}${close}`;
}

export const fileText = (value: Value): string => `${laidOut(value, "", 0)}\n`;
