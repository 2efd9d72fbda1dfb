// Finds credentials in text as it is written, so the search also works in code, and in a file that does not parse.
import { kindOfName, type NameKind, STEMS } from "./names";
import { type Credential, credentialsOfLogin, credentialsOfValue } from "./values";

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

const SLASH = "\\\\{0,3}/";
/** At Slack, Discord and Telegram, a part of the path is the credential. */
const BEFORE_WEBHOOK = `/(?:services${SLASH}|webhooks${SLASH}\\d{1,30}${SLASH}|bot(?=\\d))`;
const WEBHOOK = new RegExp(
  `T\\w{1,20}${SLASH}B\\w{1,20}${SLASH}\\w{16,}|(?<=\\d${SLASH})[\\w-]{30,}|\\d{1,20}:[\\w-]{16,}`,
  "y",
);

/** What a credential can follow or start with. Most text has no such clue, and so costs only one search. */
const CLUE = new RegExp(
  `(?:${STEMS}|basic|${BRANDS})[\\w-]{0,${LONGEST_NAME}}|:\\\\?/\\\\?/| --?u(?:ser)? |${BEFORE_WEBHOOK}`,
  "gi",
);
const LINK = new RegExp(`(${QUOTE})?\\]?${GAP}(?:(${SIGN})|,)?${GAP}(${QUOTE})?`, "y");
/** After `Bearer`, also where code joins two strings. */
const AFTER_SCHEME = new RegExp(` (?:${QUOTE} ?\\+ ?${QUOTE})?`, "y");
/** A password may have a `/` that its author did not encode. `host:443/` is no login. */
const LOGIN = /(?:[^\s/?#"'`]{1,2048}|[\w.%+-]{1,80}:(?!\d*[/?#]|[${])[^\s"'`@]{1,200})(?=@)/y;
/** After curl's `-u`. */
const USER_OPTION = new RegExp(`(${QUOTE})?([^\\s:${QUOTES}]{0,200}:[^\\s\\\\${QUOTES}]{0,200})`, "y");
const UNQUOTED = new RegExp(`[^\\s&#;,<${QUOTES}]*`, "y");
/** A header's value of several words, as in `Authorization: Token …` and `Cookie: a=…; b=…`. */
const HEADER_LINE = new RegExp(`(?:(?:Bearer|Basic|Token) |[\\w-]{1,80}=)[^\\r\\n,${QUOTES}]*`, "y");
const LIST = new RegExp(
  `(?:secrets|credentials|(?:keys?|tokens?|authorization)(?=[^{[]{1,20}\\[))(?:${QUOTE})?${GAP}[:=]${GAP}[[{][^[\\]{}]*`,
  "gi",
);
/** What follows a clue when the value is only a token, as in `"Authorization": "Bearer {{secrets.KEY}}"`. */
const ONLY_TOKEN = /[.}]|(?:": ?"(?:Bearer)?)? ?\{\{[\w.]+\}\}"/y;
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

/** Where the string that starts with the quote `opening` ends: at its own quote, that of a string around it, or the line's end. */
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
  // The `n` of `\n` is no part of the name.
  return start < clue && text[start - 1] === "\\" ? start + 1 : start;
}

const weakened = (kind: NameKind): NameKind => (kind === "possible" ? kind : "likely");

/** The credentials that were found, and the offset at which the search goes on. */
type Found = [Credential[], number] | undefined;

function afterScheme(text: string, name: string, end: number): Found {
  const gap = /^(?:bearer|basic)$/i.test(name) ? matchAt(AFTER_SCHEME, text, end)?.[0] : undefined;
  const found = gap === undefined ? undefined : unquoted(text, end + gap.length, name, "likely", UNQUOTED);
  return found?.[0].length ? found : undefined;
}

function unquoted(text: string, from: number, name: string, kind: NameKind, extent: RegExp): Found {
  const word = matchAt(extent, text, from)?.[0];
  if (word === undefined) return undefined;
  const value = word.slice(0, word.length - backslashesBefore(word, word.length)).replace(/\\[nr].*/, "");
  return [credentialsOfValue(name, kind, value, from), from + value.length];
}

