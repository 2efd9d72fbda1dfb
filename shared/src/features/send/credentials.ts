// The credentials that pass through a real run: the values of its secrets, and those that its replies bring.
import { credentialsOfReply } from "../../import/secrets";
import { asText, jsonText } from "../../model/print";
import { bare, isFields, isList, type Value, valueOfJson } from "../../model/value";
import { encode, spellingsOf } from "../../run/encoding";
import type { Reply } from "../../run/world";
import { escaped } from "../../syntax/strings";
import { credentialsIn, type Hide, isCredentialField } from "../../text/credentials";

/** Collects credentials, and stars them out of any text that is shown. */
export interface CredentialStore {
  addValue(value: string): void;
  hide: Hide;
}

/** What a saved reply has in the place of a credential. No search for credentials takes stars for one. */
const REMOVED = "********";
/** Hiding a shorter value everywhere would make the output unreadable, and it is too short to be a real credential. */
const SHORTEST = 3;
/** Words that stand under a name such as `auth` or `token`, and are no credential. */
const ORDINARY =
  /^(?:none|null|true|false|yes|off|basic|bearer|oauth2?|required|optional|invalid|expired|missing|password|token|string)$/i;

/** Text as a server repeats it that has read the bytes of a header as Latin-1. */
const asLatin1 = (text: string): string =>
  encode(text, "percent").replace(/%(..)/g, (_, byte: string) => String.fromCharCode(Number.parseInt(byte, 16)));

export function learnSecret(store: CredentialStore, value: string): void {
  for (const spelling of new Set([...spellingsOf(value), escaped(value), asLatin1(value)])) store.addValue(spelling);
}

/** The texts that stand under a name such as `token` or `password`, at any depth. */
function namedCredentialsIn(value: Value, name = ""): string[] {
  const inner = bare(value);
  if (isList(inner)) return inner.flatMap((item) => namedCredentialsIn(item, name));
  if (isFields(inner)) return [...inner].flatMap(([key, each]) => namedCredentialsIn(each, key));
  return typeof inner === "string" && isCredentialField(name) ? [inner] : [];
}

/** The reply has its JSON in `body`, if its text is JSON. */
export function learnFromReply(store: CredentialStore, { headers, text = "", body: json }: Reply): void {
  const sources = [jsonText(headers), json === undefined ? text : jsonText(json)];
  const found = sources.flatMap((source) => credentialsIn(source).map(({ start, end }) => source.slice(start, end)));
  const unescaped = found.map((each) => asText(valueOfJson(`"${each}"`) ?? each));
  const outsideJson = credentialsOfReply([...headers], json === undefined ? text : "").map(([, value]) => value);
  for (const value of new Set([...unescaped, ...namedCredentialsIn(json ?? null), ...outsideJson]))
    if (value.length >= SHORTEST && !ORDINARY.test(value)) learnSecret(store, value);
}

/** A value of a reply that is safe to keep. */
export function withoutCredentials(value: Value, hide: Hide, name = ""): Value {
  const inner = bare(value);
  const cleaned = (text: string) => {
    const hidden = hide(text);
    return hidden === text ? text : hidden.replace(/\*+/g, REMOVED);
  };
  if (isList(inner)) return inner.map((item) => withoutCredentials(item, hide, name));
  if (isFields(inner))
    return new Map([...inner].map(([key, each]) => [cleaned(key), withoutCredentials(each, hide, key)]));
  if (typeof inner === "string")
    return inner && isCredentialField(name) && !ORDINARY.test(inner) ? REMOVED : cleaned(inner);
  return typeof inner === "number" && cleaned(asText(value)) !== asText(value) ? 0 : value;
}
