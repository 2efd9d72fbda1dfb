import type { Rule } from "../../analysis/rule";
import { readSpan, readText } from "../../model/spans";
import { bodyMismatch, type Forms, unencodedInForm } from "../../rules/bodies";
import { hardcodedCredential } from "../../rules/credentials";
import { basicNotEncoded, invalidHeader } from "../../rules/headers";
import { tokenInJsonText } from "../../rules/json-text";
import { alwaysEmpty, OPTIONAL_ARG, undeclaredArg, unknownKey, unusedArg } from "../../rules/keys";
import { leftoverPlaceholder } from "../../rules/leftovers";
import { duplicateName } from "../../rules/names";
import { unescapedInQuery, WITHOUT_QUOTES } from "../../rules/query-text";
import { droppedFragment, secretInUrl, untrustedHost } from "../../rules/requests";
import { unknownRoot } from "../../rules/roots";
import { foreignTemplate, malformedToken, missingKey, tokenNotResolved } from "../../rules/tokens";
import { replace } from "../../syntax/edits";
import { addMember, inlineJson } from "../../syntax/insert";
import { field, isString, itemsOf, type Node, spanOf, textOf } from "../../syntax/node";
import { listOf, sentences, tick } from "../../text/words";
import { API } from "./common-examples";
import { triggersOf } from "./lower";
import { isBearerHeader } from "./places";
import { AVAILABLE, isAvailable } from "./roots";

const unavailableToken: Rule = {
  code: "unavailable-token",
  severity: "error",
  roots: ["screen", "handoff"],
  explanation:
    "One of a Shukai tool's triggers has no value for this placeholder, which we assume is then sent as it stands. `screen` has one on a model call and a proactive tick, and `handoff` on lead delivery.",
  example: () => ({
    wrong: inlineJson({ triggers: ["model_call"], url: `${API}/leads/{{handoff.id}}` }),
    right: inlineJson({ triggers: ["lead_delivery"], url: `${API}/leads/{{handoff.id}}` }),
  }),
  read(read, { tool }) {
    const lacking = triggersOf(tool).filter((trigger) => !isAvailable(read.root, trigger));
    if (lacking.length === 0) return undefined;
    const written = field(tool.node, "triggers");
    return {
      message: sentences(
        `${tick(read.root)} has no value on ${listOf(lacking, "or")}, so we assume that Shukai would send ${tick(readText(read))} as it stands.`,
        !written && "This tool delivers leads, since it reads `handoff`.",
        `Read it only in a tool for ${listOf(AVAILABLE.get(read.root) ?? [], "or")}.`,
      ),
      related: written && [{ ...spanOf(written), message: "The tool's triggers." }],
    };
  },
};

const userOnDelivery: Rule = {
  ...alwaysEmpty,
  roots: ["user"],
  read(_read, { tool }) {
    const triggers = triggersOf(tool);
    if (triggers.length === 0 || triggers.some((trigger) => isAvailable("user", trigger))) return undefined;
    return {
      message:
        "No visitor is signed in when a lead is delivered, so `{{user}}` is always empty in this tool. Use a secret.",
    };
  },
};

const withRoutes = (routes: string[]) => inlineJson({ url: `${API}/pages/{{screen.page}}`, routes });

const partialRouteParam: Rule = {
  code: "partial-route-param",
  severity: "warning",
  roots: ["screen"],
  explanation:
    "Some of a Shukai tool's `routes` lack this parameter. On those screens the placeholder is sent as it stands.",
  example: () => ({ wrong: withRoutes(["/pages", "/pages/{page}"]), right: withRoutes(["/pages/{page}"]) }),
  read(read, scope) {
    const key = read.path[0];
    if (key === undefined) return undefined;
    const having = new Set<Node>(scope.namesOf(read.root, key).map(({ node }) => node));
    const routes = itemsOf(field(scope.tool.node, "routes"));
    const lacking = routes.filter(isString).filter((route) => !having.has(route));
    if (having.size === 0 || lacking.length === 0 || read.known?.fixed?.has(key)) return undefined;
    return {
      message: `There is no ${tick(`{${key}}`)} in ${listOf(
        lacking.map(({ value }) => value),
        "or",
      )}, where Shukai would send ${tick(readText(read))} as it stands. Offer the tool only on routes that have it.`,
      related: lacking.slice(0, 5).map((route) => ({ ...spanOf(route), message: "This route lacks the parameter." })),
    };
  },
};

