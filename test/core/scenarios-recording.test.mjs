// All that writes to a scenario file: the update, and saving from the preview.
import { describe, expect, test } from "vitest";
import { failuresIn, fileOf, get, post, report, saved, storing, updated } from "../support/scenarios.mjs";
import { API, branch, handler, named, say, shukai } from "../support/tools.mjs";

const first = ({ text }) => JSON.parse(text).scenarios[0];
const KEY = "sk_live_0123456789abcdefghij";
const DEEP = handler("const down = (n) => down(n + 1) + 1; return down(0);");
const NEEDS_N = {
  name: "a",
  json_schema: { properties: { n: { type: "integer" } }, required: ["n"] },
  operations: [say("Hi")],
};

describe("an update", () => {
  const replies = { "POST /a": {} };

  test("writes a first expect, and stops the clock only if it was read", async () => {
    expect(first(await updated([post("/a"), say("Hi")], fileOf({ replies })))).toEqual({
      name: "s0",
      replies,
      expect: {
        ok: true,
        requests: [{ method: "POST", url: `${API}/a`, headers: {}, body: null }],
        effects: [{ kind: "say", text: "Hi" }],
        model: [{}],
        userdata: {},
      },
    });
    for (const given of [undefined, {}, { vars: {} }]) {
      const scenario = first(await updated(say("{{system_vars.now}}"), fileOf({ given })));
      expect(scenario.expect.effects[0].text).toBe(scenario.given.now.replace("Z", "+00:00"));
    }
  });

  test("stops the clock for a mended part only if that rests on it", async () => {
    const givenAfter = async (expect) => first(await updated(say("{{system_vars.now}}"), fileOf({ expect }))).given;
    expect(await givenAfter({ model: "done" })).toBeUndefined();
    expect(await givenAfter({ effects: [] })).toHaveProperty("now");
  });

  test("changes only what failed, in the file's own layout, and loses no comment", async () => {
    const file = (text, list) =>
      `{\r\n\t"scenarios": [{\r\n\t\t"name": "s", // one\r\n\t\t"expect": {\r\n\t\t\t"effects": [{"text":{"$contains":"A"}}, {"text":${text}}], /* two */\r\n\t\t\t${list},\r\n\t\t},\r\n\t}]\r\n}`;
    const { text, updates } = await updated(
      [say("A1"), say("B")],
      file('"old"', '"paths": ["0", /* three */ "5", "6"]'),
    );
    expect(text).toBe(file(' "B"', '/* three */\r\n\t\t\t"paths": ["0", "1"]'));
    expect(updates[0].changes).toMatchObject([{ path: "effects.1.text", expected: '"old"', actual: '"B"' }, {}]);
    expect(await updated([say("A1"), say("B")], text)).toEqual({ text, updates: [] });
  });

  test("keeps the entries that still hold, and replaces one that is about something else", async () => {
    const effectsAfter = async (tree, effects) =>
      first(await updated(tree, fileOf({ expect: { effects } }))).expect.effects;
    const [a, b] = ["A", "B"].map((text) => ({ text: { $contains: text } }));
    expect(await effectsAfter([say("A"), say("C"), say("B")], [a, b])).toEqual([a, { kind: "say", text: "C" }, b]);
    expect(await effectsAfter([say("B")], [a, b])).toEqual([b]);
    expect(await effectsAfter([{ kind: "end_call" }], [a])).toEqual([{ kind: "end_call" }]);
  });

  test.each([
    [get("/a", storing("id")), {}, /^no reply fits GET.*Add "GET \/a"/],
    [handler(`return (await fetch("${API}/a")).json();`), {}, /^no reply fits GET/],
    [say("Hi"), { given: { agent: "Nobody" }, expect: { ok: false, model: "done" } }, /no agent `Nobody`/],
    [get("/new"), { replies: { "GET /old": { body: 1 } } }, /rename the key to "GET \/new"/],
    [get("/new"), { replies: { "GET /old": { status: 503 } }, expect: { ok: false } }, /rename the key to "GET \/new"/],
    [[get("/a"), get("/new")], { replies: { "GET /old": { body: 1 } } }, /the key to "GET \/a" or "GET \/new"/],
    [get("/a"), { replies: { "GET *": {}, "GET /a": { body: 1 } } }, /Move it up/],
    [handler("return input.userdata.list.length;"), {}, /^the code crashed: .*length/],
    [{ ...handler("return null.a;"), on_error: "continue" }, { expect: { model: "error" } }, /crashed/],
    [DEEP, { expect: { ok: false, model: "done" } }, /limit of tooldef's own/],
    [NEEDS_N, { given: { args: { n: "x" } } }, /never started/],
    [say("{{nope}}"), {}, /has 1 error/],
    [handler("return { n: typeof WebAssembly.Memory };"), {}, /assumed/],
    [post("/a", { headers: { Cookie: `s=${KEY}` }, body: { [KEY]: 1 } }), { replies }, /would hold a credential/],
  ])("does not record %j with %j", async (tree, scenario, reason) => {
    expect(await updated(tree, fileOf(scenario))).toEqual({
      text: JSON.stringify(fileOf(scenario)),
      updates: [{ name: "s0", changes: [], refusal: expect.stringMatching(reason) }],
    });
  });

  test("records a failure that the author wrote or expects, and shows its cause", async () => {
    const thrown = await updated(handler('throw new Error("sold out");'), fileOf({}));
    expect([first(thrown).expect.ok, thrown.updates[0].cause]).toEqual([false, expect.stringContaining("sold out")]);
    const crashed = await updated(handler("return null.a;"), fileOf({ expect: { ok: false, model: "done" } }));
    expect([first(crashed).expect.model, crashed.updates[0].cause]).toEqual(["error", expect.stringMatching(/null/)]);
  });

  test.each([
    [[post("/a")], undefined, { "POST /a": {} }],
    [[handler(`await fetch("${API}/a"); await fetch("${API}/b");`)], {}, { "GET /a": {}, "GET /b": {} }],
    [[get("/a/1/b")], { "GET /a/*": { body: 1 }, "GET /a/*/b": { body: 2 } }, { "GET /a/*/b": { body: 2 } }],
    [[get("/a/1/b"), get("/c")], { "GET /a/*": { body: 1 }, "GET *": {} }, { "GET /a/**": { body: 1 }, "GET *": {} }],
    [[post("/new")], { "POST /old": { status: 201 } }, { "POST /new": {} }],
    [
      [get("/b")],
      { "GET /a": { body: 1 }, "GET /b": { body: 2 }, "GET /c": {}, "GET /d": {} },
      { "GET /b": { body: 2 } },
    ],
    [[get("/a"), get("/b")], { "GET /a": { body: 1 }, "GET /c": {} }, { "GET /a": { body: 1 }, "GET /b": {} }],
    [[get("/a"), get("/a")], { "GET /a": [{ body: 1 }] }, { "GET /a": [{ body: 1 }, {}] }],
    [[get("/a")], { "GET /a": [{ body: 1 }, { body: 2 }] }, { "GET /a": [{ body: 1 }] }],
    [[get("/a?to=1"), get("/a?to=2")], {}, { "GET /a?to=1": {}, "GET /a?to=2": {} }],
    [
      [get("/a/1/2/b/3", storing("n"))],
      { "GET /a/*/b/*": { body: { n: 1 } } },
      { "GET /a/**/b/*": { body: { n: 1 } } },
    ],
  ])("makes the replies follow %j from %j", async (tree, before, after) => {
    const file = fileOf({ replies: before, expect: { requests: [] } });
    for (const indent of [0, 2]) {
      const { text, updates } = await updated(tree, JSON.stringify(file, null, indent));
      expect(first({ text }).replies).toEqual(after);
      expect(updates[0].changes[0].path).toMatch(/^replies/);
      expect(await failuresIn(tree, text)).toEqual([]);
    }
  });

  test("keeps the comments around the replies that it removes", async () => {
    const replies = '{ /* 1 */ "GET /a": {}, // 2\n "GET /b": {}, /* 3 */ "GET /c": { /* 4 */ }, }';
    const { text } = await updated([get("/b"), get("/d")], `{ "scenarios": [{ "name": "s", "replies": ${replies} }] }`);
    expect(text).toMatch(/1 .*2\n.*GET \/b.*3 .*4 .*GET \/d/s);
    expect(await failuresIn([get("/b"), get("/d")], text)).toEqual([]);
  });

  test("is offered only where it would be made", async () => {
    const file = fileOf({ replies }, { replies, expect: { ok: false } }, { replies: { "POST /b": { body: 1 } } });
    expect((await report(post("/a"), file)).results.map(({ updatable }) => updatable)).toEqual([true, true, false]);
  });

  test("records no credential, and all around it", async () => {
    const sending = (q, more) =>
      post("/a", { query: { api_key: KEY, q }, headers: { Authorization: `Bearer ${KEY}`, ...more } });
    const { text } = await updated(sending("tea"), fileOf({ replies }));
    expect(text).not.toContain("0123456789");
    expect(await failuresIn(sending("tea"), text)).toEqual([]);
    expect(await failuresIn(sending("teapot"), text)).toHaveLength(1);
    expect((await failuresIn(sending("tea", { "X-New": "1" }), text)).join()).toMatch(/X-New/);
  });

  test("records no credential of an agent's variable", async () => {
    const agent = {
      name: "Desk",
      tools: [{ tool_id: "t1" }],
      vars: [{ name: "api_key", default: "9f8e7d6c5b4a3210" }],
    };
    const tree = { id: "t1", ...named("a", post("/a", { body: { k: "k={{vars.api_key}}" } })) };
    const scenario = first(await updated(tree, fileOf({ replies }), { "desk.agent.json": agent }));
    expect(scenario.expect.requests[0].body).toEqual({ k: { $like: "k=*" } });
  });

  test("records no credential that only the run puts together", async () => {
    const tree = handler(
      `await fetch("${API}/a", { method: "POST", headers: { Authorization: "Bearer " + "9f8e7d6c".repeat(4) } }); return {};`,
    );
    const { text } = await updated(tree, fileOf({ replies }));
    expect(first({ text }).expect.requests[0].headers).toEqual({ Authorization: { $like: "Bearer *" } });
  });
});

describe("saving the preview's run", () => {
  const withArguments = (...operations) => ({
    ...named("a", ...operations),
    json_schema: { properties: { n: { type: "integer", default: 2 }, zip: { type: "string" } }, required: ["n"] },
  });
  const TREE = withArguments(
    get("/orders/{{args.n}}", storing("free")),
    branch("{{tooldata.free}}", "gt", 0, { then: [say("Yes, {{vars.zip}}")], else: [say("No")] }),
  );
  const values = { "results.0.body.free": "0" };

  test("writes the outside form of the branch that is shown, with the samples that it used", async () => {
    expect(first(await saved(TREE, { values }))).toMatchObject({
      given: { args: { n: 2 } },
      replies: { "GET /orders/*": { body: { free: 0 } } },
      expect: { ok: true, requests: [{ url: `${API}/orders/2` }], effects: [{ text: "No" }], model: [{ free: 0 }] },
    });
  });

  test.each([
    [TREE, {}, /`vars.zip` and `free` in the reply to `GET .*` need a value/],
    [TREE, { "results.0.body.free": "1" }, /`vars.zip` needs a value/],
    [TREE, { ...values, agent: "Nobody" }, /never starts/],
    [NEEDS_N, {}, /`args.n` needs a value/],
    [{ ...handler("return { n: input.vars.n };"), ...storing("n") }, {}, /`vars.n` needs a value/],
    [say("{{nope}}"), {}, /has 1 error/],
    [say("{{vars.api_key}}"), { "vars.api_key": KEY }, /`api_key` looks like a real credential/],
  ])("refuses %j with %j", async (tree, values, reason) => {
    expect(await saved(tree, { values })).toEqual({ refusal: expect.stringMatching(reason) });
  });

  test("gives requests that one key fits their replies in turn, and code its stated result", async () => {
    const tree = [get("/a"), get("/a"), handler("return 1;"), post("/b")];
    const scenario = first(await saved(tree, { values: { "results.1.body.n": "1", "results.2.body.n": "2" } }));
    expect(scenario.replies).toEqual({ "GET /a": [{}, { body: { n: 1 } }], "POST /b": {} });
    expect(scenario.results).toEqual({ 2: { body: { n: 2 } } });
  });

  test.each([
    [
      ["/orders/{{args.n}}", "/orders/{{args.n}}/shipment"],
      ["GET /orders/*", "GET /orders/*/shipment"],
    ],
    [
      ["/rate?to=USD&v=1", "/rate?v=1&to=GBP"],
      ["GET /rate?to=USD", "GET /rate?to=GBP"],
    ],
    [
      ["/rate?to={{args.n}}", "/rate?to={{vars.v}}"],
      ["GET /rate?to=2", "GET /rate?to=caf%C3%A9"],
    ],
    [
      ["/orders", "/users/{{args.n}}/orders"],
      ["GET api.example.com/orders", "GET /users/*/orders"],
    ],
    [
      ["/orders/{{args.n}}", "/orders/search"],
      ["GET /orders/search", "GET /orders/*"],
    ],
    [
      ["/orders", "/orders?page={{args.n}}"],
      ["GET /orders?page=*", "GET /orders"],
    ],
    [
      ["/a?key={{secrets.K}}&n={{args.n}}", "/a?key={{secrets.K}}&n={{vars.v}}"],
      ["GET /a?n=2", "GET /a?n=caf%C3%A9"],
    ],
  ])("keeps each reply with its request when %j change places", async (paths, keys) => {
    const steps = paths.map((path, at) =>
      get(path, { publish_fields: [{ path: "n", key: `n${at}`, store: "userdata" }] }),
    );
    const { text } = await saved(withArguments(...steps), {
      values: { "vars.v": "café", "results.0.body.n": "0", "results.1.body.n": "1" },
    });
    const { given, replies } = first({ text });
    expect(Object.keys(replies)).toEqual(keys);
    const swapped = fileOf({ given, replies, expect: { userdata: { n0: 0, n1: 1 } } });
    expect(await failuresIn(withArguments(...steps.toReversed()), swapped)).toEqual([]);
  });

  test("takes out what the shared given would add, and refuses where it cannot", async () => {
    const file = { given: { args: { n: 2, zip: "1" }, userdata: { tier: 1 } }, scenarios: [] };
    expect(first(await saved(TREE, { values }, file)).given).toEqual({
      args: { zip: "$absent" },
      userdata: { tier: "$absent" },
    });
    const inIndia = { given: { timezone: "Asia/Kolkata" }, scenarios: [] };
    expect((await saved(say("{{system_vars.time}}"), {}, inIndia)).refusal).toMatch(
      /`effects` would differ.*shared `given`/,
    );
  });

  test("starts from the chosen scenario and tool, and leaves the other scenarios alone", async () => {
    const tools = [named("one", say("1")), named("two", get("/a"))];
    const old = { name: "old", tool: "two", replies: { "GET /a": { body: { a: 1, b: 2 } } } };
    const choice = { tool: "two", scenario: "old", values: { "results.0.body.b": "3" } };
    expect(JSON.parse((await saved(tools, choice, { scenarios: [old] })).text).scenarios).toEqual([
      old,
      expect.objectContaining({ tool: "two", replies: { "GET /a": { body: { a: 1, b: 3 } } } }),
    ]);
  });

  test("keeps a made-up token of a Shukai visitor", async () => {
    const tree = shukai({ url: `${API}/a`, headers: { Authorization: "Bearer {{user}}" } });
    expect(first(await saved(tree, { values: { user: "visitor-token-1" } })).expect).toEqual({
      ok: true,
      requests: [{ method: "GET", url: `${API}/a`, headers: { Authorization: "Bearer visitor-token-1" }, body: null }],
    });
  });
});
