// Matches the keys of a scenario's `replies`, such as `GET /orders/*?full=1`, to the calls of a run.
import { decode } from "../run/encoding";
import type { ExternalCall } from "../run/world";

/**
 * Whether the end of a text matches a pattern, from some offset for which `canStart` holds. In the pattern, `**` is any
 * text, and `*` any text that has no `barrier`. It keeps the set of offsets that are reached, so it never backtracks.
 */
function endMatches(text: string, pattern: string, canStart: (offset: number) => boolean, barrier?: string): boolean {
  const parts = pattern.split(/(\*+)/);
  if (!text.endsWith(parts.at(-1) as string)) return false;
  let reached = new Uint8Array(text.length + 1).map((_, at) => Number(canStart(at)));
  for (const part of parts) {
    const next = new Uint8Array(text.length + 1);
    for (let at = 0; at <= text.length; at++) {
      if (part.startsWith("*"))
        next[at] = reached[at] || Number(next[at - 1] && (part !== "*" || text[at - 1] !== barrier));
      else if (reached[at] && text.startsWith(part, at)) next[at + part.length] = 1;
    }
    reached = next;
  }
  return reached[text.length] === 1;
}

/** Whether a whole text matches a pattern in which `*` is any text. */
export const isLike = (text: string, pattern: string): boolean => endMatches(text, pattern, (at) => at === 0);

const IN_NAME = /[\p{L}\p{N}_.%-]/u;

/**
 * A key does not start inside a name, so `orders` does not fit `/preorders`, nor `a.com/x` the host `eu.a.com`.
 * Nor does it take the second slash of `https://` for the start of the path.
 */
function urlEndsLike(url: string, pattern: string): boolean {
  const startsWithName = /^[\p{L}\p{N}_]/u.test(pattern);
  const secondSlash = /^\w+:\/(?=\/)/.exec(url)?.[0].length;
  const canStart = (at: number) => (startsWithName ? !IN_NAME.test(url[at - 1] ?? "") : at !== secondSlash);
  return endMatches(url, pattern, canStart, "/");
}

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

/** A key is a method and the end of the URL's path. After a `?` come query fields that the request must have. */
export function fitsRequest(key: string, method: string, url: string): boolean {
  const { verb, target } = splitReplyKey(key);
  if (verb !== method.toUpperCase()) return false;
  const address = url.replace(/#.*/s, "");
  const [wanted, actual] = [splitQuery(target), splitQuery(address)];
  if (urlEndsLike(actual.path, wanted.path) && wanted.fields.every((each) => hasField(actual.fields, each)))
    return true;
  // In a key with a query, `**` may reach across several fields.
  return target.includes("?") && target.includes("**") && urlEndsLike(address, target);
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
    const { fields } = splitQuery(key.trim());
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
