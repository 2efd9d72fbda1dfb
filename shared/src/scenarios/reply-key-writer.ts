// Writes keys for `replies`. Each is the shortest that tells its request from the other requests of the tool.
import { entry } from "../collections";
import type { Dialect } from "../model/dialect";
import { type Step, stepsByPath, type Tool } from "../model/document";
import type { WrittenCall } from "../model/scenario-terms";
import { isOpaque } from "../run/pieces";
import type { ExternalCall } from "../run/world";
import { isString, type StringNode } from "../syntax/node";
import { sourceHider } from "../text/credentials";
import { fitsCall, fitsRequest, GAP, keyThatAnswers, splitQuery } from "./reply-key";

/** A call's method or kind, and its URL or name. The target may have gaps. */
interface Address {
  readonly verb: string;
  readonly target: string;
  readonly isRequest: boolean;
}

const addressOfWritten = ({ kind, verb, target }: WrittenCall): Address => ({
  verb,
  target: target.join(GAP),
  isRequest: kind === "http" || kind === "fetch",
});

function writtenAddresses(step: Step, { scenarios }: Dialect): Address[] {
  const { url, method, query = [] } = step.request ?? {};
  if (!url || !method) return (scenarios.callsOf?.(step) ?? []).map(addressOfWritten);
  const withGaps = (node: StringNode) => {
    const reads = step.templates.find((template) => template.node === node)?.reads ?? [];
    return [0, ...reads.map(({ end }) => end)].map((start, at) => node.value.slice(start, reads[at]?.start)).join(GAP);
  };
  const { path, fields } = splitQuery(withGaps(url).trim().replace(/#.*/s, ""));
  const more = query.map((each) => `${each.key.value}=${isString(each) ? withGaps(each) : GAP}`.replace(/[&#]/g, GAP));
  return [{ verb: method.toUpperCase(), target: `${path}?${[...more, ...fields].join("&")}`, isRequest: true }];
}

function sentAddress(call: ExternalCall): Address {
  if (!("request" in call)) return { verb: call.kind, target: "method" in call ? call.method : "", isRequest: false };
  const { method, url } = call.request;
  const text = url.pieces.map((piece) => (isOpaque(piece) ? GAP : piece.text)).join("");
  return {
    verb: method,
    target: text.replace(/#.*/s, "").replace(/(<|%3C)secret(:|%3A)[\w-]+(>|%3E)/gi, GAP),
    isRequest: true,
  };
}

/** The keys that could name an address, shortest first. A gap, a credential and a sign that is sent encoded become `*`. */
function candidates({ verb, target, isRequest }: Address): string[] {
  if (!isRequest) return [`${verb} ${target.replaceAll(GAP, "*")}`.trim()];
  const { path: whole, fields } = splitQuery(sourceHider(target)(target));
  const starred = (text: string) => text.replace(/[^\p{L}\p{M}\w/.~:@!$%&'()+,;=-]+/gu, "*");
  const fromHost = starred(whole.replace(/^[^/]*\/\/([^/]*@)?/, "").replace(/^.*\/\.\.?(?=\/|$)/s, ""));
  const path = (/^[^/]*\/\//.test(whole) ? fromHost.replace(/^[^/]*/, "") : fromHost.replace(/^\*(?=.)/, "")) || "*";
  const all = fields.map((field) => field.replace(/[\0*]+/g, "*"));
  const literal = all.filter((field) => !field.includes("*"));
  const queries = [[], ...[...literal, ...all].map((field) => [field]), literal, all];
  const keys = [path, fromHost || path].flatMap((end) =>
    queries.map((query) => `${verb} ${end}${query.length > 0 ? `?${query.join("&")}` : ""}`),
  );
  return [...new Set(keys)];
}

/** The first of the keys that fit the fewest of the tool's other requests. */
function mostSpecific(keys: readonly string[], others: readonly Address[]): string | undefined {
  const fitting = (key: string) => (other: Address) => fitsRequest(key, other.verb, other.target);
  const unique = keys.find((key) => !others.some(fitting(key)));
  if (unique !== undefined) return unique;
  const counts = keys.map((key) => others.filter(fitting(key)).length);
  return keys[counts.indexOf(Math.min(...counts))];
}

/** The keys for the calls of one tool. */
export class ReplyKeyWriter {
  private readonly written: ReadonlyMap<string, readonly Address[]>;
  private readonly requests: readonly Address[];
  private readonly chosen = new Map<string, string | undefined>();

  constructor(tool: Tool, dialect: Dialect) {
    this.written = new Map([...stepsByPath(tool)].map(([path, step]) => [path, writtenAddresses(step, dialect)]));
    const requests = [...this.written.values()].flat().filter(({ isRequest }) => isRequest);
    this.requests = [...new Map(requests.map((each) => [`${each.verb} ${each.target}`, each])).values()];
  }

  private choose(keys: readonly string[], own: Address): string | undefined {
    const others = () => this.requests.filter(({ verb, target }) => verb === own.verb && target !== own.target);
    return entry(this.chosen, [own.target, ...keys].join("\n"), () => mostSpecific(keys, others()));
  }

  /** The keys of the calls that the text of the step at `path` shows. */
  ofStep(path: string): string[] {
    return (this.written.get(path) ?? []).flatMap((address) => this.choose(candidates(address), address) ?? []);
  }

  /**
   * The key for a call, with `*` for the values that the run filled in. So it stays the same when those change,
   * and when operations move. Two calls get the same key only if the tool's text does not tell them apart.
   */
  keyFor(call: ExternalCall): string {
    const sent = sentAddress(call);
    const written = (this.written.get(call.path) ?? []).filter((each) => !candidates(each)[0]?.endsWith(" *"));
    for (const address of [...written, sent]) {
      const keys = candidates(address).filter((key) => fitsCall(key, call));
      const key = this.choose(keys, address);
      if (key !== undefined) return key;
    }
    return `${sent.verb} *`;
  }

  /**
   * Groups the calls of a run under keys, in an order in which each key answers just its own calls.
   * Where the tool's text does not tell two requests apart, the values that were sent do.
   */
  grouped<C extends ExternalCall>(calls: readonly C[]): Map<string, C[]> {
    const sent = calls.map((call) => ({ call, key: this.keyFor(call), address: sentAddress(call) }));
    const fitted = new Map<string, Set<(typeof sent)[number]>>();
    const fittedBy = (key: string) => entry(fitted, key, () => new Set(sent.filter(({ call }) => fitsCall(key, call))));
    const groups = new Map<string, C[]>();
    for (const own of sent) {
      const { call, key, address } = own;
      const lookalikes = [...fittedBy(key)]
        .filter((other) => other.address.target !== address.target && fittedBy(other.key).has(own))
        .map((other) => other.address);
      const byValues = lookalikes.length > 0 ? candidates(address).filter((each) => fitsCall(each, call)) : [];
      entry(groups, mostSpecific([key, ...byValues], lookalikes) ?? key, () => []).push(call);
    }
    if ([...groups].every(([key, own]) => fittedBy(key).size === own.length)) return groups;

    // A key that fits fewer calls goes before one that would take its calls too.
    const keys = [...groups.keys()].sort((a, b) => fittedBy(a).size - fittedBy(b).size);
    const ordered = new Map(keys.map((key) => [key, [] as C[]]));
    for (const call of calls) ordered.get(keyThatAnswers(keys, call) as string)?.push(call);
    return new Map([...ordered].filter(([, own]) => own.length > 0));
  }
}

const known = new WeakMap<Tool, ReplyKeyWriter>();

export const replyKeysFor = (tool: Tool, dialect: Dialect): ReplyKeyWriter =>
  entry(known, tool, () => new ReplyKeyWriter(tool, dialect));
