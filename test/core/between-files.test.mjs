// Findings that need more than one tool, or a tool and its agent. Each has the nearest correct input beside it.
import { describe, expect, test } from "vitest";
import { assists, check, FileInProject } from "#core";
import { startingAgents } from "../../shared/src/dialects/talqing/agent/starting";
import { findings, fixes, messages, open } from "../support/core.mjs";
import { API, branch, code, handler, http, named, publishing, say, set, shukai, tool } from "../support/tools.mjs";

const END = { kind: "end_call" };
const STRANGER = "00000000-0000-4000-8000-000000000001";
const has = (...names) => ({ tools: names.map((tool_id) => ({ tool_id })) });
const to = (...names) => ({ handoffs: names.map((name) => ({ name, agent_id: name, description: "For that." })) });
const passing = (target_agent_id) => ({ kind: "handoff", config: { target_agent_id } });

describe("the starting agents", () => {
  const starting = (files) =>
    startingAgents(open(files).inProject).map(({ agent, reason }) => `${agent.name}: ${reason}`);
  const agents = (configs) =>
    Object.fromEntries(Object.entries(configs).map(([name, config]) => [`${name}.agent.json`, { name, ...config }]));

  test("are those that no handoff leads to, by an entry or by a tool", () => {
    const files = agents({ a: to("b"), b: has("pass"), c: {}, d: to("d") });
    expect(starting({ ...files, "pass.tool.json": named("pass", passing("c")) })).toEqual([
      "a: no handoff",
      "d: no handoff",
    ]);
  });

  test("in a circle that nothing leads into, the one with the most tools", () => {
    const circle = { a: to("b"), b: { ...to("a", "c"), tools: [{ tool: named("bye", END) }] }, c: {} };
    expect(starting(agents(circle))).toEqual(["b: most tools"]);
    expect(starting(agents({ ...circle, z: to("a") }))).toEqual(["z: no handoff"]);
  });

  test("are those under `start`, if it is set", () => {
    expect(starting({ ...agents({ a: to("b"), b: {} }), "tooldef.json": { start: ["b.agent.json"] } })).toEqual([
      "b: listed",
    ]);
  });
});

describe("read-too-early", () => {
  const project = (config, more) => ({
    "a.agent.json": { name: "Desk", on_enter: { tool_id: "hello" }, ...has("pick"), ...config },
    "hello.tool.json": named("hello", set("userdata", "name")),
    "pick.tool.json": named("pick", set("userdata", "plan"), say("Done")),
    ...more,
  });
  const both = "{{userdata.name}} {{userdata.plan}}";

  test("the prompt sees no tool's write, and the greeting only that of on_enter", () => {
    expect(findings(project({ prompt: both }))).toEqual([
      "read-too-early {{userdata.name}}",
      "read-too-early {{userdata.plan}}",
    ]);
    expect(findings(project({ greeting: both }))).toEqual(["read-too-early {{userdata.plan}}"]);
    expect(messages(project({ prompt: both }))[0]).toMatch(/before `on_enter`.*`add_message`/);
  });

  test.each([
    ["the settings list the keys", {}, { "tooldef.json": { userdata: ["name", "plan"] } }],
    ["the contact's userdata is loaded", { conversation: { context: "transcript" } }],
    ["a handoff leads to the agent", {}, { "b.agent.json": { name: "Front", ...to("Desk") } }],
    ["a handoff to an id may lead to it", {}, { "b.agent.json": { name: "Front", ...to(STRANGER) } }],
    ["no tool writes the key", { prompt: "{{userdata.campaign}}", greeting: "{{userdata.campaign}}" }],
    ["on_enter cannot be seen", { prompt: "", on_enter: { tool_id: STRANGER } }],
  ])("is quiet if %s", (_, config, more) => {
    const found = findings(project({ prompt: both, greeting: both, ...config }, more));
    expect(found.filter((each) => !each.startsWith("unlinked-tool"))).toEqual([]);
  });

  test("is not quiet if the contact's userdata is left out", () => {
    const conversation = { context: "transcript", initialize_userdata: false };
    expect(findings(project({ prompt: both, conversation }))).toHaveLength(2);
  });
});

