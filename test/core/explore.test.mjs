// What `explore` finds, and the nearest correct input for each. Every finding's scenario is replayed.
// biome-ignore-all lint/suspicious/noTemplateCurlyInString: code is written as text
import { describe, expect, onTestFinished, test } from "vitest";
import { CodeCache, exploreProject } from "#explore";
import { LIMITS } from "../../shared/src/explore/search";
import { findings, open } from "../support/core.mjs";
import { explore, found, replayed } from "../support/explore.mjs";
import { HOST } from "../support/run.mjs";
import { API, branch, code, http, named, say, set, shukai } from "../support/tools.mjs";

const js = (expression, more) => code(`export default async (input) => ${expression};`, more);
const get = (path, more, config) => http({ url: API + path, ...config }, more);
const post = (path, more, config) => get(path, more, { method: "POST", ...config });
const to = (store, ...paths) => ({ publish_fields: paths.map((path) => ({ path, store })) });
const when = (left, op, right, then, otherwise) =>
  branch(left, op, right, { then: [then].flat(), else: otherwise && [otherwise].flat() });
const exists = (left, ...branches) => when(left, "exists", undefined, ...branches);
const withArgs = (properties, required, ...operations) => ({
  name: "a",
  json_schema: { properties, required },
  operations,
});
const TEXT = { type: "string" };

/** One tool with no agent, and its scenarios. */
const alone = (content, ...scenarios) => ({
  "a.tool.json": content,
  "a.scenarios.json": { scenarios: scenarios.map((each, index) => ({ name: `s${index}`, ...each })) },
});
const replying = (key, body) => ({ replies: { [key]: { body } } });

/** An agent with inline tools, by their names. */
const inline = (name, operations) => ({
  tool: operations.operations ? { ...operations, name } : named(name, ...[operations].flat()),
});
const agent = (tools, config = {}, ...scenarios) => ({
  "a.agent.json": {
    name: "A",
    timezone: "UTC",
    tools: Object.entries(tools).map((each) => inline(...each)),
    ...config,
  },
  "a.scenarios.json": { scenarios: scenarios.map((each, index) => ({ name: `s${index}`, ...each })) },
});
const settings = (content) => ({ "tooldef.json": content });

const book = set("userdata", "ref", "A7");
const cancel = get("/bookings/{{userdata.ref}}/cancel");
const firstOrder = js("({ id: input.tooldata.orders[0].id })");
const listOrders = get("/orders", to("tooldata", "orders"));
const ORDERS = replying("GET /orders", { orders: [{ id: 1 }] });
const booking = (more) => [
  post("/bookings", { silent: true, on_error: "continue", ...more }),
  say("You are booked. Ring us if you cannot come."),
];
const paying = when("{{userdata.state}}", "eq", "verified", post("/pay"));
const PAYS = { tool: "pay", given: { userdata: { state: "verified" } } };
const verifying = (expression) =>
  withArgs({ pin: { type: "integer" } }, ["pin"], js(`({ state: ${expression} })`, to("userdata", "state")));

