// Free text inside a query language, such as a formula, a filter or SQL.
import type { Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import type { Read } from "../../../model/document";
import { readText } from "../../../model/spans";
import type { Node } from "../../../syntax/node";
import { tick } from "../../../text/words";
import { API, get, requiring } from "../examples";
import { isFreeText } from "./free-text";

const QUERY_FIELD = /query|filter|formula|where|sql|soql|^q$/i;
const COMPARISON = /(?:[=<>~]|\b(?:eq|ne|gt|ge|lt|le|i?like|contains|in\s*\())\s*$|\w:$/i;
/** A space may follow its colon. In a sentence such as `He said: "…"`, no bracket comes first. */
const GRAPHQL_ARGUMENT = /[({][^)]*\w:\s+$/;
/** How far before a token its opening quote and the comparison are looked for. */
const NEARBY = 200;
/** The names of stored values that hold no quote, although their type is only "text". */
const WITHOUT_QUOTES = /(?:^|_)(?:id|uuid|phone|number|date|time|escaped|encoded|safe)$|[a-z]Id$|^(?:escaped|safe)/;

const fieldNameOf = (node: Node | undefined): string => (node ? (node.key?.value ?? fieldNameOf(node.parent)) : "");

/** A URL may spell these characters out. */
const decoded = (text: string) =>
  text.replace(/%(?:2[027]|3[A-E])/gi, (code) => decodeURIComponent(code)).replaceAll("+", " ");

/** The quote that encloses a token, if the quoted text follows a comparison. */
function quoteAround({ template: { node, place }, start, end }: Read): string | undefined {
  const written = node.value.slice(Math.max(0, start - NEARBY), start);
  if (!/['"%]/.test(written)) return undefined;
  const isNamedQuery = place.part !== "url" && QUERY_FIELD.test(fieldNameOf(node));
  if (place.part === "body" && !isNamedQuery) return undefined;
  const spelt = place.part === "url" ? decoded : (text: string) => text;
  const before = spelt(written);
  const opening = Math.max(before.lastIndexOf("'"), before.lastIndexOf('"'));
  const quote = before[opening];
  if (quote === undefined || !spelt(node.value.slice(end, end + NEARBY)).includes(quote)) return undefined;
  const lead = before.slice(0, opening);
  // In `?name='…'`, the `=` belongs to the URL, and compares nothing.
  if (place.part === "url" && /[?&][\w.$-]+=$/.test(lead)) return undefined;
  return COMPARISON.test(lead) || (isNamedQuery && GRAPHQL_ARGUMENT.test(lead)) ? quote : undefined;
}

/** A stored value that code has made may well be escaped already. */
function mayBeSafe({ root, path }: Read, scope: Scope): boolean {
  if (root === "args") return false;
  const write = scope.namesOf(root, path[0] ?? "").at(-1);
  return WITHOUT_QUOTES.test(path.at(-1) ?? "") || (write !== undefined && scope.writerOf(write)?.code !== undefined);
}

const searching = (name: object) =>
  requiring({ name }, get(`${API}/people`, { query: { filter: "name = '{{args.name}}'" } }));

export const unescapedInQuery: Rule = {
  code: "unescaped-in-query",
  severity: "warning",
  roots: ["args", "tooldata", "userdata"],
  parts: ["url", "query", "body"],
  explanation:
    "Free text stands between quotes in a filter, a formula or another query, and nothing escapes it. A name such as O'Brien ends the quotes early, so the request fails, or finds other people's records. Escape the value in a `code` operation, or give the argument a `pattern` that rules the quote out.",
  example: () => ({
    wrong: searching({ type: "string" }),
    right: searching({ type: "string", pattern: "^[A-Za-z ]+$" }),
  }),
  read(read, scope) {
    const quote = quoteAround(read);
    if (!quote || mayBeSafe(read, scope) || !isFreeText(read, scope, quote)) return undefined;
    const example = quote === "'" ? ", as in O'Brien," : "";
    const other = read.root === "args" ? ", or give the argument a `pattern` that rules the quote out" : "";
    return {
      message: `${tick(readText(read))} is not escaped, so a ${tick(quote)} in it${example} ends the quotes early and breaks or changes the query. Escape it in a \`code\` operation${other}.`,
    };
  },
};