describe("wrong-session", () => {
  const TRANSFER = { kind: "transfer", config: { destination: "+442079460123" } };
  const RPC = { kind: "frontend_rpc", config: { method: "show" } };
  const under = (operation, channels, settings = {}) =>
    findings({
      "t.tool.json": named("t", say("Hi"), operation),
      ...Object.fromEntries(
        channels.map((channel) => [`${channel}.agent.json`, { name: channel, channel, ...has("t") }]),
      ),
      "tooldef.json": settings,
    });

  test("an operation that fails in every session of one of its agents", () => {
    expect(under(TRANSFER, ["voice", "video"])).toEqual(['wrong-session "transfer"']);
    expect(under(RPC, ["text"])).toEqual(['wrong-session "frontend_rpc"']);
    expect(under(RPC, ["voice"], { sessions: ["phone"] })).toEqual(['wrong-session "frontend_rpc"']);
    expect([under(TRANSFER, ["voice"]), under(RPC, ["voice", "video"]), under(RPC, [])]).toEqual([[], [], []]);
  });

  test("not behind a test of the session, nor where a shared tool goes on without it", () => {
    const guarded = branch(
      "{{system_vars.channel}}",
      "eq",
      "phone",
      JSON.parse(`{ "then": [${JSON.stringify(TRANSFER)}] }`),
    );
    expect(under(guarded, ["text"])).toEqual([]);
    expect(under({ ...RPC, on_error: "continue" }, ["voice", "text"])).toEqual([]);
    expect(under({ ...RPC, on_error: "continue" }, ["text"])).toHaveLength(1);
  });

  test("a stored task's tool, under the agents that start the task", () => {
    const inTask = (channel) => ({
      "t.tool.json": named("t", TRANSFER),
      "k.task.json": { name: "Ask", output: [{ name: "a" }], ...has("t") },
      "a.agent.json": { name: "Desk", channel, tasks: [{ name: "ask", task_id: "Ask" }] },
    });
    expect(messages(inTask("text"))).toEqual([expect.stringMatching(/always fails under the agent `Desk`/)]);
    expect(findings(inTask("voice"))).toEqual([]);
  });

  test("a transfer in a hook has one finding", () => {
    const agent = { name: "Desk", channel: "text", on_enter: { tool: named("t", TRANSFER) } };
    expect(findings({ "a.agent.json": agent })).toEqual(['hook-conflict "transfer"']);
  });
});

describe("misdirected-secret", () => {
  const sending = (host, secret) =>
    http({ url: `https://${host}/a`, headers: { Authorization: `Bearer {{secrets.${secret}}}` } });
  const project = (own, ...others) => ({ "a.tool.json": [own], "b.tool.json": others });

  test("the use at the domain that the secret is not named after", () => {
    const [home, slip] = [sending("api.airtable.com", "AIRTABLE_TOKEN"), sending("api.stripe.com", "AIRTABLE_TOKEN")];
    expect(findings(project(slip, home))).toEqual(["misdirected-secret {{secrets.AIRTABLE_TOKEN}}"]);
    expect(findings(project(home, slip))).toEqual([]);
    expect(findings([slip])).toEqual([]);
  });

  test("the use at a domain that has a secret of its own, which the fix puts there", () => {
    const files = project(
      sending("{{vars.shop}}.myshopify.com", "CRM_KEY"),
      sending("crm.acme.co.uk", "CRM_KEY"),
      sending("a.myshopify.com", "SHOPIFY_TOKEN"),
    );
    expect(fixes(files)["Change to `SHOPIFY_TOKEN`"]).toContain("{{secrets.SHOPIFY_TOKEN}}");
  });

  test.each([
    ["uploads.github.com", "api.github.com", "GITHUB_TOKEN"],
    ["api.hubapi.com", "api.hubspot.com", "HUBSPOT_TOKEN"],
    ["api.acme.com", "api.globex.com", "OUR_API_KEY"],
    ["acme.zendesk.com", "api.acme.com", "ACME_KEY"],
    ["api.sendgrid.com", "api.mailgun.net", "MAIL_KEY"],
    ["api.getacme.io", "api.acme.com", "ACME_KEY"],
    ["booking.herokuapp.com", "api.acme.com", "ACME_KEY"],
    ["x1.execute-api.us-east-1.amazonaws.com", "api.acme.com", "ACME_KEY"],
    ["a.sharepoint.com", "graph.microsoft.com", "MICROSOFT_TOKEN"],
    ["api.hubapi.com", "api.twilio.com", "TWILIO_NUMBER"],
  ])("%s and %s may share %s", (own, other, secret) => {
    expect(findings(project(sending(own, secret), sending(other, secret)))).toEqual([]);
  });

  test("not one that is passed on in the body, beside the service's own", () => {
    const passing = (own) =>
      http({ ...sending("api.twilio.com", own).config, method: "POST", body: { callback: "{{secrets.ACME_KEY}}" } });
    const home = sending("api.acme.com", "ACME_KEY");
    expect(findings(project(passing("TWILIO_AUTH"), home))).toEqual([]);
    expect(findings(project(passing("OTHER"), home))).toEqual(["misdirected-secret {{secrets.ACME_KEY}}"]);
  });
});

