// Which key of a scenario's `replies` answers what.
import type { ExternalCall } from "../run/world";

/** Whether a text ends as a pattern says, in which `*` is any text. */
function endsLike(text: string, pattern: string): boolean {
  const parts = pattern.split("*");
  const last = parts.pop() as string;
  let done = 0;
  for (const part of parts) {
    const at = text.indexOf(part, done);
    if (at < 0) return false;
    done = at + part.length;
  }
  return text.endsWith(last) && done <= text.length - last.length;
}

/** Whether a whole text is as a pattern says. */
export function isLike(text: string, pattern: string): boolean {
  const [first = ""] = pattern.split("*", 1);
  return text.startsWith(first) && (pattern.includes("*") ? endsLike(text, pattern) : text === pattern);
}

/** A key's first word, such as `GET` or `rpc`, and what follows it. */
export function splitReplyKey(key: string): { verb: string; target: string } {
  const [verb = ""] = key.trim().split(/\s/, 1);
  return { verb: verb.toUpperCase(), target: key.trim().slice(verb.length).trim() };
}

/** A key is a method and the end of the URL, without its query unless the key has a `?`. */
export function fitsRequest(key: string, method: string, url: string): boolean {
  const { verb, target } = splitReplyKey(key);
  return verb === method.toUpperCase() && endsLike(url.replace(target.includes("?") ? /#.*/s : /[?#].*/s, ""), target);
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
