// The replies of the search: which one a request gets, and how a reply is varied.
import { asText, jsonText } from "../model/print";
import {
  bare,
  dig,
  type Fields,
  fieldsOf,
  isFields,
  isList,
  isStandIn,
  listIn,
  type Value,
  valueOfJson,
} from "../model/value";
import type { ExternalCall } from "../run/world";
import { type Exchange, replyOf } from "../scenarios/world";

/** A reply as a scenario writes it, and the call that got it. */
export interface KnownReply {
  readonly call: ExternalCall;
  readonly reply: Value;
}

/** Names the calls of one run, in order: a step's own call by the step's path, and its fetches by their number too. */
export function slotNamer(): (call: ExternalCall) => string {
  const counts = new Map<string, number>();
  return ({ kind, path }) => {
    if (kind !== "fetch") return path;
    counts.set(path, (counts.get(path) ?? 0) + 1);
    return `${path}#${counts.get(path)}`;
  };
}

export function withSlots(exchanges: readonly Exchange[]): (Exchange & { readonly slot: string })[] {
  const slotOf = slotNamer();
  return exchanges.map((exchange) => ({ ...exchange, slot: slotOf(exchange.call) }));
}

export function hasFailed(reply: Value | undefined): boolean {
  const { status = 200, error } = reply === undefined ? {} : replyOf(reply);
  return error !== undefined || status >= 400;
}

export const failingReply = (call: ExternalCall, body: Value = new Map()): Value =>
  "request" in call
    ? new Map<string, Value>([
        ["status", 500],
        ["body", body],
      ])
    : new Map([["error", "no answer"]]);

export function bodyOf(reply: Value | undefined): Value | undefined {
  const { text, body } = reply === undefined ? {} : replyOf(reply);
  return text === undefined ? body : valueOfJson(text);
}

export function withBody(reply: Value, body: Value): Value {
  const fields = new Map(fieldsOf(reply)).set("body", body);
  fields.delete("text");
  return fields;
}

/** Whether two fetches can be the same line of code with other values: at most one segment of the path differs. */
export function isSameRequest(a: ExternalCall, b: ExternalCall): boolean {
  if (!("request" in a && "request" in b) || a.kind !== "fetch") return true;
  const [ours, theirs] = [a, b].map(({ request }) => String(request.url.value).replace(/\?.*/s, "").split("/"));
  const differing = ours?.filter((segment, index) => segment !== theirs?.[index]).length;
  return a.request.method === b.request.method && ours?.length === theirs?.length && Number(differing) <= 1;
}

/** The texts and numbers that differ between two `given`s, as pairs of the old and the new. */
export function replacedValues(before: Value | undefined, after: Value | undefined): [Value, Value][] {
  const [old, fresh] = [bare(before), bare(after)];
  if (isFields(old) && isFields(fresh)) return [...fresh].flatMap(([key, each]) => replacedValues(old.get(key), each));
  const isWord = (value: unknown) => (typeof value === "string" || typeof value === "number") && `${value}`.length > 1;
  return isWord(old) && isWord(fresh) && old !== fresh && !isStandIn(after) ? [[before as Value, after as Value]] : [];
}

/**
 * A scenario's reply is about the scenario's values. Asked for `GBP` instead of `USD`, the API would answer about `GBP`.
 * So a value that has changed is changed in the reply too, as a value or a key, unless the reply has the new one already.
 */
export function adapted(reply: Value, replaced: readonly [Value, Value][]): Value {
  const body = replaced.length > 0 ? bodyOf(reply) : undefined;
  if (body === undefined) return reply;
  const json = jsonText(body);
  const spellings = new Map<string, string>();
  const numbers = new Map<unknown, Value>();
  const hasNumber = (value: Value) => json.split(/[[\]{},:]/).includes(jsonText(value));
  for (const [old, fresh] of replaced) {
    if (typeof bare(old) === "number" && hasNumber(old) && !hasNumber(fresh)) numbers.set(bare(old), fresh);
    for (const spell of [String, (text: string) => text.toLowerCase(), (text: string) => text.toUpperCase()]) {
      const [from, to] = [spell(asText(old)), spell(asText(fresh))];
      if (json.includes(JSON.stringify(from)) && !json.includes(JSON.stringify(to))) spellings.set(from, to);
    }
  }
  const adapt = (value: Value): Value => {
    if (isList(value)) return value.map(adapt);
    if (isFields(value)) return new Map([...value].map(([key, each]) => [spellings.get(key) ?? key, adapt(each)]));
    return typeof value === "string" ? (spellings.get(value) ?? value) : (numbers.get(bare(value)) ?? value);
  };
  return spellings.size + numbers.size > 0 ? withBody(reply, adapt(body)) : reply;
}

/** The paths of the lists in a body that have entries. Inside a list, only its first entry is searched. */
export function listPaths(value: Value | undefined, path: readonly string[] = []): (readonly string[])[] {
  const [first] = listIn(value) ?? [];
  if (first !== undefined) return [path, ...listPaths(first, [...path, "0"])];
  return [...fieldsOf(value)].flatMap(([key, each]) => listPaths(each, [...path, key]));
}

/**
 * The list that holds a look-up's matches is the reply, a field of it, or a field of its `data`.
 * Items beside an `id` are no matches: they belong to the one order that was found.
 */
export function isListOfMatches(body: Value | undefined, path: readonly string[]): boolean {
  const isOfRecord = /(?:items|lines)$/i.test(path.at(-1) ?? "") && dig(body, [...path.slice(0, -1), "id"]);
  return !isOfRecord && (path.length <= 1 || (path.length === 2 && path[0] === "data"));
}

const COUNT =
  /^(?:total|size|n|hits|found)$|count$|^(?:num|nb|total)_?(?:results|items|records|found|hits|size|entries|elements|pages)/i;
const PRESENCE = /found|exists|available|match|^has|^any/i;

/** With its list empty, a reply's counts are 0 and it claims no match. */
function withoutMatches(fields: Fields, length: number, depth = 0): Fields {
  const zeroed = ([key, value]: [string, Value]): Value => {
    const inner = bare(value);
    const isCount = COUNT.test(key) || (inner === length && /count|total|num|size|len/i.test(key));
    if (typeof inner === "number" && isCount) return 0;
    // Google's APIs say `OK` only if they have found something.
    if (key === "status" && inner === "OK") return "ZERO_RESULTS";
    if (inner === true && PRESENCE.test(key)) return false;
    return isFields(inner) && depth < 2 ? withoutMatches(inner, length, depth + 1) : value;
  };
  return new Map([...fields].map((field) => [field[0], zeroed(field)]));
}

/** A body with the list at a path emptied. Below another list, it is emptied in each entry. */
export function emptied(value: Value, [key, ...rest]: readonly string[]): Value {
  if (key === undefined) return isList(value) ? [] : value;
  if (isList(value)) return value.map((item) => emptied(item, rest));
  const below = isFields(value) ? value.get(key) : undefined;
  if (!isFields(value) || below === undefined) return value;
  const isNear = rest.length === 0 || (rest.length === 1 && !isList(below));
  const length = listIn(rest.length === 0 ? below : fieldsOf(below).get(rest[0] as string))?.length ?? 0;
  return new Map(isNear ? withoutMatches(value, length) : value).set(key, emptied(below, rest));
}