describe("unescaped-in-query", () => {
  const properties = {
    name: { type: "string" },
    size: { enum: ["s", "m"] },
    day: { type: "string", format: "date" },
    ref: { type: "string", pattern: "^[A-Z]+$" },
  };
  const found = (...operations) =>
    findings({ name: "a", json_schema: { properties, required: Object.keys(properties) }, operations }).filter((each) =>
      each.startsWith("unescaped"),
    );
  const posting = (body) => http({ method: "POST", body });

  test.each([
    http({ query: { filterByFormula: "AND({Name}='{{args.name}}',{Size}='{{args.size}}')" } }),
    http({ query: { q: "SELECT Id FROM Contact WHERE Name LIKE '%{{args.name}}%'" } }),
    http({ query: { search: 'name:"{{args.name}}"' } }),
    http({ url: `${API}/people?$filter=name%20eq%20%27{{args.name}}%27` }),
    posting({ query: '{ person(name: "{{args.name}}") { id } }' }),
    posting({ options: { where: ["name = '{{args.name}}'"] } }),
  ])("%j", (operation) => expect(found(operation)).toEqual(["unescaped-in-query {{args.name}}"]));

  test.each([
    http({ query: { filter: "day = '{{args.day}}' and ref = '{{args.ref}}' and shop = '{{vars.shop}}'" } }),
    http({ query: { filter: "kind = 'a' and name = {{args.name}} and b = 'c'" } }),
    http({ query: { text: "They said: '{{args.name}}'" } }),
    http({ query: { filter: "id = '{{userdata.customer_id}}'" } }),
    posting({ query: 'Find out about: "{{args.name}}"' }),
    posting({ text: "name = '{{args.name}}'" }),
  ])("not %j", (operation) => expect(found(operation)).toEqual([]));

  test("in Shukai, a lead's own words and a text parameter", () => {
    const filtering = (value) => findings(shukai({ query: { filter: `a = '{{${value}}}'` } }));
    expect(filtering("handoff.contact")).toEqual(["unescaped-in-query {{handoff.contact}}"]);
    expect(["handoff.language", "screen.shopId", "user"].flatMap(filtering)).toEqual([]);
    const byParameter = (type) =>
      findings({ url: `${API}?$filter=a eq '{who}'`, parameters: [{ name: "who", location: "path", type }] });
    expect([byParameter("string"), byParameter("integer")]).toEqual([["unescaped-in-query {who}"], []]);
  });

  test("not once code has made the value", () => {
    const escaping = {
      ...handler("return { name: input.args.name.replaceAll(`'`, `''`) };"),
      publish_fields: [{ path: "name", store: "tooldata" }],
    };
    const search = http({ query: { filter: "name = '{{tooldata.name}}'" } });
    expect(found(escaping, search)).toEqual([]);
    expect(found(set("tooldata", "name", "{{args.name}}"), search)).toHaveLength(1);
  });
});

