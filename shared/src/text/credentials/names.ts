// What a name says about the value that stands under it.

/**
 * A `password` may be any text, and a `cookie` is a list of pairs. A `key` has a clear name, such as `api_key`.
 * Under a `likely` name, a value is a credential if it looks randomly generated. Under a `possible` name, even that is not sure.
 */
export type NameKind = "password" | "cookie" | "key" | "likely" | "possible";

/** Every name that `kindOfName` recognises contains one of these stems. */
export const STEMS = "auth|token|key|secret|cookie|pass|pwd|credential|sess|sig|jwt|bearer|appid";

const PASSWORD = /(?:password|passwd|passphrase|passcode|^pwd)$/;
const KEY = /(?:token|secret|sessid|sessionid)$|^(?:o?auth|authori[sz]ation|authentication|credentials?|jwt|bearer)$/;
const LIKELY = /^(?:key|pass|session|sig|signature|appid)$/;
const SECRET_KEY_WORDS =
  "api|rapidapi|app|application|access|secret|private|auth|client|consumer|developer|subscription|licen[cs]e|master|admin|service|account|signing|encryption";
const SECRET_KEY = new RegExp(`(?:^| )x?(?:${SECRET_KEY_WORDS}) ?key$`);
/** Keys and tokens that give no access to anything. */
const HARMLESS =
  /(?:^| )(?:idempotency|idempotence|dedupe?|deduplication|page|pagination|next|cursor|continuation|sync|sort|partition|cache|public|publishable|site|websocket|atlassian) ?(?:key|token)$/;
/** A name with one of these last words describes a credential, as `token_type` does, and holds none. */
const ABOUT = /^(?:id|ids|type|name|url|uri|endpoint|path|method|scheme|version|email|user|username|at|in|expiry)$/;

const wordsOf = (name: string): string[] =>
  (name.match(/[A-Z]?[a-z]+|[A-Z]+(?![a-z])/g) ?? []).map((word) => word.toLowerCase());

/** As in `X-Shop-Key`. */
export const looksLikeHeader = (name: string): boolean => /^(?:x[-_]|[A-Z]\w*-|Authorization$|Cookie$)/.test(name);

export function kindOfName(name: string): NameKind | undefined {
  const words = wordsOf(name);
  const [phrase, last] = [words.join(" "), words.at(-1)];
  if (last === undefined || HARMLESS.test(phrase) || ABOUT.test(last))
    return phrase.endsWith("session id") ? "possible" : undefined;
  if (PASSWORD.test(last)) return "password";
  if (/^cookies?$/.test(last)) return "cookie";
  if (KEY.test(last) || SECRET_KEY.test(phrase)) return "key";
  if (LIKELY.test(last)) return words.length === 1 || looksLikeHeader(name) ? "likely" : "possible";
  // As in `API_KEY_LIVE`.
  const earlier = words.slice(0, -1);
  if (SECRET_KEY.test(earlier.join(" "))) return "likely";
  if (!earlier.some((word) => KEY.test(word) || PASSWORD.test(word))) return undefined;
  return looksLikeHeader(name) ? "likely" : "possible";
}

/** Whether a header, a parameter or a field holds a credential, going by its name alone. */
export function isCredentialName(name: string): boolean {
  const kind = kindOfName(name);
  return kind !== undefined && kind !== "possible";
}

/** The stricter test: the field is a credential whatever its value. A `key` or a `session` may well be something else. */
export const isCredentialField = (name: string): boolean => ["password", "key"].includes(kindOfName(name) ?? "");

/** The headers by which a request says who sends it, whatever the API. */
export const isCredentialHeader = (name: string): boolean => /^(?:authorization|(?:x-)?api-key|cookie)$/i.test(name);

/** What to call the secret, or the shell variable, that takes a credential's place. */
export function variableFor(name: string): string {
  const words = wordsOf(name.replace(/^x-/i, "")).join("_").toUpperCase();
  return /^(?:|KEY|AUTHORIZATION|BEARER|BASIC)$/.test(words) ? "API_KEY" : words;
}