/** A title, the files, the finding, and what the replay of its scenario shows. */
const FAULTS = [
  [
    "a path that the scenario's own reply lacks",
    alone(get("/a", to("userdata", "id")), replying("GET /a", { data: { id: 1 } })),
    'crashes "id"',
    "was not found",
  ],
  [
    "a guard on a key that is only ever cleared",
    agent({ pay: exists("{{userdata.state}}", post("/pay")), reset: set("userdata", "state", "") }, {}, PAYS),
    `never-sent "${API}/pay"`,
    '"branch":"else"',
  ],
  [
    "the other side of a number that an argument is compared with",
    agent({ book, a: withArgs({ n: { type: "integer" } }, ["n"], when("{{args.n}}", "gt", 8, cancel)) }),
    "gap-in-text {{userdata.ref}}",
    "/bookings//",
  ],
  [
    "the second value that scenarios give to a variable",
    agent(
      {
        start: set("userdata", "ok", true),
        book,
        a: exists("{{userdata.ok}}", when("{{vars.mode}}", "eq", "b", cancel)),
      },
      { vars: [{ name: "mode" }] },
      { tool: "a", given: { vars: { mode: "a" } } },
      { tool: "a", given: { vars: { mode: "b" } } },
    ),
    "gap-in-text {{userdata.ref}}",
    "/bookings//",
  ],
  [
    "a choice of an `anyOf`",
    alone(withArgs({ s: { anyOf: [{ const: "a" }, { const: "b" }] } }, ["s"], js("({ a: { p: 1 } })[input.args.s].p"))),
    /^crashes export/,
    "Cannot read properties",
  ],
  [
    "junk that a later step stores",
    alone([js("({ k: 'a ' + {} })", { silent: true, ...to("tooldata", "k") }), set("userdata", "k", "{{tooldata.k}}")]),
    /^gap-in-text export/,
    '"userdata":{"k":"a [object Object]"}',
  ],
  [
    "a filter by order",
    agent({ book, a: get("/parcels", {}, { query: { order: "{{userdata.ref}}" } }) }),
    "lost-filter {{userdata.ref}}",
    `"url":"${API}/parcels"`,
  ],
  [
    "a write that fails unnoticed, after a request for a token",
    alone([post("/oauth/token", { silent: true }), ...booking()]),
    'ignored-failure "on_error":"continue"',
    /status 500.*You are booked/,
  ],
  [
    "a write that is not silent, whose failure reaches the model as done",
    alone([post("/track/parcels", { on_error: "continue" }), say("We will text you.")]),
    'ignored-failure "on_error":"continue"',
    '"model":"done"',
  ],
  [
    "an empty name that code passes on",
    alone(
      withArgs(
        { n: { enum: ["Ana"] } },
        [],
        js("({ n: input.args.n ?? '' })", to("tooldata", "n")),
        say("Hi {{tooldata.n}}, welcome."),
      ),
    ),
    "gap-in-text {{tooldata.n}}",
    "Hi , welcome",
  ],
  [
    "a crash in code that only passes a secret on",
    alone(js("{ const key = input.secrets.KEY; return [key.length, 'a'.split(',')[1].trim()]; }")),
    /^crashes export/,
    "Cannot read properties",
  ],
  [
    "a choice that crashes on one scenario's reply, although another scenario has that choice",
    alone(
      withArgs(
        { all: { type: "boolean" } },
        ["all"],
        get("/a", to("tooldata", "a")),
        js("input.args.all && input.tooldata.a.b.length"),
      ),
      { given: { args: { all: false } }, ...replying("GET /a", { a: { b: null } }) },
      { given: { args: { all: true } }, ...replying("GET /a", { a: { b: "x" } }) },
    ),
    /^crashes export/,
    "Cannot read properties of null",
  ],
  ["a tool before the one that it needs", agent({ book, cancel }), "gap-in-text {{userdata.ref}}", "/bookings//cancel"],
  [
    "a hang-up before any tool",
    agent({ book }, { on_exit: inline("log", cancel) }),
    "gap-in-text {{userdata.ref}}",
    "/bookings//",
  ],
  [
    "a greeting after a look-up that fails",
    agent(
      {},
      { greeting: "Hello {{userdata.name}}, welcome.", on_enter: inline("load", get("/me", to("userdata", "name"))) },
    ),
    "gap-in-text {{userdata.name}}",
    "Hello , welcome",
  ],
  [
    "a handoff's message, which is filled in with the prompt",
    {
      ...agent(
        { book },
        { handoffs: [{ name: "B", agent_id: "b", description: "d", message: "Booking {{userdata.ref}} is next." }] },
      ),
      "b.agent.json": { id: "b", name: "B" },
    },
    "gap-in-text {{userdata.ref}}",
    "Booking  is next",
  ],
  [
    "a tool of the agent after a handoff",
    {
      ...agent({ book }, { handoffs: [{ name: "B", agent_id: "b", description: "d" }] }),
      "b.agent.json": { id: "b", name: "B", tools: [inline("cancel", cancel)] },
    },
    "gap-in-text {{userdata.ref}}",
    "/bookings//",
  ],
  [
    "a tool of a task",
    agent(
      { book },
      {
        tasks: [{ name: "t", description: "d", task: { output: [{ name: "x" }], tools: [inline("cancel", cancel)] } }],
      },
    ),
    "gap-in-text {{userdata.ref}}",
    "/bookings//",
  ],
  [
    "a key that a later tool clears",
    agent({
      book: [book, set("userdata", "ok", true)],
      drop: set("userdata", "ref", ""),
      cancel: exists("{{userdata.ok}}", cancel),
    }),
    "gap-in-text {{userdata.ref}}",
    "/bookings//",
  ],
  [
    "a listed key that some tool tests",
    { ...agent({ a: exists("{{userdata.ref}}", say("Hi")), cancel }), ...settings({ userdata: ["ref"] }) },
    "gap-in-text {{userdata.ref}}",
    "/bookings//",
  ],
  [
    "the other branch of an `if` on an unknown reply",
    agent({ book, a: [get("/me", to("tooldata", "age")), when("{{tooldata.age}}", "gt", 17, say("Fine."), cancel)] }),
    "gap-in-text {{userdata.ref}}",
    "/bookings//",
  ],
  [
    "an optional argument in speech",
    alone(withArgs({ g: TEXT }, [], say("Gate {{args.g}} is open."))),
    "gap-in-text {{args.g}}",
    "Gate  is",
  ],
  [
    "`undefined` that is spoken",
    alone(
      withArgs(
        { g: { ...TEXT, example: "B" } },
        [],
        js("({ t: `gate ${input.args.g}` })", { silent: true, ...to("tooldata", "t") }),
        say("Use {{tooldata.t}}."),
      ),
    ),
    "gap-in-text {{tooldata.t}}",
    "Use gate undefined",
  ],
  [
    "`undefined` in the URL of a fetch",
    agent(
      { book, a: js(`(await fetch("${API}/b/" + input.userdata.ref)).status`) },
      {},
      { tool: "a", given: { userdata: { ref: "A7" } }, ...replying("GET /b/A7", {}) },
    ),
    /^gap-in-text export/,
    "/b/undefined",
  ],
  [
    "`NaN`",
    alone(withArgs({ n: { type: "integer" } }, [], js("({ sum: input.args.n * 2 })"))),
    /^gap-in-text export/,
    '"sum":null',
  ],
  [
    "an empty list in code",
    alone([listOrders, firstOrder], ORDERS),
    /^crashes export/,
    "Cannot read properties of undefined",
  ],
  [
    "a choice that code does not know",
    alone(withArgs({ s: { enum: ["a", "b"] } }, ["s"], js("({ a: { p: 1 } })[input.args.s].p"))),
    /^crashes export/,
    "Cannot read properties",
  ],
  [
    "a day that code does not know",
    alone(js("[null, [9], [9], [9], [9], [9], [9]][new Date().getUTCDay()][0]")),
    /^crashes export/,
    "Cannot read properties of null",
  ],
  [
    "a result without its published path",
    alone(withArgs({ b: { type: "boolean" } }, ["b"], js("(input.args.b ? { id: 1 } : {})", to("tooldata", "id")))),
    'crashes "id"',
    "was not found",
  ],
  [
    "`gt` on a key that is not there yet",
    agent({ count: set("userdata", "n", 1), a: when("{{userdata.n}}", "gt", 2, say("Hi")) }),
    'crashes "{{userdata.n}}"',
    "not a number",
  ],
  [
    "a header with no token",
    agent({ book, a: get("/me", {}, { headers: { Authorization: "Bearer {{userdata.ref}}" } }) }),
    'crashes "Bearer {{userdata.ref}}"',
    "white space",
  ],
  [
    "a path into an unknown list",
    alone(get("/guests", to("userdata", "data.hits.0.id"))),
    'empty-result "data.hits.0.id"',
    "was not found",
  ],
  [
    "a path into a reply that is a list",
    alone(post("/search", to("userdata", "0.id")), replying("POST /search", [{ id: 1 }])),
    'empty-result "0.id"',
    "was not found",
  ],
  [
    "a filter on a web call",
    agent({ a: get("/orders", {}, { query: { phone: "{{system_vars.human_phone_number}}" } }) }),
    "lost-filter {{system_vars.human_phone_number}}",
    `"url":"${API}/orders"`,
  ],
  [
    "a write that fails unnoticed",
    alone(booking()),
    'ignored-failure "on_error":"continue"',
    /status 500.*You are booked/,
  ],
  [
    "a fetch whose status is not tested",
    alone(js(`(await fetch("${API}/b", { method: "POST" }), { booked: true })`), replying("POST /b", {})),
    /^ignored-failure export/,
    '"model":[{"booked":true}]',
  ],
  [
    "a guard that nothing opens",
    agent({ verify: verifying("input.args.pin > 0 ? 'check' + 'ed' : 'no'"), pay: paying }, {}, PAYS),
    `never-sent "${API}/pay"`,
    '"branch":"else"',
  ],
  [
    "a secret in a result",
    alone(js("({ k: input.secrets.KEY })")),
    "secret-exposed KEY",
    '"model":[{"k":"<secret:KEY>"}]',
  ],
  [
    "a secret in userdata",
    alone(js("({ k: encodeURIComponent(input.secrets.KEY) })", { silent: true, ...to("userdata", "k") })),
    "secret-exposed KEY",
    '"userdata":{"k":"%3Csecret',
  ],
  [
    "a boolean against text",
    alone(
      withArgs(
        { n: { type: "integer" } },
        ["n"],
        js('JSON.parse(`{"ok":${input.args.n > 0}}`)', to("tooldata", "ok")),
        when("{{tooldata.ok}}", "eq", "true", say("Yes")),
      ),
    ),
    'bad-comparison "true"',
    '"branch":"else"',
  ],
  [
    "an anonymous visitor on Shukai",
    alone(shukai({ url: `${API}/users/{{user}}/orders` })),
    "gap-in-text {{user}}",
    "/users//orders",
  ],
];

