// The fault that any platform's run can have: a token that is empty among other text.
import type { Dialect } from "../model/dialect";
import type { Read } from "../model/document";
import { asText } from "../model/print";
import { readSpan, readText, standsAlone } from "../model/spans";
import { bare, type Value } from "../model/value";
import type { RunStep } from "../run/run";
import { tick } from "../text/words";
import type { Fault, Outcome } from "./outcome";

export const isMissing = (value: Value | undefined): boolean => (bare(value) ?? null) === null;

/** The name of what a token reads, such as `userdata.booking`. */
export const nameOfRead = ({ root, path }: Read): string => [root, ...path].join(".");

/** In a URL, a query or a header, no gap is harmless. */
export const isReadByProgram = ({ template }: Read): boolean =>
  ["url", "query", "header"].includes(template.place.part);

/** A part of a token's string as it was filled in, before any encoding. */
function filled({ template }: Read, { values }: RunStep, from: number, to?: number): string {
  const inside = template.reads.filter(({ start, end }) => start >= from && end <= (to ?? end));
  return inside.reduceRight(
    (text, read) => {
      const value = values.get(read) ?? null;
      return text.slice(0, read.start - from) + (isMissing(value) ? "" : asText(value)) + text.slice(read.end - from);
    },
    template.node.value.slice(from, to),
  );
}

function leavesGap(read: Read, record: RunStep, dialect: Dialect): boolean {
  const value = record.values.get(read);
  const isEmpty = isMissing(value) ? dialect.treatment(read).missing === "empty" : bare(value) === "";
  if (!isEmpty || standsAlone(read)) return false;
  const before = filled(read, record, 0, read.start);
  // Empty text right after a word is on purpose, like the plural in `item{{tooldata.s}}`.
  if (!isMissing(value) && /[\p{L}\p{N}>]$/u.test(before)) return false;
  // A whole sentence can be left out, and so can what follows a label, as in `Notes: {{args.notes}}`.
  return isReadByProgram(read) || !/(?:^|[.!?:\n。！？：।])["”»)\s]*$/.test(before);
}

/** The tokens of a step that are empty among other text. */
export const gapsIn = (record: RunStep, { document }: Outcome): Read[] =>
  [...record.values.keys()].filter((read) => leavesGap(read, record, document.dialect as Dialect));

/** A token's string as it was filled in, cut to the part around the token. */
export function filledAround(read: Read, record: RunStep): string {
  let [before, after] = [filled(read, record, 0, read.start), filled(read, record, read.start)];
  if (read.template.place.part === "url") before = before.replace(/^\s*\w+:\/\/[^/]+(?=\/)/, "");
  if (before.length > 32) before = `…${before.slice(-30)}`;
  if (after.length > 26) after = `${after.slice(0, 24)}…`;
  return (before + after).trim() ? before + after : readText(read);
}

/** What happens to a token's text, as the end of a sentence. */
export function sentText(read: Read, record: RunStep): string {
  const { node, place } = read.template;
  const text = tick(filledAround(read, record));
  if (place.part === "url") return `this request goes to ${text}`;
  if (place.part === "body") return `this request's body has ${text}`;
  return `the ${place.part === "header" ? "header" : "query value"} ${tick(node.key?.value ?? "")} is sent as ${text}`;
}

export const gapFault = (read: Read, index: number, what: string, advice: string): Fault => ({
  code: "gap-in-text",
  span: readSpan(read),
  what,
  advice,
  index,
  missing: [read],
});
