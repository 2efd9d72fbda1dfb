// What the rules that are common to the dialects mean in Talqing.

import { MARKER } from "../../../analysis/suppression";
import type { Example } from "../../../model/finding";
import { inlineJson } from "../../../syntax/insert";
import { MAX_DEPTH } from "../../../syntax/tree";
import { formStep } from "../code/form-step";
import { AGENT_EXAMPLE, API, agentExample, chain, get, post, requiring, say, tool } from "../examples";

const END = `{ "kind": "end_call" }`;
const SCENARIOS = `{ "scenarios": [{ "name": "hangs up", "expect": { "ok": true } }] }`;
const showing = (payload: string) =>
  `{ "kind": "frontend_rpc", "config": { "method": "show", "payload": ${payload} } }`;
const inCity = (text: string) => tool({ city: { type: "string" } }, say(text));
const FORM = { "Content-Type": "application/x-www-form-urlencoded" };
const ID = { id: { type: "integer" } };
const BY_ID = get(`${API}/orders/{{args.id}}`);
const askingNumber = (channel: string) =>
  agentExample({ channel, prompt: "The caller is {{system_vars.human_phone_number}}." });

const searching = (name: object) =>
  requiring({ name }, get(`${API}/people`, { query: { filter: "name = '{{args.name}}'" } }));

export const commonExamples = (): Record<string, Example> => ({
  syntax: { wrong: `{ "kind": "say" "config": { "text": "Hi" } }`, right: say("Hi") },
  limit: { wrong: "[".repeat(MAX_DEPTH + 1), right: `[${END}]` },
  "unquoted-token": {
    note: "In Talqing, a string that is one token keeps the type of its value, so a number stays a number.",
    wrong: showing("{{args.count}}"),
    right: showing('"{{args.count}}"'),
  },
  "not-strict-json": { wrong: `{ "kind": "end_call", }`, right: END },
  "duplicate-key": { wrong: `{ "kind": "say", "config": { "text": "Hi", "text": "Bye" } }`, right: say("Bye") },
  "unknown-document": {
    note: "`operations`, `kind` or `json_schema` marks a Talqing tool, and `prompt`, `greeting`, `tools` or `config` an agent.",
    wrong: `{ "name": "bye", "steps": [${END}] }`,
    right: `{ "name": "bye", "operations": [${END}] }`,
  },
  "unknown-field": {
    note: "Talqing refuses one in an operation or an inline tool. At the top of a stored tool it drops the field in silence, so there this is a warning.",
    wrong: `{ "kind": "say", "config": { "txet": "Hi" } }`,
    right: say("Hi"),
  },
  "missing-field": { wrong: inlineJson({ kind: "http", config: { url: API } }), right: get(API) },
  "unknown-root": {
    note: "Talqing refuses it at save.",
    wrong: say("Hello {{userdate.external_user_id}}"),
    right: say("Hello {{userdata.external_user_id}}"),
  },
  "missing-key": { wrong: say("Hello {{userdata}}"), right: say("Hello {{userdata.external_user_id}}") },
  "malformed-token": { wrong: say("First: {{args.items[0]}}"), right: say("First: {{args.items.0}}") },
  "foreign-template": { wrong: say("Order {{ $json.id }}"), right: say("Order {{args.id}}") },
  "token-not-resolved": {
    note: "In Talqing, that is so in an object's key, a `method`, a `destination`, a `target_agent_id`, a variable's `key` and `publish_fields`.",
    wrong: inlineJson({ kind: "transfer", config: { destination: "{{vars.desk}}" } }),
    right: inlineJson({ kind: "transfer", config: { destination: "+442079460123" } }),
  },
  "unknown-key": {
    note: "In Talqing, that is so for `system_vars`.",
    wrong: say("It is {{system_vars.tiem}}"),
    right: say("It is {{system_vars.time}}"),
  },
  "undeclared-arg": {
    note: "In Talqing, an argument is a top-level property of `json_schema`.",
    wrong: inCity("In {{args.ciyt}}"),
    right: inCity("In {{args.city}}"),
  },
  "unused-arg": { wrong: inCity("Booked"), right: inCity("Booked in {{args.city}}") },
  "always-empty": {
    note: "In Talqing, the phone keys of `system_vars` are empty on a `text` or `video` agent.",
    file: AGENT_EXAMPLE,
    wrong: askingNumber("text"),
    right: askingNumber("voice"),
  },
  "hardcoded-credential": {
    wrong: get(API, { headers: { Authorization: "Bearer example-0123456789abcdef" } }),
    right: get(API, { headers: { Authorization: "Bearer {{secrets.API_KEY}}" } }),
  },
  "unencoded-in-form": {
    note: "Talqing encodes no form, so the quick fix writes a `code` step that does.",
    wrong: post("note={{args.note}}", FORM),
    right: chain(inlineJson(formStep([["note", "{{args.note}}"]])), post("{{tooldata.form}}", FORM)),
  },
  "unescaped-in-query": {
    note: "In Talqing, escape the value in a `code` operation, or give the argument a `pattern` that rules the quote out.",
    wrong: searching({ type: "string" }),
    right: searching({ type: "string", pattern: "^[A-Za-z ]+$" }),
  },
  "body-mismatch": {
    note: "In Talqing, a string goes out with no `Content-Type`, so JSON that is written as one needs that header.",
    wrong: post('{"paid": true}'),
    right: post({ paid: true }),
  },
  "invalid-header": {
    note: "In Talqing, a value fails too if it has non-ASCII text or a line break, or white space at either end.",
    wrong: get(API, { headers: { "X-Branch": "Zürich" } }),
    right: get(API, { headers: { "X-Branch": "Zurich" } }),
  },
  "basic-not-encoded": {
    wrong: get(API, { headers: { Authorization: "Basic {{secrets.USER}}:{{secrets.PASSWORD}}" } }),
    right: get(API, { headers: { Authorization: "Basic {{secrets.BASIC_AUTH}}" } }),
  },
  "leftover-placeholder": {
    note: "In Talqing, so are `{id}` and `/:id` in the path.",
    wrong: get(`${API}/orders/{id}`),
    right: BY_ID,
  },
  "dropped-from-url": {
    note: "Talqing also drops `user:password@`.",
    wrong: get(`${API}/paints?colour=#fff`),
    right: get(`${API}/paints?colour=%23fff`),
  },
  "optional-arg": {
    note: "In Talqing, that is so in the URL's host or path, among other text in a header or a `query` value, in `digits`, and under `gt` or `lt`. It is fine in the `then` of an `exists` on the argument.",
    wrong: tool(ID, BY_ID, { required: [] }),
    right: requiring(ID, BY_ID),
  },
  "untrusted-host": {
    wrong: get("https://{{args.shop}}.example.com/orders"),
    right: get("https://{{vars.shop}}.example.com/orders"),
  },
  "secret-in-url": {
    wrong: get(API, { query: { key: "{{secrets.API_KEY}}" } }),
    right: get(API, { headers: { "X-Api-Key": "{{secrets.API_KEY}}" } }),
  },
  "missing-tool": { file: "a.scenarios.json", wrong: SCENARIOS, right: SCENARIOS, besideRight: { "a.tool.json": END } },
  "unused-ignore": {
    file: "a.tool.jsonc",
    wrong: `// ${MARKER} foreign-template: the receiver fills it in\n${say("Hi")}`,
    right: say("Hi"),
  },
});