test.each(FAULTS)("finds %s, and its scenario shows the fault", async (_title, files, wanted, shown) => {
  const result = await explore(files);
  expect(result.found).toEqual([typeof wanted === "string" ? wanted : expect.stringMatching(wanted)]);
  expect(await replayed(files, result.findings[0])).toMatch(shown);
});

const onStatus = (found) => [
  get("/orders", to("tooldata", "orders", "status")),
  when("{{tooldata.status}}", "eq", found, firstOrder),
];

const QUIET = [
  ...[
    "JSON.parse(input.secrets.KEY).region.trim()",
    "({ n: Number(input.secrets['KEY']) })",
    "{ const key: string = input.secrets.KEY; return `https://${key.split('-')[1]}.example.com`; }",
  ].map((expression) => [`a secret that code takes apart: ${expression}`, alone(js(expression))]),
  [
    "objects of which each scenario gives only its own part",
    agent(
      { a: get("/users/{{userdata.user.id}}/orders"), b: say("Hello {{userdata.user.name}}, welcome.") },
      {},
      { tool: "a", given: { userdata: { user: { id: 7 } } } },
      { tool: "b", given: { userdata: { user: { name: "Ana" } } } },
    ),
  ],
  [
    "a value that a scenario gives in order to fail",
    agent(
      { a: when("{{userdata.n}}", "gt", 1, say("Hi")) },
      {},
      { tool: "a", given: { userdata: { n: "x" } }, expect: { ok: false } },
      { tool: "a", given: { userdata: { n: 2 } } },
    ),
  ],
  ...[{ week: false }, {}].map((args) => [
    `an argument that selects another kind of reply: ${JSON.stringify(args)}`,
    alone(
      withArgs(
        { week: { type: "boolean" } },
        Object.keys(args),
        get("/a", to("tooldata", "a"), { query: { week: "{{args.week}}" } }),
        js("input.args.week ? input.tooldata.a.days.length : input.tooldata.a.now.toFixed()"),
      ),
      { given: { args: { week: true } }, ...replying("GET /a", { a: { days: [1] } }) },
      { given: { args }, ...replying("GET /a", { a: { now: 1 } }) },
      ...("week" in args ? [] : [{ given: { args: { week: false } }, ...replying("GET /a", { a: { now: 1 } }) }]),
    ),
  ]),
  [
    "an error's body that a scenario has",
    alone(
      js(`{ const data = await (await fetch("${API}/a")).json(); return data.code ? "No" : "Is " + data.name; }`),
      replying("GET /a", { name: "x" }),
      { replies: { "GET /a": { status: 503, body: { code: 5 } } } },
    ),
  ],
  [
    "a reply with no match that a scenario has",
    alone(
      onStatus("hit"),
      replying("GET /orders", { status: "hit", orders: [{ id: 1 }] }),
      replying("GET /orders", { status: "miss", orders: [] }),
    ),
  ],
  [
    "a list that is guarded by Google's `OK`",
    alone(onStatus("OK"), replying("GET /orders", { status: "OK", orders: [{ id: 1 }] })),
  ],
  [
    "the items of an order that is the whole reply",
    alone(
      get("/orders/7", to("tooldata", "items.0.name")),
      replying("GET /orders/7", { id: 7, items: [{ name: "Saw" }] }),
    ),
  ],
  [
    "a phrase that code makes optional",
    alone(
      withArgs(
        { rush: { type: "boolean" } },
        [],
        js("({ how: input.args.rush ? 'with priority' : '' })", to("tooldata", "how")),
        say("It is booked {{tooldata.how}} for today."),
      ),
    ),
  ],
  ["a write to a log", alone([post("/v1/track", { silent: true, on_error: "continue" }), say("Hi.")])],
  [
    "a comparison that `check` reports",
    agent({
      a: set("userdata", "ok", false),
      b: exists("{{userdata.ok}}", say("Yes")),
      c: withArgs({ n: TEXT }, [], when("{{args.n}}", "eq", "", say("None"))),
    }),
  ],
  [
    "a guard whose word code may build",
    agent(
      { verify: verifying("['NO', 'VERIFIED'][input.args.pin === 77 ? 1 : 0].toLowerCase()"), pay: paying },
      {},
      PAYS,
    ),
  ],
  [
    "a reply that is empty, or that is expected to fail the run",
    alone(get("/a", to("userdata", "id")), replying("GET /a", {}), {
      ...replying("GET /a", { other: 1 }),
      expect: { ok: false },
    }),
  ],
  [
    "a lone operation, or a part of a tool",
    {
      "a.tool.json": say("Hi {{args.a}} and {{tooldata.b}} too"),
      "b.tool.json": [say("Hi {{args.a}} there"), js("input.args.b.trim()")],
    },
  ],
  [
    "a state that only code with an unknown reply leads to",
    agent({
      book,
      check: [
        js(`{ await fetch("${API}/a"); if (!input.userdata.ref) throw new Error("no"); }`),
        set("userdata", "ok", true),
      ],
      cancel: exists("{{userdata.ok}}", cancel),
    }),
  ],
  [
    "a reply that is about another id",
    agent(
      {
        load: set("userdata", "id", 202),
        a: exists("{{userdata.id}}", [
          listOrders,
          js(
            "input.tooldata.orders.length ? input.tooldata.orders.find((each) => each.id === input.userdata.id).id : 0",
          ),
        ]),
      },
      {},
      { tool: "a", given: { userdata: { id: 101 } }, ...replying("GET /orders", { orders: [{ id: 101 }] }) },
    ),
  ],
  ["a guarded tool", agent({ book, cancel: exists("{{userdata.ref}}", cancel) })],
  ["a key that on_enter always writes", agent({ cancel }, { on_enter: inline("load", book) })],
  ["a key that the hook of each turn writes", agent({ cancel }, { on_user_turn_completed: inline("heard", book) })],
  ["a key that no tool writes", agent({ cancel })],
  ["a listed key", { ...agent({ book, cancel }), ...settings({ userdata: ["ref"] }) }],
  ["a key that a hook outside the project may write", agent({ book, cancel }, { on_enter: { tool_id: "elsewhere" } })],
  [
    "an agent that is only reached after the key is written",
    {
      ...agent({ book: [book, { kind: "handoff", config: { target_agent_id: "b" } }] }),
      "b.agent.json": { id: "b", name: "B", tools: [inline("cancel", cancel)] },
    },
  ],
  [
    "the same, while the first agent's file is broken",
    {
      "a.agent.json": `{ "name": "A", "tools": [${JSON.stringify(inline("book", book))}`,
      "b.agent.json": { id: "b", name: "B", tools: [inline("cancel", cancel)] },
    },
  ],
  [
    "a variable with no default, or an empty one",
    agent({ a: get("/{{vars.a}}/{{vars.b}}/x") }, { vars: [{ name: "a" }, { name: "b", default: "" }] }),
  ],
  [
    "a guard in code that reads an unknown argument first",
    agent({
      book,
      a: withArgs(
        { why: TEXT },
        ["why"],
        js("{ const why = input.args.why; if (!input.userdata.ref) throw new Error(why); }"),
        cancel,
      ),
    }),
  ],
  [
    "branches that no one value takes",
    agent({
      book,
      a: withArgs({ k: TEXT }, ["k"], when("{{args.k}}", "eq", "x", when("{{args.k}}", "eq", "y", cancel))),
    }),
  ],
  [
    "code that gets a key it does not spell out",
    agent({ a: code("const f = (u) => u.member.name;\nexport default (input) => f({ ...input }.userdata);") }),
  ],
  [
    "a label, a whole sentence, or text for the model",
    alone(
      withArgs({ n: TEXT }, [], say("Done. {{args.n}} Notes: {{args.n}}"), {
        kind: "add_message",
        config: { text: "For {{args.n}} now" },
      }),
    ),
  ],
  ["an empty plural", alone([js("({ s: '' })", to("tooldata", "s")), say("One item{{tooldata.s}} left.")])],
  [
    "an argument that the schema needs beside another",
    alone({
      ...withArgs({}, [], say("From {{args.b}} on")),
      json_schema: { properties: { a: TEXT, b: TEXT }, required: ["a"], dependentRequired: { a: ["b"] } },
    }),
  ],
  [
    "a scenario whose arguments are refused",
    alone(withArgs({ n: TEXT }, ["n"], js("input.args.n.trim()")), {
      given: { args: { n: 1 } },
      expect: { ok: false },
    }),
  ],
  ["the author's own throw", alone(js("{ throw new TypeError('closed'); }"))],
  [
    "a crash after a request that failed",
    alone(js(`(await (await fetch("${API}/a")).json()).a.b`), replying("GET /a", { a: { b: 1 } })),
  ],
  [
    "the message of an error that was made up",
    alone(
      js(`{ const r = await fetch("${API}/a"); return r.ok ? 1 : "No: " + (await r.json()).message; }`),
      replying("GET /a", {}),
    ),
  ],
  ["a transfer on the web", agent({ a: { kind: "transfer", config: { destination: "+442079460123" } } })],
  [
    "a list that is guarded by its count",
    alone(
      [get("/orders", to("tooldata", "orders", "total")), when("{{tooldata.total}}", "gt", 0, firstOrder)],
      replying("GET /orders", { total: 1, orders: [{ id: 1 }] }),
    ),
  ],
  [
    "a list in the reply to a write",
    alone([post("/orders", to("tooldata", "orders")), firstOrder], replying("POST /orders", { orders: [{ id: 1 }] })),
  ],
  [
    "an order's items",
    alone([get("/o", to("tooldata", "order.items.0.name")), say("It has {{tooldata.name}} in it.")]),
  ],
  [
    "a reply that is about another choice",
    alone(
      withArgs(
        { to: { enum: ["USD", "GBP"] } },
        ["to"],
        get("/r/{{args.to}}", to("tooldata", "rates")),
        js("input.tooldata.rates[input.args.to].toFixed(2)"),
      ),
      { given: { args: { to: "USD" } }, ...replying("GET /r/USD", { rates: { USD: 1 } }) },
    ),
  ],
  [
    "`undefined` that the API itself sends",
    alone(
      [get("/a", to("tooldata", "s")), js("({ t: 'Is ' + input.tooldata.s })")],
      replying("GET /a", { s: "undefined" }),
    ),
  ],
  [
    "a cursor that is not there yet",
    agent({ a: get("/orders", to("userdata", "next"), { query: { cursor: "{{userdata.next}}" } }) }),
  ],
  [
    "phone calls only",
    { ...agent({}, { greeting: "Hello {{system_vars.human_phone_number}}." }), ...settings({ sessions: ["phone"] }) },
  ],
  [
    "a write whose failure is tested",
    alone([booking(to("tooldata", "id"))[0], exists("{{tooldata.id}}", say("Booked."), say("No luck."))]),
  ],
  [
    "the same, with a scenario in which the API says no",
    alone(
      [booking(to("tooldata", "ok"))[0], when("{{tooldata.ok}}", "eq", true, say("Booked."), say("No luck."))],
      replying("POST /bookings", { ok: false }),
    ),
  ],
  [
    "a write in the background, in a hook, or in silence",
    agent({ a: booking({ background_execution: true }), b: booking()[0] }, { on_enter: inline("e", booking()) }),
  ],
  [
    "a guard that a reply may open",
    agent({ verify: post("/v", to("userdata", "state")), pay: paying }, {}, PAYS, {
      tool: "verify",
      ...replying("POST /v", { state: "no" }),
    }),
  ],
  [
    "a guard that code opens for other arguments",
    agent({ verify: verifying("input.args.pin === 77 ? 'verified' : 'no'"), pay: paying }, {}, PAYS),
  ],
  [
    "a guard that the contact's userdata may open",
    agent({ verify: set("userdata", "state", "no"), pay: paying }, { conversation: { context: "transcript" } }, PAYS),
  ],
  [
    "a secret that only a request gets",
    alone([
      js("({ k: input.secrets.KEY })", { silent: true, ...to("tooldata", "k") }),
      get("/a", {}, { headers: { K: "{{tooldata.k}}" } }),
    ]),
  ],
  ["a token that `check` has an error for", alone(withArgs({}, [], say("Hi {{args.nobody}} there")))],
  ["a bearer token on Shukai", alone(shukai({ headers: { Authorization: "Bearer {{user}}" } }))],
];

