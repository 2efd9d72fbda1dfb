// The secrets that take the place of a source's credentials.
import { credentialsIn, variableFor } from "../text/credentials";
import { kindOfName } from "../text/credentials/names";
import { snakeCase, UniqueNames } from "./names";
import type { OwnerValue } from "./request";

/** Whether a field is a credential whatever its value. A `key` or a `session` may well be something else. */
export const isCredentialField = (name: string): boolean => ["password", "key"].includes(kindOfName(name) ?? "");

/** Whether a field spells out a credential, by its name and its value together. */
export const spellsCredential = (name: string, value: string): boolean =>
  credentialsIn(`${JSON.stringify(name)}: ${JSON.stringify(value)}`).length > 0;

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
