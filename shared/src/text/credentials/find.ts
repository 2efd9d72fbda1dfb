// Finds credentials in text as it is written, so that it works in code, and in a file that does not parse.
import { kindOfName, type NameKind, STEMS } from "./names";
import { type Credential, credentialsOfLogin, credentialsOfValue } from "./values";

export type { Credential };

const LONGEST_NAME = 64;
const QUOTES = "\"'`“”„‘’";
/** Text may lie in code, which lies in JSON, so a quote and a line break may have backslashes. */
const QUOTE = `\\\\{0,7}[${QUOTES}]`;
const GAP = "(?:\\s|\\\\{1,4}[nrt]){0,80}";
const SIGN = [
  `(?::${GAP}string${GAP})?={1,3}>?`,
  ":",
  "\\?\\?|\\|\\|",
  // `{ "name": "api_key", "value": …`
  `,${GAP}(?:${QUOTE})?(?:value|default)(?:${QUOTE})?${GAP}:`,
].join("|");

/** How some vendors' keys start, and a JSON Web Token. */
const BRANDS = "\\b(?:[sr]k_(?:live|test)_|sk-|xox[abp]-|gh[pousr]_|github_pat_|AIza|eyJ)";
const BRANDED = new RegExp(`${BRANDS}[\\w.-]*[\\w-]`, "y");

/** Most text has none of these, and costs one search. */
const CLUE = new RegExp(`(?:${STEMS}|basic|${BRANDS})[\\w-]{0,${LONGEST_NAME}}|:\\\\?/\\\\?/`, "gi");
const LINK = new RegExp(`(${QUOTE})?\\]?${GAP}(?:(${SIGN})|,)?${GAP}(${QUOTE})?`, "y");
const LOGIN = /[^\s/?#"'`]{1,2048}(?=@)/y;
const UNQUOTED = new RegExp(`[^\\s&#;,${QUOTES}]*`, "y");
const CODE = /[A-Za-z_]{1,40}[.[]|\w{1,40}\(/y;
const ADDRESS = /https?:/y;
const STOP = new RegExp(`[\\r\\n${QUOTES}]`, "g");

function matchAt(pattern: RegExp, text: string, index: number): RegExpExecArray | null {
  pattern.lastIndex = index;
  return pattern.exec(text);
}

function backslashesBefore(text: string, index: number): number {
  let count = 0;
  while (text[index - count - 1] === "\\") count++;
  return count;
}

/** Where a string ends that `opening` began: at its own quote, that of a string around it, or the line's end. */
function endOfString(text: string, start: number, opening: string): number {
  const [depth, quote] = [opening.length - 1, opening.slice(-1)];
  const closers = "'`".includes(quote) ? quote : "‘’".includes(quote) ? "‘’'" : "“”„";
  for (let stop = matchAt(STOP, text, start); stop; stop = STOP.exec(text)) {
    const { 0: mark, index } = stop;
    if (mark < " ") return index;
    const count = backslashesBefore(text, index);
    const ends =
      mark !== '"'
        ? closers.includes(mark) && count === 0
        : quote === '"'
          ? count % (2 * depth + 2) !== 2 * depth + 1
          : count % 2 === 0;
    if (ends) return index - Math.min(count, depth);
  }
  return text.length;
}

function startOfName(text: string, clue: number): number {
  let start = clue;
  while (start > clue - LONGEST_NAME && /[\w-]/.test(text.charAt(start - 1))) start--;
  // The `n` of `\n` is no part of it.
  return start < clue && text[start - 1] === "\\" ? start + 1 : start;
}

const weakened = (kind: NameKind): NameKind => (kind === "possible" ? kind : "likely");

/** The credentials in the value that follows a name, and where the search goes on. */
function afterName(text: string, start: number, end: number): [Credential[], number] | undefined {
  const [link, closing, sign, opening] = matchAt(LINK, text, end) as RegExpExecArray;
  const name = text.slice(start, end);
  const isScheme = link === " " && /^(?:bearer|basic)$/i.test(name);
  if (!sign && !isScheme && !(closing && opening)) return undefined;
  const kind = isScheme ? "likely" : kindOfName(name);
  const from = end + link.length;
  if (!kind || matchAt(ADDRESS, text, from)) return undefined;
  const before = text.slice(Math.max(0, start - 6), start);

  if (opening) {
    // The quote closes a string in `"token=" + token`, and the colon is no sign in `a ? "token" : "other"`.
    if (closing ? /\? *\\*.$/.test(before) : /^(?:\s*[+,;)}\]]|\s*$)/.test(text.slice(from, from + 8)))
      return undefined;
    const to = endOfString(text, from, opening);
    const found = credentialsOfValue(name, sign ? kind : weakened(kind), text.slice(from, to), from);
    return found.length > 0 ? [found, to] : undefined;
  }
  const isParameter = link === "=" && /[?&"'`]$/.test(before);
  if (!isParameter && !isScheme && matchAt(CODE, text, from)) return undefined;
  const [word] = matchAt(UNQUOTED, text, from) as RegExpExecArray;
  const value = word.slice(0, word.length - backslashesBefore(word, word.length)).replace(/\\[nr].*/, "");
  const read = !isParameter ? weakened(kind) : kind === "likely" && /^key$/i.test(name) ? "key" : kind;
  return [credentialsOfValue(name, read, value, from), from + value.length];
}

function inAddress(text: string, start: number): [Credential[], number] | undefined {
  const login = matchAt(LOGIN, text, start)?.[0];
  return login === undefined ? undefined : [credentialsOfLogin(login, start), start + login.length];
}

function byBrand(text: string, start: number): [Credential[], number] | undefined {
  const key = matchAt(BRANDED, text, start)?.[0];
  if (key === undefined) return undefined;
  // A page's cursor is often JSON in base64 too, but has no signature.
  const isKey = !key.startsWith("eyJ") || /\.eyJ[\w-]+\./.test(key);
  return [isKey ? credentialsOfValue("key", "likely", key, start) : [], start + key.length];
}

/** The credentials that a text spells out, in order, in linear time. */
export function credentialsIn(text: string): Credential[] {
  const all: Credential[] = [];
  for (let clue = matchAt(CLUE, text, 0); clue; clue = CLUE.exec(text)) {
    const end = CLUE.lastIndex;
    const result = clue[0].startsWith(":")
      ? inAddress(text, end)
      : (byBrand(text, clue.index) ?? afterName(text, startOfName(text, clue.index), end));
    if (!result) continue;
    for (const credential of result[0]) all.push(credential);
    CLUE.lastIndex = result[1];
  }
  return all;
}