test.each(QUIET)("is quiet on %s", async (_title, files) => {
  expect(await found(files)).toEqual([]);
});

describe("a message tells the story", () => {
  const messageOf = async (title) => (await explore(FAULTS.find(([each]) => each === title)[1])).messages[0];
  test.each([
    [
      "a tool before the one that it needs",
      "If the model calls `cancel` before `book`, this request goes to `/bookings//cancel`. Test `userdata.ref` with `exists` first.",
    ],
    ["a hang-up before any tool", /^If the person hangs up before `book`, this request/],
    [
      "a greeting after a look-up that fails",
      /^If `GET \/me` fails in `load`, the person hears “Hello , welcome.” Word/,
    ],
    [
      "a handoff's message, which is filled in with the prompt",
      /^If the model calls `handoff_to_b` before `book`, .* before `on_enter` or any tool runs/,
    ],
    ["a key that a later tool clears", /^If the model calls `cancel` after `book` and `drop`, /],
    ["a day that code does not know", /^If it is Sunday, this code throws/],
    ["a filter on a web call", /^On a web call, this request is sent without `phone`.*"sessions": \["phone"\]/],
  ])("%s", async (title, wanted) => {
    expect(await messageOf(title)).toMatch(wanted);
  });
});

test("a finding that needs a web call offers to set the sessions", async () => {
  const { findings } = await explore(agent({}, { greeting: "Hello {{system_vars.human_phone_number}}." }));
  expect(findings[0].finding.fixes("")).toMatchObject([
    { path: "/project/tooldef.json", edits: [{ text: expect.stringContaining('"sessions": ["phone"]') }] },
  ]);
});

