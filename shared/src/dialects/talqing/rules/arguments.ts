// Hazards that follow from what the schema says of an argument.
import type { Rule } from "../../../analysis/rule";
import { respellings } from "../../../lowering/respellings";
import { keySpan, readText, standsAlone } from "../../../model/spans";
import { jsonTextOf } from "../../../rules/requests";
import { isCredentialHeader } from "../../../text/credentials";
import { nearest } from "../../../text/spelling";
import { didYouMean, join, listOf, sentences, tick, withArticle } from "../../../text/words";
import { API, get, say, tool } from "../examples";
import { isInQuery } from "./urls";

const ADDRESS = { to: { type: "object", properties: { city: { type: "string" } } } };

export const unknownArgPath: Rule = {
  code: "unknown-arg-path",
  severity: "warning",
  roots: ["args"],
  explanation:
    "A token's path leaves the argument's schema, so it is always empty. It names a property that a nested object lacks, goes into a scalar, or has a name where an array takes an index. Talqing checks only the first key.",
  example: () => ({
    wrong: tool(ADDRESS, say("To {{args.to.citty}}")),
    right: tool(ADDRESS, say("To {{args.to.city}}")),
  }),
  read(read, { tool }) {
    const { path } = read;
    if (path.length < 2 || !tool.schema) return undefined;
    let schema = tool.schema.child(path[0] as string);
    let depth = 1;
    while (schema && depth < path.length && !schema.rulesOut(path[depth] as string))
      schema = schema.child(path[depth++] as string);
    const key = path[depth];
    if (!schema || key === undefined) return undefined;

    const names = schema.propertyNames();
    const meant = nearest(key, names);
    const advice = schema.is("array")
      ? "Index it with digits, as in `.0`."
      : schema.is("object")
        ? didYouMean(meant) || `It has ${listOf(schema.propertyNames()) || "none"}.`
        : "End the token there.";
    return {
      message: sentences(
        `${tick(["args", ...path.slice(0, depth)].join("."))} is ${join(schema.types.map(withArticle), "or")} with no ${tick(key)}, so this is always empty.`,
        advice,
      ),
      fixes: () => respellings(keySpan(read, depth), meant),
    };
  },
};

const URGENT = { urgent: { type: "boolean" } };
const SPELLINGS: Record<string, string> = { boolean: "`True`", array: "`['a', 'b']`", object: "`{'key': 'value'}`" };

export const stringifiedValue: Rule = {
  code: "stringified-value",
  severity: "warning",
  roots: ["args"],
  parts: ["url", "query", "header", "body"],
  explanation:
    "A boolean, array or object argument stands among other text in a request. It goes out in Python's spelling, as `True` or `['a', 'b']`, which few APIs read. Give the token a string of its own, in `query` or in the body.",
  example: () => ({
    wrong: tool(URGENT, get(`${API}/tickets?urgent={{args.urgent}}`)),
    right: tool(URGENT, get(`${API}/tickets`, { query: { urgent: "{{args.urgent}}" } })),
  }),
  read(read, scope) {
    const schema = standsAlone(read) ? undefined : scope.schemaOf(read);
    if (!schema?.is("boolean", "array", "object")) return undefined;
    // These have a finding already, whose fix mends this too.
    if (jsonTextOf(read.template, scope.step?.request) || (isInQuery(read, scope) && !schema.is("boolean")))
      return undefined;
    const [type = ""] = schema.types;
    return {
      message: `${tick(readText(read))} is ${withArticle(type)} among other text, so it goes out in Python's spelling, as ${SPELLINGS[type]}. Give it a string of its own, in \`query\` or \`body\`.`,
    };
  },
};

export const credentialFromArg: Rule = {
  code: "credential-from-arg",
  severity: "warning",
  roots: ["args"],
  parts: ["header"],
  explanation:
    "An argument fills in an `Authorization`, `X-Api-Key`, `Api-Key` or `Cookie` header. The model then has to know the credential, can repeat it, and can be talked into using another.",
  example: () => ({
    wrong: get(API, { headers: { Authorization: "Bearer {{args.token}}" } }),
    right: get(API, { headers: { Authorization: "Bearer {{secrets.API_KEY}}" } }),
  }),
  read({ template }) {
    const header = template.node.key?.value ?? "";
    if (!isCredentialHeader(header)) return undefined;
    return {
      message: `The model would supply the credential in ${tick(header)}, so it can leak it or be talked into another. Read it from \`secrets\`.`,
    };
  },
};
