// The ways in which a snippet says "your value goes here".

/** Unicode keeps these characters for a program's own use, so they are in no snippet. */
export const MARKS = /[\uFDD0-\uFDD2]/;
/** Opens a JSON string that holds a placeholder which had no quotes. */
export const UNQUOTED = "\uFDD2";

const VARIABLE = /\uFDD0([\w.]+)\uFDD1/g;
/** A variable that the shell would have expanded. */
export const variable = (name: string): string => `\uFDD0${name}\uFDD1`;
/** In a name nothing is filled in, and `$filter` is more likely meant as it stands. */
export const withoutVariables = (text: string): string => text.replace(VARIABLE, "$$$1");
export const outsideVariables = (text: string, change: (text: string) => string): string =>
  text.replace(/[^\uFDD0\uFDD1]+/g, change);

const NAME = String.raw`[A-Za-z_][\w.-]{0,99}`;
const FORMS = {
  variable: VARIABLE.source,
  token: String.raw`\{\{\s*\$?(${NAME})\s*\}\}`,
  dollar: String.raw`\$\{(${NAME})\}|\$([A-Z][A-Z\d_]+)\b`,
  braces: String.raw`\{(${NAME})\}`,
  angles: String.raw`<([A-Za-z_][\w. -]{0,99})>`,
  colon: String.raw`(?<=/):([A-Za-z_]\w*)`,
  yours: String.raw`\b(YOUR_[A-Z_]+)\b`,
};
export const PLACEHOLDER = Object.values(FORMS).join("|");
const ANY = new RegExp(
  Object.entries(FORMS)
    .map(([form, source]) => `(?<${form}>${source})`)
    .join("|"),
  "g",
);

export interface Placeholder {
  readonly form: keyof typeof FORMS;
  readonly name: string;
}

/** In a `value`, such as a message or a page of HTML, much that looks like a placeholder is only text. */
export type SnippetPart = "host" | "path" | "header" | "value";

function isMeant({ form, name }: Placeholder, place: SnippetPart, isWhole: boolean, hasOtherBraces: boolean): boolean {
  if (form === "colon") return place === "path";
  // As in GraphQL's `{viewer{login}}`.
  if (form === "braces") return !hasOtherBraces;
  if (form === "angles" || form === "dollar") return place !== "value" || isWhole || /^[A-Z\d]+_[A-Z\d_]+$/.test(name);
  return true;
}

/** Literal text and placeholders, in order. Where the text is `exact`, only a shell's variables count. */
export function placeholdersIn(text: string, place: SnippetPart, exact = false): (string | Placeholder)[] {
  if (text.search(ANY) < 0) return text ? [text] : [];
  const hasOtherBraces = /[{}]/.test(text.replace(ANY, ""));
  const parts: (string | Placeholder)[] = [];
  let done = 0;
  for (const match of text.matchAll(ANY)) {
    const form = Object.keys(FORMS).find((each) => match.groups?.[each]) as Placeholder["form"];
    const found = { form, name: match.findLast(Boolean) ?? "" };
    if (exact ? form !== "variable" : !isMeant(found, place, match[0] === text, hasOtherBraces)) continue;
    parts.push(text.slice(done, match.index), found);
    done = match.index + match[0].length;
  }
  return [...parts, text.slice(done)].filter((part) => part !== "");
}
