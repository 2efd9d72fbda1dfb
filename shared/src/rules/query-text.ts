// Free text inside a query language, such as a formula, a filter or SQL, in any dialect.
import type { Rule } from "../analysis/rule";
import type { Scope } from "../analysis/scope";
import type { Read } from "../model/document";
import { readText } from "../model/spans";
import type { Node } from "../syntax/node";
import { tick } from "../text/words";

const QUERY_FIELD = /query|filter|formula|where|sql|soql|^q$/i;
const COMPARISON = /(?:[=<>~]|\b(?:eq|ne|gt|ge|lt|le|i?like|contains|in\s*\())\s*$|\w:$/i;
/** A space may follow its colon. In a sentence such as `He said: "…"`, no bracket comes first. */
const GRAPHQL_ARGUMENT = /[({][^)]*\w:\s+$/;
/** How far before a token its opening quote and the comparison are looked for. */
const NEARBY = 200;
/** The names of values that hold no quote, although their type is only "text". */
export const WITHOUT_QUOTES =
  /(?:^|_)(?:id|uuid|phone|number|date|time|escaped|encoded|safe)$|[a-z]Id$|^(?:escaped|safe)/;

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

/** What a dialect supplies to the rule. */
interface Quoting {
  /** Whether a token's value may hold the quote. */
  mayHold(read: Read, scope: Scope, quote: string): boolean;
  advice(read: Read): string;
}

export const unescapedInQuery = ({ mayHold, advice }: Quoting): Rule => ({
  code: "unescaped-in-query",
  severity: "warning",
  parts: ["url", "query", "body"],
  explanation:
    "Free text stands between quotes in a filter, a formula or another query, and nothing escapes it. A name such as O'Brien ends the quotes early, so the request fails, or finds other people's records.",
  read(read, scope) {
    const quote = read.known && quoteAround(read);
    if (!quote || !mayHold(read, scope, quote)) return undefined;
    const name = quote === "'" ? ", as in O'Brien," : "";
    return {
      message: `${tick(readText(read))} is not escaped, so a ${tick(quote)} in it${name} ends the quotes early and breaks or changes the query. ${advice(read)}`,
    };
  },
});