describe("unknown-tool-name", () => {
  const TOOLS = {
    "book.tool.json": { ...tool({ slot_id: { enum: ["early_bird"] } }, say("{{args.slot_id}}")), name: "book_slot" },
    "refund.tool.json": { ...tool({ order_ref: {} }, say("{{args.order_ref}}")), name: "issue_refund" },
    "b.agent.json": { name: "Billing", tools: [{ tool_id: "issue_refund" }, { tool: named("hang_up", END) }] },
  };
  const words = (files) => findings(files).map((each) => each.replace("unknown-tool-name ", ""));
  const inPrompt = (prompt, more) =>
    words({ "a.agent.json": { name: "Desk", prompt, ...has("book_slot"), ...more }, ...TOOLS });

  test.each([
    ["Refunds: issue_refund. Bye: hang_up.", ["issue_refund", "hang_up"]],
    ["Faults: handoff_to_support.", ["handoff_to_support"]],
    ["First book_slott, please.", ["book_slott"]],
    ["See `open_ticket`, or the close_ticket tool.", ["open_ticket", "close_ticket"]],
    ["Invoke a_b, offer c_d, send it via e_f or with g_h.", ["a_b", "c_d", "e_f", "g_h"]],
    ["Use book_slot with slot_id `early_bird`, and end with submit_result.", []],
    ["If book_slot fails with slot_taken, or the status is `on_hold`, `no_show` or `too_late`, say so.", []],
    ["It returns `start_time` and `end_time`. Check the `is_open` field, and read `due_on` from the reply.", []],
    ["If it is `on_hold`, use `open_ticket`.", ["open_ticket"]],
    ["<book_slots>Be brief.</book_slots>", []],
    ["Ask Billing with order_ref. The code is summer_sale.", []],
    ["Use shop_main.example.com, via https://a.example/b_c, with a_b@example.com, or docs/read_me.", []],
  ])("%s", (prompt, expected) => expect(inPrompt(prompt)).toEqual(expected));

  test("a handoff's tool has the name that Talqing gives it, and its description may name the other side's tools", () => {
    const handoffs = [{ name: "TechSupport", agent_id: "Billing", description: "They can issue_refund." }];
    expect(inPrompt("Call handoff_to_techsupport, not handoff_to_tech_support.", { handoffs })).toEqual([
      "handoff_to_tech_support",
    ]);
  });

  test("a call scenario that still names a lost tool does not hide it", () => {
    const scenarios = [{ name: "old", call: [{ tool: "open_ticket" }] }];
    const agent = { name: "Desk", prompt: "Call open_ticket.", ...has("book_slot") };
    expect(words({ "a.agent.json": agent, "a.scenarios.json": { scenarios }, ...TOOLS })).toEqual(["open_ticket"]);
  });

  test.each([1, 60])("follows the words of other files, as %i of them change", (count) => {
    const { project, inProject } = open({ "a.agent.json": { name: "Desk", prompt: "Use `on_hold`.", tools: [] } });
    const afterWriting = (text) => {
      for (let at = 0; at < count; at++)
        project.set(project.lower(`/project/${at}.tool.json`, JSON.stringify(say(at === 0 ? text : "Hi"))));
      return check(new FileInProject(inProject.document, project)).length;
    };
    expect(["Hi", "Hi\non_hold", "Hi"].map(afterWriting)).toEqual([1, 0, 1]);
  });

  const inTool = (text, ...agents) =>
    words({
      "t.tool.json": {
        ...named("find_slots", say("Hi"), { kind: "add_message", config: { text } }),
        description: text,
      },
      ...TOOLS,
      ...Object.fromEntries(agents.map((config, at) => [`${at}.agent.json`, { name: `A${at}`, ...config }])),
    });

  test("in a tool's texts, a tool that all of its agents lack", () => {
    expect(inTool("Then book_slot.", has("find_slots"))).toEqual(["book_slot", "book_slot"]);
    expect(inTool("Then book_slot.", has("find_slots"), has("find_slots", "book_slot"))).toEqual([]);
    expect(inTool("Then call book_it.", { ...has("find_slots"), mcps: [{ mcp: { url: API } }] })).toEqual([]);
  });

  test("not in the description of a tool that hands off, or of a hook", () => {
    const described = (operation, agent) =>
      words({
        "t.tool.json": { ...named("t", operation), description: "Billing can issue_refund." },
        "a.agent.json": { name: "Desk", ...agent },
        ...TOOLS,
      });
    expect(described(END, has("t"))).toEqual(["issue_refund"]);
    expect(described(passing("Billing"), has("t"))).toEqual([]);
    expect(described(END, { tools: [], on_exit: { tool_id: "t" } })).toEqual([]);
  });

  test("with no agent, only a near miss", () => {
    expect(inTool("Then book_slt, or book_slot, or call open_ticket.")).toEqual(["book_slt", "book_slt"]);
  });
});

