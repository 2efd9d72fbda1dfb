// Hazards in the URL of an `http` operation, into which values are pasted as they are.

import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { ipAddresses } from "../../../lazy";
import type { Read } from "../../../model/document";
import type { Fix } from "../../../model/finding";
import type { RequestTemplate } from "../../../model/request";
import { readText } from "../../../model/spans";
import { addAt } from "../../../syntax/insert";
import { field } from "../../../syntax/node";
import { replaceInString, sourceSpan } from "../../../syntax/strings";
import { tick } from "../../../text/words";
import { API, get } from "../examples";
import { CLOCK_KEYS, PHONE_NUMBER_KEYS } from "../roots";

export function isInQuery({ template, start }: Read, { step }: Scope): boolean {
  const query = template.place.part === "url" ? step?.request?.urlParts?.query : undefined;
  return query !== undefined && query.start < start && start < query.end;
}

const hasQueryField = (request: RequestTemplate | undefined) => Boolean(request?.query.length);

/** Undefined where the decoded text would not be sent as the same bytes, or would turn into a token. */
function formDecoded(text: string): string | undefined {
  if (/%7[bd]/i.test(text)) return undefined;
  const decoded = text
    .split(/(\{\{[^{}]*\}\})/)
    .map((part, index) => (index % 2 ? part : new URLSearchParams(`_=${part}`).get("_")))
    .join("");
  return decoded.includes("\uFFFD") ? undefined : decoded;
}

/** Moves the whole of the URL's query into `query`, if every pair can go. */
function moveQuery(request: RequestTemplate | undefined, text: string): Fix[] {
  const url = request?.url;
  const query = request?.urlParts?.query;
  if (!request || !url || !query) return [];
  const pairs = new Map<string, string>();
  for (const pair of url.value
    .slice(query.start + 1, query.end)
    .split("&")
    .filter(Boolean)) {
    const at = pair.indexOf("=");
    const [name, value] = [formDecoded(pair.slice(0, at)), formDecoded(pair.slice(at + 1))];
    if (
      at < 1 ||
      !name ||
      value === undefined ||
      name.includes("{") ||
      pairs.has(name) ||
      field(field(request.node, "query"), name)
    )
      return [];
    pairs.set(name, value);
  }
  if (pairs.size === 0) return [];
  return [
    {
      title: "Move the URL's query into `query`",
      edits: [replaceInString(url, query, ""), ...addAt(text, request.node, ["query"], pairs)],
    },
  ];
}

function isFreeText(read: Read, scope: Scope): boolean {
  if (read.root === "system_vars") return [...CLOCK_KEYS, ...PHONE_NUMBER_KEYS].includes(read.path[0] ?? "");
  const schema = scope.schemaOf(read);
  return !schema?.choices && !schema?.is("number", "integer", "boolean");
}

export const unencodedInUrl: Rule = {
  code: "unencoded-in-url",
  severity: "warning",
  roots: ["args", "userdata", "tooldata", "system_vars"],
  parts: ["url"],
  explanation:
    "Free text is pasted into the query part of `url` without encoding. An `&` or `#` in it cuts the value short, and the `+` of a phone number arrives as a space. Values under `query` are encoded.",
  example: () => ({
    wrong: get(`${API}/find?q={{args.words}}`),
    right: get(`${API}/find`, { query: { q: "{{args.words}}" } }),
  }),
  read(read, scope) {
    const request = scope.step?.request;
    if (!isInQuery(read, scope) || hasQueryField(request) || !isFreeText(read, scope)) return undefined;
    return {
      message: `${tick(readText(read))} is not percent-encoded in \`url\`, so an \`&\`, \`#\` or \`+\` in it corrupts the query. Move it into \`query\`.`,
      fixes: (text) => moveQuery(request, text),
    };
  },
};

export const queryReplaced: Rule = {
  code: "query-replaced",
  severity: "warning",
  explanation:
    "`url` has a query, and so has `query`. Talqing does not join the two: `query` replaces the one in the URL.",
  example: () => ({
    wrong: get(`${API}/find?lang=en`, { query: { q: "{{args.words}}" } }),
    right: get(`${API}/find`, { query: { lang: "en", q: "{{args.words}}" } }),
  }),
  step({ request }, _scope, report) {
    const url = hasQueryField(request) ? request?.url : undefined;
    const query = request?.urlParts?.query;
    if (!url || !query || query.end - query.start < 2) return;
    report({
      span: sourceSpan(url, query),
      message: "`query` replaces this part of the URL, so it is not sent. Move it into `query`.",
      fixes: (text) => moveQuery(request, text),
    });
  },
};

const REFUSED_RANGES = ["loopback", "private", "uniqueLocal", "linkLocal", "carrierGradeNat", "unspecified"];

export function isUnreachable(host: string): boolean {
  if (/(?:^|\.)localhost\.?$/i.test(host)) return true;
  if (!/^(?:\d[\d.]*|\[.*\])$/.test(host)) return false;
  const address = host.replace(/[[\]]/g, "");
  return ipAddresses().isValid(address) && REFUSED_RANGES.includes(ipAddresses().process(address).range());
}

export const unreachableUrl: Rule = {
  code: "unreachable-url",
  severity: "warning",
  explanation:
    "The URL's host is `localhost`, or a loopback, private, link-local or carrier-NAT address. Talqing refuses to call those, unless a self-hosted install allows them. For such an install, turn this finding off.",
  example: () => ({ wrong: get("http://localhost:3000/orders"), right: get(`${API}/orders`) }),
  step({ request }, _scope, report) {
    const url = request?.url;
    const host = request?.urlParts?.host;
    if (!url || !host || !isUnreachable(host)) return;
    report({
      span: url,
      message: `Talqing calls from its own servers, and refuses ${tick(host)} on every call. Use a public address.`,
    });
  },
};
