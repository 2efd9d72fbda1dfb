// The secrets that take the place of a source's credentials.
import type { Header } from "../model/request";
import { decode } from "../run/encoding";
import { credentialsIn, isCredentialField, variableFor } from "../text/credentials";
import { snakeCase, UniqueNames } from "./names";
import type { OwnerValue } from "./request";

/** Whether a field spells out a credential, by its name and its value together. */
export const spellsCredential = (name: string, value: string): boolean =>
  credentialsIn(`${JSON.stringify(name)}: ${JSON.stringify(value)}`).length > 0;

/** A cookie with a long value. A cookie follows a comma, and an attribute such as `Path` follows a semicolon. */
const SET_COOKIE = /(?:^|, )([^\s=;,]+)="?([^\s;,"]{8,})/g;
const FORM_FIELD = /(?:^|&)([\w.-]+)=([^&\s]+)/g;

/** The credentials that a reply brings outside JSON: in a header, in a cookie, or in a form, as some OAuth servers send. */
export function credentialsOfReply(
  headers: readonly Header[],
  body: string,
): (readonly [name: string, value: string])[] {
  const pairsIn = (text: string, pattern: RegExp) =>
    [...text.matchAll(pattern)].map(([, name = "", value = ""]) => [name, value] as const);
  const cookies = headers.flatMap(([name, value]) => (/^set-cookie$/i.test(name) ? pairsIn(value, SET_COOKIE) : []));
  const fields = pairsIn(body, FORM_FIELD).map(([name, value]) => [name, decode(value)] as const);
  return [...cookies, ...[...headers, ...fields].filter(([name]) => isCredentialField(name))];
}

/** A name for a secret, such as `STRIPE_API_KEY`. */
export function secretName(owner: string, what: string): string {
  const words = [owner, variableFor(what)].flatMap((each) => snakeCase(each).split("_"));
  return snakeCase([...new Set(words)].join(" ")).toUpperCase();
}

/** Makes secrets for one owner's API, each with a name of its own. */
export function secretMaker(owner: string): (what: string, holds?: string) => OwnerValue {
  const names = new UniqueNames();
  return (what, holds) => ({ kind: "secret", name: names.take(secretName(owner, what)), holds });
}

/** What the secret for Basic authentication must hold. Neither platform can encode a login, not even in code. */
export const BASIC = "the base64 of `user:password`";

export const baseUrl = (holds: string): OwnerValue => ({ kind: "setting", name: "base_url", holds });