test("a fault that a phone call has too is not blamed on the web, though a web call shows it sooner", async () => {
  const on_enter = inline("load", exists("{{system_vars.human_phone_number}}", book));
  const { messages } = await explore(agent({ drop: set("userdata", "ref", ""), cancel }, { on_enter }));
  expect(messages).toEqual([expect.stringMatching(/^If the model calls `cancel` after `drop`/)]);
});

test("a spoilt value is reported once, and hides no other fault", async () => {
  const on_enter = inline("load", js("({ n: Number('x') })", to("userdata", "n")));
  expect(await found(agent({ book, cancel, a: say("It is {{userdata.n}} now") }, { on_enter }))).toEqual([
    "gap-in-text {{userdata.ref}}",
    expect.stringMatching(/^gap-in-text export/),
  ]);
});

test("a scenario takes out what its file's shared `given` would add", async () => {
  const files = agent({ book, cancel });
  files["a.scenarios.json"].given = { userdata: { ref: "OLD" } };
  const { findings } = await explore(files);
  expect(await replayed(files, findings[0])).toMatch("/bookings//");
});

test("levels and comments work as in check, and check leaves such a comment alone", async () => {
  const content = withArgs({ g: TEXT }, [], say("Gate {{args.g}} is open."));
  const levelOf = async (level) =>
    (await explore({ ...alone(content), ...settings({ rules: { "gap-in-text": level } }) })).findings.map(
      ({ finding }) => finding.severity,
    );
  expect([await levelOf("error"), await levelOf("off")]).toEqual([["error"], []]);
  const silenced = { "a.tool.jsonc": `// tooldef-ignore gap-in-text\n${JSON.stringify(content)}` };
  expect([await found(silenced), findings(silenced, { all: true }).join()]).toEqual([
    [],
    expect.not.stringContaining("unused-ignore"),
  ]);
});