describe("values that other tools store", () => {
  const reading = (reader, ...writers) => ({
    "a.tool.json": named("a", ...[reader].flat()),
    ...Object.fromEntries(writers.map((writer, at) => [`w${at}.tool.json`, named(`w${at}`, writer)])),
  });
  const storing = (key, source) =>
    code(`export default ${source}`, { publish_fields: [{ path: key, store: "userdata" }] });
  const ok = (value) => set("userdata", "ok", value);
  const testing = (op, right) => branch("{{userdata.ok}}", op, right);

  test("a literal that no writer stores", () => {
    expect(findings(reading(testing("eq", "yes"), ok(true), ok(false)))).toEqual(['bad-comparison "yes"']);
    expect(findings(reading(testing("eq", true), ok("yes")))).toEqual(["bad-comparison true"]);
    expect(findings(reading(testing("eq", true), ok(true), ok(false)))).toEqual([]);
    expect(findings(reading(testing("eq", "yes"), ok(true), publishing("ok", "userdata")))).toEqual([]);
    expect(findings({ ...reading(testing("eq", "maybe"), ok("yes")), "tooldef.json": { userdata: ["ok"] } })).toEqual(
      [],
    );
  });

  test("a word's opposite is not offered as its spelling", () => {
    const files = reading(testing("eq", "verified"), ok("unverified"), ok("confirmed"));
    expect(messages(files)).toEqual([expect.stringMatching(/It is `unverified` or `confirmed`\.$/)]);
  });

  test("`exists` on what may be a no", () => {
    for (const writer of [ok(false), ok("no"), storing("ok", "(input) => ({ ok: input.vars.a > 1 })")])
      expect(findings(reading(testing("exists"), writer, publishing("ok", "userdata")))).toEqual([
        'bad-comparison "{{userdata.ok}}"',
      ]);
    for (const writer of [ok(true), ok("yes"), storing("ok", "() => ({ ok: true })")])
      expect(findings(reading(testing("exists"), writer))).toEqual([]);
    expect(fixes(reading(testing("exists"), ok(false)))["Test whether it is `true`"]).toMatch(
      /"op":"eq", ?"right": ?true/,
    );
  });

  test("empty text against what may be missing", () => {
    const comparing = (required) => ({
      name: "a",
      json_schema: { properties: { note: {} }, required },
      operations: [branch("{{args.note}}", "neq", "")],
    });
    expect([findings(comparing([])), findings(comparing(["note"]))]).toEqual([['bad-comparison ""'], []]);
    const writer = publishing("ok", "userdata");
    expect(findings(reading(testing("eq", ""), writer))).toEqual(['bad-comparison ""']);
    expect(findings(reading([writer, testing("eq", "")]))).toEqual([]);
  });

  test("a field that no writer stores, in a token and in code", () => {
    const quote = storing("quote", "() => ({ quote: { total: 5, lines: [{ sku: 'a' }] } })");
    const reader = [
      say("{{userdata.quote.last}} {{userdata.quote.total}}"),
      handler(
        "const { quote } = input.userdata; return [quote.price, quote.lines.length, quote.total.toFixed(), quote.toString];",
      ),
    ];
    expect(findings(reading(reader, quote))).toEqual(["unknown-path {{userdata.quote.last}}", "unknown-path price"]);
    expect(findings(reading(reader, quote, publishing("quote", "userdata")))).toEqual([]);
  });

  test("one writer whose shape is only a sample makes the whole a sample", () => {
    const files = reading(
      say("{{userdata.quote.last}} {{userdata.quote.totl}}"),
      set("userdata", "quote", { total: 5 }),
      publishing("quote", "userdata"),
    );
    const scenarios = [{ name: "one", replies: { [`GET ${API}`]: { body: { quote: { total: 6 } } } } }];
    expect(findings({ ...files, "w1.scenarios.json": { scenarios } })).toEqual([
      "unknown-path {{userdata.quote.totl}}",
    ]);
  });
});

