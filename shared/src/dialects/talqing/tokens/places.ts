// Where Talqing's strings go, and what becomes of a value in each place.
import type { Place, Stage, Treatment } from "../../../model/dialect";
import type { Read } from "../../../model/document";
import { standsAlone } from "../../../model/spans";
import { bare, type Value } from "../../../model/value";
import { pythonText } from "../python/text";
import { OPERATION_ROOTS, PROSE_ROOTS } from "./roots";

export const valuePlace = (label: string): Place => ({ part: "value", label, roots: OPERATION_ROOTS });
export const prosePlace = (label: string, roots = PROSE_ROOTS): Place => ({ part: "prose", label, roots });
export const SPEECH = valuePlace("speech");
export const DIGITS = valuePlace("the digits");
export const NOT_ON_KEYPAD = /[^0-9*#A-DwW ]/u;
export const CODE: Place = { part: "code", label: "code", roots: [] };

export const consequence = (stage: Stage, verdict: "refuse" | "warn" = "refuse"): string =>
  `Talqing will ${verdict === "refuse" ? "refuse it" : "warn of it"} at ${stage}.`;

const wireText = (value: Value) => (typeof bare(value) === "boolean" ? String(bare(value)) : pythonText(value));

const AMONG_TEXT: Treatment = {
  keepsType: false,
  encoding: "none",
  missing: "empty",
  spell: pythonText,
  note: "What is not text is spelt as in Python: `True`, `['a', 1]`.",
};
const TYPED: Treatment = { keepsType: true, encoding: "none", missing: "null", spell: pythonText };
const ALONE_ON_WIRE: Treatment = {
  keepsType: false,
  encoding: "none",
  missing: "left out",
  trims: true,
  spell: wireText,
};
const IN_URL: Treatment = {
  ...AMONG_TEXT,
  note: "A `/`, `..`, `&`, `#` or `+` in it keeps its meaning. Values under `query` are safe from that.",
};
const HEADER_NOTE = "Non-ASCII text, a line break, or white space at either end of the header fails the operation.";

/** What becomes of a lone token's value after it has been filled in. */
const LONE_NOTES = new Map([
  [SPEECH, "Its text form is spoken, as Python spells it. If it is missing, `0`, `false` or empty, nothing is said."],
  [DIGITS, "Its text form is pressed. If that is blank, or has a character that no keypad has, the operation fails."],
]);

const TREATMENTS: Partial<Record<Place["part"], { alone: Treatment; among: Treatment }>> = {
  url: { alone: { ...IN_URL, trims: true }, among: IN_URL },
  query: {
    alone: {
      ...ALONE_ON_WIRE,
      encoding: "form",
      note: "An array repeats the key, and a boolean is `true` or `false`.",
    },
    among: { ...AMONG_TEXT, encoding: "form" },
  },
  header: { alone: { ...ALONE_ON_WIRE, note: HEADER_NOTE }, among: { ...AMONG_TEXT, note: HEADER_NOTE } },
  body: { alone: TYPED, among: AMONG_TEXT },
  value: { alone: TYPED, among: AMONG_TEXT },
};

export function treatment(read: Read): Treatment {
  const usual = TREATMENTS[read.template.place.part]?.[standsAlone(read) ? "alone" : "among"] ?? AMONG_TEXT;
  if (read.root === "secrets") return { ...usual, missing: "fails", note: undefined };
  const note = usual === TYPED && LONE_NOTES.get(read.template.place);
  return note ? { ...usual, note } : usual;
}
