// The calls that a tool's text shows, and the keys of `replies` that answer them.
import type { Dialect } from "../model/dialect";
import type { Step } from "../model/document";
import type { WrittenCall } from "../model/scenario-terms";
import type { ExternalCall } from "../run/world";
import { sourceHider } from "../text/credentials";
import { fitsCall } from "./reply-key";

export function writtenCalls(step: Step, { scenarios }: Dialect): readonly WrittenCall[] {
  const { url, method } = step.request ?? {};
  if (!url || !method) return scenarios.callsOf?.(step) ?? [];
  const reads = step.templates.find(({ node }) => node === url)?.reads ?? [];
  const target = [0, ...reads.map(({ end }) => end)].map((start, at) => url.value.slice(start, reads[at]?.start));
  return [{ kind: "http", verb: method.toUpperCase(), target }];
}

/** A URL's path, with `*` for whatever is not sent as it is written, and for a credential. */
function pathPattern(url: string): string {
  const path = sourceHider(url)(url)
    .trim()
    .replace(/[?#].*/s, "")
    .replace(/^[^/]*\/\/[^/]*/, "")
    .replace(/^.*\/\.\.?(?=\/|$)/s, "")
    .replace(/[^\w/.~:@!$&'()+,;=-]+/g, "*");
  return path.replace(/^\*(?=.)/, "") || "*";
}

export const keyOf = ({ kind, verb, target }: WrittenCall): string =>
  `${verb} ${kind === "http" || kind === "fetch" ? pathPattern(target.join("*")) : target.join("*")}`.trim();

/** A key that answers a call: the one for its step's text, if that does. */
export function keyFor(call: ExternalCall, step: Step | undefined, dialect: Dialect): string {
  const written = (step ? writtenCalls(step, dialect) : []).map(keyOf).filter((key) => !key.endsWith(" *"));
  const made =
    "request" in call
      ? keyOf({ kind: call.kind, verb: call.request.method, target: [String(call.request.url.value)] })
      : `${call.kind} ${"method" in call ? call.method : ""}`.trim();
  return [...written, made].find((key) => fitsCall(key, call)) ?? made.replace(/ .*/s, " *");
}
