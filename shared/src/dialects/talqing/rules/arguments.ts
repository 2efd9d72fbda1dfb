// Hazards that follow from what a value is known to be.

import type { Rule } from "../../../analysis/rule";
import { readSpan, readText, standsAlone } from "../../../model/spans";
import { isOneOf } from "../../../model/type";
import { jsonTextFinding } from "../../../rules/json-text";
import { isCredentialHeader } from "../../../text/credentials";
import { tick } from "../../../text/words";
import { API, get, say, tool } from "../examples";
import { isKind } from "../operations";
import { kindsOf } from "./dead-end";
import { strayRead } from "./paths";
import { isInQuery, unencodedInUrl } from "./urls";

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
  read: strayRead,
};

const URGENT = { urgent: { type: "boolean" } };
const SPELLINGS: Record<string, string> = { boolean: "`True`", array: "`['a', 'b']`", object: "`{'key': 'value'}`" };

export const stringifiedValue: Rule = {
  code: "stringified-value",
  severity: "warning",
  roots: ["args", "tooldata", "userdata"],
  parts: ["url", "query", "header", "body", "value"],
  explanation:
    "A boolean, array or object stands among other text in a request, or an array or object in a `say`. It goes out in Python's spelling, as `True` or `['a', 'b']`, which few APIs read and no one wants to hear. In a request, give the token a string of its own, in `query` or in the body.",
  example: () => ({
    wrong: tool(URGENT, get(`${API}/tickets?urgent={{args.urgent}}`)),
    right: tool(URGENT, get(`${API}/tickets`, { query: { urgent: "{{args.urgent}}" } })),
  }),
  read(read, scope) {
    const isSpoken = isKind(scope.step, "say");
    if (!isSpoken && (read.template.place.part === "value" || standsAlone(read))) return undefined;
    const type = scope.typeOf(read);
    if (!isOneOf(type, "boolean", "array", "object")) return undefined;
    const spelling = `Python's spelling, as ${SPELLINGS[type.kinds[0] as string]}`;
    const fact = `${tick(readText(read))} is ${kindsOf(type)}`;
    if (isSpoken) {
      const advice =
        "Say its parts, put it into words in a `code` step, or leave that to the model with `generate_reply`.";
      return isOneOf(type, "array", "object")
        ? { message: `${fact}, so it is spoken in ${spelling}. ${advice}` }
        : undefined;
    }
    const inQuery = isInQuery(read, scope) && !isOneOf(type, "boolean");
    return {
      message: `${fact} among other text, so it goes out in ${spelling}. Give it a string of its own, in \`query\` or \`body\`.`,
      // The fixes of these two findings mend this fault too.
      coveredBy: inQuery ? { code: unencodedInUrl.code, span: readSpan(read) } : jsonTextFinding(read.template, scope),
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
