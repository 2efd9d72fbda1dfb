// Matches the keys of a scenario's `replies`, such as `GET /orders/*?full=1`, to the calls of a run.
import { remembering } from "../collections";
import { decode, encode } from "../run/encoding";
import type { ExternalCall } from "../run/world";
import { endMatches, isLike } from "./wildcards";

/**
 * A key does not start inside a name, so `orders` does not fit `/preorders`, nor `a.com/x` the host `eu.a.com`.
 * Nor does it take the second slash of `https://` for the start of the path.
 */
function urlEndsLike(url: string, pattern: string): boolean {
  const canStart = (at: number) =>
    /^[\w%]/.test(pattern) ? !/[\w.%-]/.test(url[at - 1] ?? "") : !(url[at - 1] === "/" && url[at - 2] === ":");
  return endMatches(url, pattern, canStart, "/");
}

/** Stands in a URL for a value that is not known, or must not be written. Only a key's `*` matches it. */
export const GAP = "\0";

/** A key's first word, such as `GET` or `rpc`, and what follows it. */
export function splitReplyKey(key: string): { verb: string; target: string } {
  const [verb = ""] = key.trim().split(/\s/, 1);
  return { verb: verb.toUpperCase(), target: key.trim().slice(verb.length).trim() };
}

/** A URL or a key's target, as the part before the `?` and the `name=value` fields after it. */
export function splitQuery(url: string): { path: string; fields: string[] } {
  const [path = "", ...query] = url.split("?");
  return { path, fields: query.join("?").split("&").filter(Boolean) };
}

/** A field may be written encoded or plain. A name alone matches any value. */
function hasField(fields: readonly string[], wanted: string): boolean {
  const patterns = [wanted, ...(wanted.includes("=") ? [] : [`${wanted}=*`])];
  return fields.some((field) =>
    patterns.some(
      (pattern) =>
        isLike(field, pattern) ||
        isLike(decode(field), pattern) ||
        (!/%2a/i.test(pattern) && isLike(decode(field), decode(pattern))),
    ),
  );
}

/** Spaces and non-ASCII text in a path are percent-encoded, so that a key may have them either way. */
function partsOf(url: string) {
  const { path, fields } = splitQuery(url);
  return { whole: url, path: path.replace(/[ \P{ASCII}]+/gu, (text) => encode(text, "percent")), fields };
}

// Each key is tried on each request, so neither is parsed again.
const MOST_PARSED = 3000;
const parsedUrl = remembering((url) => partsOf(url.replace(/#.*/s, "")), MOST_PARSED);
const parsedKey = remembering((key) => {
  const { verb, target } = splitReplyKey(key);
  return { verb, ...partsOf(target) };
}, MOST_PARSED);

/** A key is a method and the end of the URL's path. After a `?` come query fields that the request must have. */
export function fitsRequest(key: string, method: string, url: string): boolean {
  const [wanted, actual] = [parsedKey(key), parsedUrl(url)];
  if (wanted.verb !== method.toUpperCase()) return false;
  if (urlEndsLike(actual.path, wanted.path) && wanted.fields.every((each) => hasField(actual.fields, each)))
    return true;
  // In a key with a query, `**` may reach across several fields.
  return wanted.whole.includes("?") && wanted.whole.includes("**") && urlEndsLike(actual.whole, wanted.whole);
}

/** A key is `rpc` and the whole name of the front end's method. */
export function fitsRpc(key: string, method: string): boolean {
  const { verb, target } = splitReplyKey(key);
  return verb === "RPC" && isLike(method, target);
}

export function fitsCall(key: string, call: ExternalCall): boolean {
  if ("request" in call) return fitsRequest(key, call.request.method, String(call.request.url.value));
  if (call.kind === "rpc") return fitsRpc(key, call.method);
  return call.kind === "transfer" && key.trim().toLowerCase() === call.kind;
}

/** The first key that fits answers. But `?day=1&page=2` wins over `?day=1`, in whichever order the two stand. */
export function keyThatAnswers(keys: readonly string[], call: ExternalCall): string | undefined {
  let best: { key: string; fields: string[] } | undefined;
  for (const key of keys) {
    if (!fitsCall(key, call)) continue;
    const { fields } = parsedKey(key);
    if (!best || (fields.length > best.fields.length && best.fields.every((each) => fields.includes(each))))
      best = { key, fields };
    if (best.fields.length === 0) break;
  }
  return best?.key;
}

/** The key with `**` for as few of its `*` as it takes to fit more of the calls. Undefined if no more would fit. */
export function widenedKey(key: string, calls: readonly ExternalCall[]): string | undefined {
  const parts = key.split(/(\*+)/).map((part) => (part === "*" ? "**" : part));
  const gained = calls.filter((call) => !fitsCall(key, call) && fitsCall(parts.join(""), call));
  if (gained.length === 0) return undefined;
  for (const [at, part] of key.split(/(\*+)/).entries())
    if (part === "*" && gained.every((call) => fitsCall(parts.with(at, part).join(""), call))) parts[at] = part;
  return parts.join("");
}
