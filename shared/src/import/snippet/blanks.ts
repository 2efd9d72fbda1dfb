// The ways in which a snippet says "your value goes here".

import { blanksInAddress, isBlankValue } from "../../text/blanks";
import { isAscii } from "../names";

/** Unicode keeps these characters for a program's own use, so they are in no snippet. */
export const MARKS = /[\uFDD0-\uFDD2]/;
/** Opens a JSON string that holds a blank which had no quotes. */
export const UNQUOTED = "\uFDD2";

const VARIABLE = /\uFDD0([\w.]+)\uFDD1/g;
/** A variable that the shell would have expanded. */
export const variable = (name: string): string => `\uFDD0${name}\uFDD1`;
/** Turns variables back into text. In a field's name, `$filter` is meant literally. */
export const withoutVariables = (text: string): string => text.replace(VARIABLE, "$$$1");
export const outsideVariables = (text: string, change: (text: string) => string): string =>
  text.replace(/[^\uFDD0\uFDD1]+/g, change);

/** A character of a name, in any script. Patterns that have it need the flag `u`. */
export const LETTER = String.raw`\p{L}\p{M}\d_`;
const INITIAL = String.raw`[\p{L}_]`;
const NAME = `${INITIAL}[${LETTER}.-]{0,99}`;
const FORMS = {
  variable: VARIABLE.source,
  token: String.raw`\{\{\s*\$?(${NAME})\s*\}\}`,
  dollar: String.raw`\$\{(${NAME})\}|\$([A-Z][A-Z\d_]+)\b`,
  braces: String.raw`\{(${NAME})\}`,
  angles: `<(${INITIAL}[${LETTER}. -]{0,99})>`,
  colon: `(?<=/):(${INITIAL}[${LETTER}]*)`,
  yours: String.raw`\b(YOUR_[A-Z_]+)\b`,
};
export const BLANK = Object.values(FORMS).join("|");
const ANY = new RegExp(
  Object.entries(FORMS)
    .map(([form, source]) => `(?<${form}>${source})`)
    .join("|"),
  "gu",
);

export interface Blank {
  /** `words` is a blank with no marks, such as `VISIT_ID`. */
  readonly form: keyof typeof FORMS | "words";
  readonly name: string;
}

/** In a `value`, such as a message or a page of HTML, much that looks like a blank is only text. */
export type SnippetPart = "host" | "path" | "header" | "value";

/** Whether text in the form of a blank is meant as one. */
function isMeant({ form, name }: Blank, place: SnippetPart, isWhole: boolean, hasOtherBraces: boolean): boolean {
  // It would become a variable, which needs a Latin name.
  if (place === "host" && !isAscii(name)) return false;
  if (form === "colon") return place === "path";
  // As in GraphQL's `{viewer{login}}`.
  if (form === "braces") return !hasOtherBraces;
  if (form === "angles" || form === "dollar") return place !== "value" || isWhole || /^[A-Z\d]+_[A-Z\d_]+$/.test(name);
  return true;
}

/** Literal text, and the blanks in it that are plain words. `field` is the name that a value stands under. */
export function wordBlanksIn(
  literal: string,
  place: SnippetPart,
  isWhole: boolean,
  field?: string,
): (string | Blank)[] {
  if (place === "header" || place === "value")
    return [isWhole && isBlankValue(literal, field) ? { form: "words", name: literal } : literal];
  let done = 0;
  const parts = blanksInAddress(literal).flatMap(({ start, end }): (string | Blank)[] => {
    const before = literal.slice(done, start);
    done = end;
    return [before, { form: "words", name: literal.slice(start, end) }];
  });
  return [...parts, literal.slice(done)];
}

/** Literal text and blanks, in order. Where the text is `recorded`, only a shell's variables count. */
export function blanksIn(text: string, place: SnippetPart, recorded = false): (string | Blank)[] {
  if (text.search(ANY) < 0) return text ? [text] : [];
  const hasOtherBraces = /[{}]/.test(text.replace(ANY, ""));
  const parts: (string | Blank)[] = [];
  let done = 0;
  for (const match of text.matchAll(ANY)) {
    const form = Object.keys(FORMS).find((each) => match.groups?.[each]) as Blank["form"];
    const found = { form, name: match.findLast(Boolean) ?? "" };
    if (recorded ? form !== "variable" : !isMeant(found, place, match[0] === text, hasOtherBraces)) continue;
    parts.push(text.slice(done, match.index), found);
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done)].filter((part) => part !== "");
}