test("a finding in code that has a file of its own stands on its line there", async () => {
  const files = {
    "a.tool.json": code({ $file: "./a.ts" }),
    "a.ts": "export default () => {\n  const a: any = {};\n  return a.b.c;\n};\n",
  };
  expect(await found(files)).toEqual(["crashes a.ts: return a.b.c;"]);
});

test.each([
  ["half(undefined)", "crashes lib.ts: return value.n / 2;"],
  ["half({ n: 1 }).a.b", "crashes a.ts: export default () => half({ n: 1 }).a.b;"],
])("a crash in code that imports a helper stands on its own line: %s", async (expression, finding) => {
  const files = {
    "a.tool.json": code({ $file: "./a.ts" }),
    "a.ts": `import { half } from "./lib";\nexport default () => ${expression};\n`,
    "lib.ts": "export function half(value: any): any {\n  return value.n / 2;\n}\n",
  };
  expect(await found(files)).toEqual([finding]);
});

describe("what was not seen", () => {
  const reasons = async (files) => (await explore(files)).reasons;
  const upTo = (length) => Array.from({ length }, (_, index) => index + 1);
  test.each([
    [alone(get("/a", to("tooldata", "x"))), /No scenario has a reply to `GET \/a`/],
    [alone(withArgs({ t: TEXT }, ["t"], js("input.args.t"))), /needs `args.t`/],
    [agent({ cancel }, {}, { tool: "cancel", given: { userdata: { ref: "A7" } } }), /No tool writes `userdata.ref`/],
    [
      agent({ book }, { timezone: "Mars/Olympus", greeting: "It is {{system_vars.time}}" }),
      /not judged, since `Mars\/Olympus` is not a timezone/,
    ],
    [alone(js("JSON.parse(input.secrets.KEY)")), /needs `secrets.KEY`.$/],
    [alone(withArgs({ n: { enum: upTo(25) } }, [], say("{{args.n}}"))), /only the first 24 choices of `n`/i],
    [
      alone(get("/a"), replying("GET /a", Object.fromEntries(upTo(13).map((n) => [n, [1]])))),
      /first 12 lists in the reply to `GET \/a`/,
    ],
    [
      alone(js(`{ for (const n of "12345") await fetch("${API}/a"); }`), replying("GET /a", {})),
      /first 4 requests of step 0/,
    ],
    [
      alone(upTo(17).reduce((inner, n) => when(`{{userdata.k${n}}}`, "eq", 1, inner, say("No")), say("Yes"))),
      /only 16 ways through its `if`s/i,
    ],
    [
      agent({ cancel }, {}, ...upTo(5).map((ref) => ({ tool: "cancel", given: { userdata: { ref } } }))),
      /only the first 4 values that scenarios give to `userdata.ref`/,
    ],
    [
      agent({
        ...Object.fromEntries(upTo(6).map((n) => [`set${n}`, set("userdata", `k${n}`, "x")])),
        a: post("/a", {}, { body: upTo(6).map((n) => `{{userdata.k${n}}}`) }),
      }),
      /`a`: only some combinations of the `userdata` keys/,
    ],
    [agent({ cancel }), /No scenario has a value for `userdata.ref`/],
    [agent({}, { on_enter: { tool_id: "elsewhere" } }), /no file for `elsewhere`/],
    [{ "a.tool.json": '{ "kind": ' }, /a.tool.json: The file has a syntax error/],
    [agent({ a: js("({ n: (input.userdata.n ?? 0) + 1 })", to("userdata", "n")) }), /first 12 values of `userdata.n`/],
    [
      alone(
        code("export default () => { for (;;); }", {
          config: { source_ts: "export default () => { for (;;); }", timeout: 0.2 },
        }),
      ),
      /was not judged, since the code ran past/,
    ],
  ])("%j", async (files, wanted) => {
    expect(await reasons(files)).toMatch(wanted);
  });
});