describe("tests that are no mistake", () => {
  const asking = (op, right, ...steps) =>
    named("a", branch("{{userdata.agreed}}", op, right, JSON.parse(`{ "then": ${JSON.stringify(steps)} }`)));

  test("`eq` on a key that the tool writes further on", () => {
    expect(findings(asking("eq", true, set("userdata", "agreed", true)))).toEqual([]);
    expect(findings(asking("eq", true, END))).toEqual(["unpublished-userdata {{userdata.agreed}}"]);
  });

  test("`exists` on an answer that `then` reads again", () => {
    const under = (step) =>
      findings({
        "a.tool.json": asking("exists", undefined, step),
        "b.tool.json": named("b", set("userdata", "agreed", false)),
      });
    expect(under(http({ method: "POST", body: { agreed: "{{userdata.agreed}}" } }))).toEqual([]);
    expect(under(END)).toEqual(['bad-comparison "{{userdata.agreed}}"']);
  });

  test.each(["Object.assign(q, { n: 1 });", "q[input.vars.key] = 1;", "const add = (x) => { x.n = 1; }; add(q);"])(
    "a field that code may have added, by %s",
    (adding) => {
      const reading = (first) => ({
        "a.tool.json": named("a", handler(`const { q } = input.userdata; ${first} return q.n;`)),
        "b.tool.json": named("b", set("userdata", "q", { total: 1 })),
      });
      expect(findings(reading(adding))).toEqual([]);
      expect(findings(reading("console.log(q);"))).toEqual(["unknown-path n"]);
    },
  );

  const when = (left, op, right, yes, no) =>
    branch(
      left,
      op,
      right,
      Object.fromEntries([
        ["then", yes],
        ["else", no],
      ]),
    );

  test("`exists` guards against running twice", () => {
    const guard = (...rest) =>
      named("a", when("{{userdata.voucher}}", "exists", undefined, [say("{{userdata.voucher}}")], rest));
    expect(findings(guard(set("userdata", "voucher", "V1")))).toEqual([]);
    expect(findings(guard(say("No")))).toHaveLength(2);
  });

  test("`eq` and `in` test a value that a failure may have left missing", () => {
    const after = (op, yes, no) =>
      findings([
        publishing("state", "tooldata", { on_error: "continue" }),
        when("{{tooldata.state}}", op, "5", yes, no),
      ]);
    const telling = [say("It is {{tooldata.state}}")];
    expect([after("eq", telling), after("in")]).toEqual([[], []]);
    expect([after("eq", [], telling), after("gt")]).toEqual(Array(2).fill(["maybe-unpublished {{tooldata.state}}"]));
  });
});

describe("fixes", () => {
  const titles = (input) => Object.keys(fixes(input)).filter((title) => title.startsWith("Change"));

  test("a key with more or fewer words, and a root with no key", () => {
    expect(titles(tool({ slot_id: {}, slotted: {} }, say("{{args.slot}}")))).toEqual(["Change to `slot_id`"]);
    expect(titles(say("{{system_vars.phone_number}}"))).toEqual([
      "Change to `human_phone_number`",
      "Change to `agent_phone_number`",
    ]);
    expect(titles([set("userdata", "name"), say("{{userdata}}")])[0]).toBe("Change to `{{userdata.name}}`");
  });

  test("a secret in speech is removed, and not listed", () => {
    const [fixed] = Object.values(fixes(say("Key {{secrets.KEY}}")));
    expect(findings(fixed)).toEqual([]);
    const { inProject, cursor } = open(say("{{secrets.K▮EY}}"));
    expect(assists(inProject, { start: cursor, end: cursor })).toEqual([]);
  });

  test("a pattern between slashes loses them", () => {
    const matching = (pattern) => tool({ ref: { type: "string", pattern } }, say("{{args.ref}}"));
    expect(JSON.parse(fixes(matching("/^[a-z]\\d+$/i"))["Remove the slashes"])).toEqual(matching("(?i)^[a-z]\\d+$"));
    expect(["^\\d+$", "/v1/orders/", "^/a/$", "/"].flatMap((pattern) => findings(matching(pattern)))).toEqual([]);
  });
});
