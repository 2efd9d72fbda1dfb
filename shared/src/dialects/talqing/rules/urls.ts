// Hazards in the URL of an `http` operation, into which values are pasted as they are.

import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import { ipAddresses } from "../../../lazy";
import type { Read } from "../../../model/document";
import type { Fix } from "../../../model/finding";
import type { RequestTemplate } from "../../../model/request";
import { readText } from "../../../model/spans";
import { literalText } from "../../../rules/literal-text";
import { DROPPED_FROM_URL } from "../../../rules/requests";
import { addAt, addMember } from "../../../syntax/insert";
import { field, isObject } from "../../../syntax/node";
import { replaceInString, sourceSpan } from "../../../syntax/strings";
import { tick } from "../../../text/words";
import { API, get, requiring } from "../examples";
import { forKind } from "../operations";
import { isFreeText } from "./free-text";
import { pairsOf } from "./pairs";

export function isInQuery({ template, start }: Read, { step }: Scope): boolean {
  const query = template.place.part === "url" ? step?.request?.urlParts?.query : undefined;
  return query !== undefined && query.start < start && start < query.end;
}

const hasQueryField = (request: RequestTemplate | undefined) => Boolean(request?.query.length);

/** Moves the whole of the URL's query into `query`, if every pair can go. */
function moveQuery(request: RequestTemplate | undefined, text: string): Fix[] {
  const url = request?.url;
  const query = request?.urlParts?.query;
  if (!request || !url || !query) return [];
  const written = pairsOf(url.value.slice(query.start + 1, query.end)) ?? [];
  const pairs = new Map(written);
  const clashes = written.some(([name]) => field(field(request.node, "query"), name));
  if (pairs.size === 0 || pairs.size < written.length || clashes) return [];
  return [
    {
      title: "Move the URL's query into `query`",
      edits: [replaceInString(url, query, ""), ...addAt(text, request.node, ["query"], pairs)],
    },
  ];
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
    if (!isInQuery(read, scope) || hasQueryField(request) || !isFreeText(read, scope, "&#+")) return undefined;
    return {
      message: `${tick(readText(read))} is not percent-encoded in \`url\`, so an \`&\`, \`#\` or \`+\` in it corrupts the query. Move it into \`query\`.`,
      fixes: (text) => moveQuery(request, text),
    };
  },
};

/** One segment of a path, which cannot start with a dot. */
export const SEGMENT = "^[\\w@+~-][\\w@+~.:,=-]*$";

const findingBy = (ref: object) => requiring({ ref }, get(`${API}/orders/{{args.ref}}`));

export const unencodedInPath: Rule = {
  code: "unencoded-in-path",
  severity: "info",
  roots: ["args"],
  parts: ["url"],
  explanation:
    "A free-text argument is pasted into the path of `url` without encoding. With a `/`, `#` or `..` in it, the request goes to something else on that server. Give the argument a `pattern` that rules those out.",
  example: () => ({
    wrong: findingBy({ type: "string" }),
    right: findingBy({ type: "string", pattern: "^[A-Z0-9]+$" }),
  }),
  read(read, scope) {
    const parts = scope.step?.request?.urlParts;
    const schema = scope.schemaOf(read);
    if (!parts || !schema || read.start < parts.hostEnd || read.start >= parts.pathEnd) return undefined;
    if (schema.is("array", "object") || !isFreeText(read, scope, "/?#")) return undefined;
    const [node] = schema.layers;
    const takesPattern = isObject(node) && !schema.get("pattern");
    return {
      message: `${tick(readText(read))} is not encoded in the path, so a \`/\`, \`#\` or \`..\` in it addresses something else. Give it a \`pattern\` that rules those out.`,
      fixes: (text) =>
        takesPattern ? [{ title: "Give it a `pattern`", edits: addMember(text, node, "pattern", SEGMENT) }] : [],
    };
  },
};

export const droppedLogin: Rule = {
  ...DROPPED_FROM_URL,
  local: true,
  ...forKind("http", ({ request }, { dialect }, report) => {
    const url = request?.url;
    const login = url?.value.includes("@") && /^([^/?#]*:\/\/)[^/?#]*@/.exec(literalText(url.value, dialect));
    if (!url || !login) return;
    report({
      span: sourceSpan(url, { start: (login[1] as string).length, end: login[0].length }),
      message:
        "Talqing drops a user and password from the URL, so the request goes out without them. Send them in an `Authorization` header, as `Basic` and a secret that holds the pair in base64.",
    });
  }),
};

export const queryReplaced: Rule = {
  code: "query-replaced",
  severity: "warning",
  local: true,
  explanation:
    "`url` has a query, and so has `query`. Talqing does not join the two: `query` replaces the one in the URL.",
  example: () => ({
    wrong: get(`${API}/find?lang=en`, { query: { q: "{{args.words}}" } }),
    right: get(`${API}/find`, { query: { lang: "en", q: "{{args.words}}" } }),
  }),
  ...forKind("http", ({ request }, _scope, report) => {
    const url = hasQueryField(request) ? request?.url : undefined;
    const query = request?.urlParts?.query;
    if (!url || !query || query.end - query.start < 2) return;
    report({
      span: sourceSpan(url, query),
      message: "`query` replaces this part of the URL, so it is not sent. Move it into `query`.",
      fixes: (text) => moveQuery(request, text),
    });
  }),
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
  local: true,
  explanation:
    "The URL's host is `localhost`, or a loopback, private, link-local or carrier-NAT address. Talqing refuses to call those, unless a self-hosted install allows them. For such an install, turn this finding off.",
  example: () => ({ wrong: get("http://localhost:3000/orders"), right: get(`${API}/orders`) }),
  ...forKind("http", ({ request }, _scope, report) => {
    const url = request?.url;
    const host = request?.urlParts?.host;
    if (!url || !host || !isUnreachable(host)) return;
    report({
      span: url,
      message: `Talqing calls from its own servers, and refuses ${tick(host)} on every call. Use a public address.`,
    });
  }),
};
