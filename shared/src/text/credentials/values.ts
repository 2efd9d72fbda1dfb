// Which parts of a value are credentials, given the kind of its name.
import type { Span } from "../../syntax/node";
import { kindOfName, looksLikeHeader, type NameKind } from "./names";

export interface Credential extends Span {
  /** The header, parameter, field or variable that holds the credential. */
  readonly name: string;
  /** True if it is surely a credential, and so worth a finding. A value that only may be a credential is just hidden. */
  readonly sure: boolean;
}

const OPEN = /(?:\{|\\u007[bB])/.source;
/** What stands in for a value: a token, whose braces JSON may escape, a slot, `${…}`, `$NAME`, `<NAME>`, or stars. */
const PLACEHOLDER = new RegExp(
  [
    `(?:\\$|${OPEN})${OPEN}{1,2}[^{}]*\\}*`,
    `${OPEN}[\\w.-]{1,80}\\}+`,
    /(?<![^\s=:])\$[A-Z_][A-Z_\d]*(?![^\s:;])|<[\w :.-]{1,80}>|\*{3,}/.source,
  ].join("|"),
  "g",
);
const SCHEME = /^\s*(?:[A-Z][\w-]{1,24}|bearer|basic|token) +(?=\S)/;
/** Signs of randomly generated text. Ordinary words have none of them, in camelCase or any other style. */
const GENERATED = /\d{5}|\d[A-Za-z]{1,40}\d|[A-Z]{4}\d{3}|[A-Za-z]{41}|(?:[A-Z]{1,3}[a-z]{1,2}){4}/;
const CONSTANT = /^[A-Z][A-Z\d]*_[A-Z\d_]+$/;
const [SHORT, LONG] = [8, 16];

const isGenerated = (text: string) => text.length >= LONG && GENERATED.test(text) && !CONSTANT.test(text);

/** For a whole value: true if it is surely a credential, false if it may be one, and undefined if it is not. */
function certaintyOf(written: string, kind: NameKind, inHeader: boolean): boolean | undefined {
  // The digits of an escape would make any word look generated.
  const text = written.replace(/\\u[\dA-Fa-f]{4}/g, "_");
  if (kind === "likely" || kind === "possible") return isGenerated(text) ? kind === "likely" : undefined;
  if (!inHeader && CONSTANT.test(text)) return undefined;
  if (kind === "password") {
    if (/^(?:.{0,2}|true|false|yes|none|null|string|password)$/i.test(text)) return undefined;
    return text.length >= 6 && !/\s/.test(text);
  }
  if (text.length < SHORT) return undefined;
  if (GENERATED.test(text)) return true;
  if (text.length >= LONG) return inHeader || /\d/.test(text);
  return inHeader || /\d/.test(text) ? false : undefined;
}

/** The credentials in the value of the field `name`. `offset` is where the value starts in the whole text. */
export function credentialsOfValue(name: string, kind: NameKind, value: string, offset: number): Credential[] {
  const found: Credential[] = [];
  const add = (under: string, start: number, length: number, sure: boolean | undefined) => {
    if (sure !== undefined) found.push({ name: under, start: offset + start, end: offset + start + length, sure });
  };
  const text = value.replace(PLACEHOLDER, ({ length }) => "\0".repeat(length));
  if (kind === "password" && !text.includes("\0")) {
    add(name, 0, text.length, certaintyOf(text, kind, false));
    return found;
  }

  const scheme = SCHEME.exec(text)?.[0] ?? "";
  const colon = /^\s*basic /i.test(scheme) ? text.indexOf(":") + 1 : 0;
  if (colon > 0) return credentialsOfLogin(value.slice(scheme.length), offset + scheme.length);
  const isProse = scheme !== "" && !/^\s*(?:bearer|basic|token|api-?key) /i.test(scheme) && !looksLikeHeader(name);
  const inHeader = looksLikeHeader(name) || /^authorization$/i.test(name) || scheme !== "";
  const rest = text.slice(scheme.length);
  const whole = isProse ? undefined : rest.trim().length;

  for (const { 0: piece, index } of rest.matchAll(kind === "cookie" ? /[^\s\0;]+/g : /[^\s\0]+/g)) {
    const hasPairs = kind === "cookie" || scheme !== "";
    const [lead = "", inner] = (hasPairs && /^([\w.-]{1,80})=(?!=)(?=.|$)/.exec(piece)) || [];
    // A lone `=` at the end is base64's, unless a token follows it.
    const isPair = inner !== undefined && (lead.length < piece.length || rest[index + piece.length] === "\0");
    const [under, start] = isPair ? [inner, lead.length] : [name, 0];
    const part = piece.slice(start);
    const innerKind = isPair ? kindOfName(inner) : undefined;
    const sure = innerKind
      ? certaintyOf(part, innerKind === "password" ? innerKind : "key", true)
      : piece.length === whole && !isPair
        ? certaintyOf(part, kind, inHeader)
        : certaintyOf(part, kind === "possible" ? kind : "likely", inHeader);
    add(under, scheme.length + index + start, part.length, sure);
  }
  return found;
}

/** The credentials in `user:password`. Some APIs take their key as the user. */
export function credentialsOfLogin(login: string, offset: number): Credential[] {
  const colon = login.includes(":") ? login.indexOf(":") : login.length;
  const password = login.slice(colon + 1);
  const user = credentialsOfValue("key", "likely", login.slice(0, colon), offset);
  const passwords = credentialsOfValue("password", "password", password, offset + colon + 1);
  // Here even a short or a plain word can be nothing but the password.
  if (passwords.length > 0 || !/^[\w-]{2,}$/.test(password)) return [...user, ...passwords];
  return [...user, { name: "password", start: offset + colon + 1, end: offset + login.length, sure: false }];
}