function afterName(text: string, clue: number, end: number): Found {
  if (matchAt(ONLY_TOKEN, text, end)) return undefined;
  const start = startOfName(text, clue);
  const name = text.slice(start, end);
  const before = text.slice(Math.max(0, start - 6), start);
  const [link, closing, sign, opening] = matchAt(LINK, text, end) as RegExpExecArray;
  const isElement = text[end] === ">" && /[<:]$/.test(before);
  const kind = sign || isElement || (closing && opening) ? kindOfName(name) : undefined;
  const from = end + (isElement ? 1 : link.length);
  if (!kind || matchAt(ADDRESS, text, from)) return afterScheme(text, name, end);

  if (opening) {
    // The quote closes a string in `"token=" + token`, and the colon is no sign in `a ? "token" : "other"`.
    const isNoValue = closing ? /\? *\\*.$/.test(before) : /^\s*(?:[+,;)}\]]|$)/.test(text.slice(from, from + 8));
    if (isNoValue) return undefined;
    const to = endOfString(text, from, opening);
    const found = credentialsOfValue(name, sign ? kind : weakened(kind), text.slice(from, to), from);
    return found.length > 0 ? [found, to] : undefined;
  }
  if (isElement || (link === "=" && /[?&"'`]$/.test(before)))
    return unquoted(text, from, name, /^key$/i.test(name) && !isElement ? "key" : kind, UNQUOTED);
  // Elsewhere a bare word is most likely code, or prose.
  if (matchAt(CODE, text, from)) return undefined;
  const line = sign === ":" && unquoted(text, from, name, kind === "cookie" ? kind : weakened(kind), HEADER_LINE);
  return line || unquoted(text, from, name, weakened(kind), UNQUOTED);
}

function inAddress(text: string, start: number): Found {
  const login = matchAt(LOGIN, text, start)?.[0];
  return login === undefined ? undefined : [credentialsOfLogin(login, start), start + login.length];
}

function inWebhook(text: string, start: number): Found {
  const token = matchAt(WEBHOOK, text, start)?.[0];
  if (token === undefined) return undefined;
  return [credentialsOfValue("webhook_token", "likely", token, start), start + token.length];
}

function inOption(text: string, start: number): Found {
  const [whole, , login] = matchAt(USER_OPTION, text, start) ?? [];
  if (whole === undefined || login === undefined) return undefined;
  return [credentialsOfLogin(login, start + whole.length - login.length), start + whole.length];
}

function byBrand(text: string, start: number): Found {
  const key = matchAt(BRANDED, text, start)?.[0];
  if (key === undefined) return undefined;
  // A page's cursor is often JSON in base64 too, but has no signature.
  const isKey = !key.startsWith("eyJ") || /\.eyJ[\w-]+\./.test(key);
  return [isKey ? credentialsOfValue("key", "likely", key, start) : [], start + key.length];
}

/** The search for a clue that is not a word, by the clue's first character. */
const AFTER_MARK = new Map([
  [":", inAddress],
  [" ", inOption],
  ["/", inWebhook],
]);

/** The credentials that a text spells out, in order, in linear time. */
export function credentialsIn(text: string): Credential[] {
  const all: Credential[] = [];
  for (let clue = matchAt(CLUE, text, 0); clue; clue = CLUE.exec(text)) {
    const end = CLUE.lastIndex;
    const search = AFTER_MARK.get(clue[0].charAt(0));
    const result = search ? search(text, end) : (byBrand(text, clue.index) ?? afterName(text, clue.index, end));
    if (!result) continue;
    for (const credential of result[0]) all.push(credential);
    CLUE.lastIndex = result[1];
  }
  return all;
}

/** Text that looks randomly generated, in a list under a credential's name, such as values that were pasted in among `secrets`. */
export function suspectsIn(text: string): Credential[] {
  return [...text.matchAll(LIST)].flatMap(({ 0: list, index }) =>
    [...list.matchAll(/[\w+/=.~-]{16,}/g)].flatMap((word) =>
      credentialsOfValue("secret", "possible", word[0], index + word.index),
    ),
  );
}