const authorised = (Authorization: string) => inlineJson({ url: API, headers: { Authorization } });

const emptyCredential: Rule = {
  code: "empty-credential",
  severity: "info",
  roots: ["user"],
  parts: ["header"],
  explanation:
    "A Shukai header holds `{{user}}`, and is not exactly `Bearer {{user}}`. Only that form is dropped for an anonymous visitor. Any other is sent half empty.",
  example: () => ({ wrong: authorised("Token {{user}}"), right: authorised("Bearer {{user}}") }),
  read: (read) =>
    isBearerHeader(read)
      ? undefined
      : {
          message:
            "For an anonymous visitor this header is sent with nothing in place of `{{user}}`. Only one that is exactly `Bearer {{user}}` is dropped.",
        },
};

const optionalParameter: Rule = {
  ...OPTIONAL_ARG,
  step({ node, request, templates }, scope, report) {
    const reads = templates.find((each) => each.node === request?.url)?.reads ?? [];
    const saysOfSome = itemsOf(field(node, "parameters")).some((each) => field(each, "required"));
    for (const read of reads) {
      const [name] = read.form === "slot" ? read.path.flatMap((key) => scope.namesOf(read.root, key)) : [];
      const parameter = name?.node.parent;
      const required = field(parameter, "required");
      const isInAddress = read.start < (request?.urlParts?.pathEnd ?? 0);
      if (!name || !parameter || name.sent || required?.value === true || !isInAddress) continue;
      report({
        span: readSpan(read),
        severity: saysOfSome ? undefined : "info",
        message: `${tick(name.key)} is not \`required\`, and when the model leaves it out, the request goes to another address. Require it.`,
        fixes: (text) => [
          {
            title: `Require ${tick(name.key)}`,
            edits: required ? [replace(required, "true")] : addMember(text, parameter, "required", true),
          },
        ],
      });
    }
  },
};

/** The fields that Shukai generates. They hold only plain words, or letters and digits. */
const PLAIN_FIELDS = ["id", "contact_kind", "language"];

const FORMS: Forms = {
  advice: "Shukai encodes no form, so send JSON if the API takes it, or put the values under `query`.",
  isFreeText: ({ root, path }) =>
    root === "screen" ? path[0] !== "route" : root === "handoff" && !PLAIN_FIELDS.some((key) => key === path[0]),
};

const unescapedValue = unescapedInQuery({
  mayHold(read, scope, quote) {
    const [key = ""] = read.path;
    if (WITHOUT_QUOTES.test(key)) return false;
    if (read.form !== "slot") return FORMS.isFreeText(read, scope, quote);
    const [parameter] = scope.namesOf(read.root, key);
    return parameter !== undefined && (textOf(parameter.node.parent, "type") ?? "string") === "string";
  },
  advice: () => "Shukai cannot escape it, so send it in a field of its own, or through a server of yours.",
});

export const RULES: readonly Rule[] = [
  // Whether a placeholder may stand here at all
  unknownRoot,
  missingKey,
  unavailableToken,
  malformedToken,
  foreignTemplate,
  tokenNotResolved,
  // Whether its key is there
  unknownKey,
  undeclaredArg,
  partialRouteParam,
  userOnDelivery,
  // What its value does to the request
  optionalParameter,
  unescapedValue,
  unencodedInForm(FORMS),
  tokenInJsonText,
  hardcodedCredential,
  untrustedHost,
  secretInUrl,
  emptyCredential,
  // The request as it is written
  bodyMismatch(FORMS),
  invalidHeader,
  basicNotEncoded,
  leftoverPlaceholder,
  droppedFragment,
  // The tool
  duplicateName,
  unusedArg,
];
