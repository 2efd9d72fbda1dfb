// What the findings of `explore` are. The code that finds them is in ../explore/faults, and is loaded only for that job.
import type { RuleInfo } from "../../../model/finding";
import { inlineJson } from "../../../syntax/insert";
import { AGENT_EXAMPLE, API, agentExample, chain, get, handler, say, tool } from "../examples";

const found = (code: string, explanation: string, example: RuleInfo["example"]): RuleInfo => ({
  code,
  severity: "warning",
  explanation: `${explanation} It is found by \`tooldef explore\`, and not by \`check\`.`,
  example,
  explored: "only",
});

const operation = (json: string, more: object) => inlineJson({ ...JSON.parse(json), ...more });
const publishing = (path: string, store = "tooldata") => ({ publish_fields: [{ path, key: "found", store }] });
// biome-ignore lint/suspicious/noThenProperty: the platform's name for the field
const when = (config: object, then: string) => inlineJson({ kind: "if", config, then: [JSON.parse(then)] });
const inline = (name: string, json: string) => ({ tool: { name, operations: [JSON.parse(json)] } });
const set = (key: string, value: string) =>
  inlineJson({ kind: "set_variable", config: { key, value, store: "userdata" } });
const GATE = { gate: { type: "string" } };

const verifying = (value: string) =>
  agentExample({
    tools: [
      inline("verify", set("state", value)),
      inline(
        "pay",
        when({ left: "{{userdata.state}}", op: "eq", right: "verified" }, get(`${API}/pay`, { method: "POST" })),
      ),
    ],
  });

const ordersByCustomer = get(`${API}/orders`, { query: { customer: "{{userdata.customer}}" } });
const withOrders = (json: string) =>
  agentExample({ tools: [inline("identify", set("customer", "c1")), inline("orders", json)] });
const booking = (more: object) =>
  chain(operation(get(`${API}/bookings`, { method: "POST" }), { silent: true, ...more }), say("You are booked."));
const withKey = handler("return { signed: 'key=' + input.secrets.KEY };");

export const EXPLORED_RULES: readonly RuleInfo[] = [
  found(
    "crashes",
    "A run fails on its own values. Its code throws an error of the language, such as a `TypeError`, or a result or a scenario's reply lacks a published path, or `gt` meets no number, or a header or `digits` cannot be sent. A `throw` that you wrote is no crash, and nor is what follows a request that failed.",
    () => ({
      wrong: tool(GATE, handler("return { gate: input.args.gate.trim() };")),
      right: tool(GATE, handler("return { gate: input.args.gate?.trim() };")),
    }),
  ),
  found(
    "empty-result",
    "A look-up finds nothing, and a publish `path` into its list fails the run. The model is then told of an outage, and not that there is no match. A look-up is a `GET`, or a `POST` whose path has `search`, `query`, `list` or `graphql`.",
    () => ({
      wrong: operation(get(`${API}/guests`), publishing("records.0.id")),
      right: operation(get(`${API}/guests`), publishing("records")),
    }),
  ),
  found(
    "gap-in-text",
    "A token is empty among other text that is spoken or sent, or code makes `undefined`, `NaN`, `[object Object]` or `Invalid Date`. Outside a URL, a header and a query, a token may be empty where it opens a sentence or follows a colon.",
    () => ({
      wrong: tool(GATE, say("We will use gate {{args.gate}} today.")),
      right: tool(GATE, when({ left: "{{args.gate}}", op: "exists" }, say("We will use gate {{args.gate}} today."))),
    }),
  ),
  found(
    "lost-filter",
    "A `query` value is left out, since the `userdata` key or the phone key that it reads is missing. The reply then has everybody's records.",
    () => ({
      file: AGENT_EXAMPLE,
      wrong: withOrders(ordersByCustomer),
      right: withOrders(when({ left: "{{userdata.customer}}", op: "exists" }, ordersByCustomer)),
    }),
  ),
  found(
    "ignored-failure",
    "A tool's first write fails, and the person hears the same as on success, while the model is told the same or only that the tool is done. A write is any request that is no look-up. One in a hook, in the background, to a log or for an access token is not judged.",
    () => ({ wrong: booking({ on_error: "continue" }), right: booking({}) }),
  ),
  found(
    "never-sent",
    "A request that the tool's own scenarios reach is reached by no call. An `if` before it tests a `userdata` key for a value that no tool writes any more.",
    () => ({
      file: AGENT_EXAMPLE,
      wrong: verifying("checked"),
      right: verifying("verified"),
      beside: {
        "a.scenarios.json": inlineJson({
          scenarios: [{ name: "pays", tool: "pay", given: { userdata: { state: "verified" } } }],
        }),
      },
    }),
  ),
  found(
    "secret-exposed",
    "A secret that code returns reaches the model, the person, the front end or `userdata`.",
    () => ({
      wrong: withKey,
      right: operation(withKey, { silent: true }),
    }),
  ),
];