test("with a focus, only the tools and calls that have the file are explored", async () => {
  const files = { ...agent({ book, cancel }), "b.tool.json": say("Hi") };
  const { covered, findings } = await explore(files, { focus: (path) => path.endsWith("b.tool.json") });
  expect([covered, findings]).toEqual([["/project/b.tool.json"], []]);
});

test("a second search with the same cache runs no code, and gives the same answer", async () => {
  const inputs = [];
  const runCode = (job, ...rest) => inputs.push(job.input) && HOST.sandbox.runCode(job, ...rest);
  const fetching = js(`(await fetch("${API}/a")).status`);
  const files = agent(
    { book, a: [say("Is: {{userdata.ref}}"), js("1")], b: fetching },
    {},
    { tool: "b", ...replying("GET /a", {}) },
  );
  const cache = new CodeCache();
  const search = () => exploreProject(open(files).project, { sandbox: { ...HOST.sandbox, runCode } }, { cache });
  const first = await search();
  const count = inputs.length;
  expect(count).toBeGreaterThan(0);
  expect(await search()).toEqual(first);
  expect(inputs).toHaveLength(count);
});

test("at its limit the search says so, reports no never-sent, and still tries lone tools", async () => {
  const usual = { ...LIMITS };
  onTestFinished(() => Object.assign(LIMITS, usual));
  const files = {
    ...agent({ verify: set("userdata", "state", "checked"), pay: paying }, {}, PAYS),
    "b.tool.json": js("null.a"),
  };
  const codes = ({ findings }) => findings.map(({ finding }) => finding.rule.code);
  expect(codes(await explore(files))).toEqual(["never-sent", "crashes"]);
  LIMITS.states = 1;
  const result = await explore(files);
  expect([codes(result), result.reasons]).toEqual([["crashes"], expect.stringContaining("stopped at its limit")]);
});
