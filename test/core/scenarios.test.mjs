import { readFileSync } from "node:fs";
import { describe, expect, test } from "vitest";
import { complete, scenariosIn } from "#core";
import { findings, fixed, messages, open } from "../support/core.mjs";
import { run } from "../support/run.mjs";
import { failures, failuresIn, fileOf, filesOf, get, matching, post, report, storing } from "../support/scenarios.mjs";
import { branch, handler, named, say, set, shukai, tool } from "../support/tools.mjs";

const OK = { ok: true };
const RPC = { kind: "frontend_rpc", config: { method: "map.show" } };
const TRANSFER = { kind: "transfer", config: { destination: "+442079460123" } };
const FETCH = handler(`return (await fetch("https://api.example.com/slots?day=1")).json();`);
const NEEDS_N = { name: "a", json_schema: { properties: { n: {} }, required: ["n"] }, operations: [say("{{args.n}}")] };

describe("replies", () => {
  const modelOf = async (tree, replies, more, set) => (await run(tree, { replies, ...more }, { set })).model;
  const body = (n) => ({ body: { n } });

  test.each([
    ["GET /7/items", true],
    ["get /orders/*/items", true],
    ["GET *", true],
    ["GET /items?page=2", true],
    ["GET /items?page=3", false],
    ["GET /orders/*", false],
    ["GET /orders/**", true],
    ["GET /o*s/*/it*", true],
    ["GET /items?q=a b&page=*", true],
    ["GET /items?q=a%20b", true],
    ["GET /items?q", true],
    ["GET /items?age=2", false],
    ["GET /items?page=2&more=1", false],
    ["GET /items?page=**b", true],
    ["GET /orders", false],
    ["POST /items", false],
    ["GET items", true],
    ["GET tems", false],
    ["GET ders/*/items", false],
    ["GET *tems", true],
    ["GET tems?page=**b", false],
    ["GET api.example.com/orders/7/items", true],
    ["GET https://api.example.com/**", true],
    ["GET example.com/orders/7/items", false],
    ["GET .example.com/orders/7/items", true],
    ["GET /*/orders/7/items", false],
  ])("%s answers: %s", async (key, fits) => {
    expect(await modelOf(get("/orders/7/items?page=2&q=a+b"), { [key]: body(1) })).toEqual([fits ? { n: 1 } : {}]);
  });

  test.each(["/визит/a b", "/визит/*", "визит/*", "/%D0%B2%D0%B8%D0%B7%D0%B8%D1%82/a%20b"])(
    "%s answers a path that is sent encoded",
    async (path) => {
      const replies = { "GET зит/*": body(2), [`GET ${path}`]: body(1) };
      expect(await modelOf(get("/визит/a b"), replies)).toEqual([{ n: 1 }]);
    },
  );

  test("the first key that fits answers, one reply any number of times, and a list in turn", async () => {
    const replies = { "GET /a": [body(1), body(2)], "GET *": body(3) };
    expect(
      await modelOf(
        ["/a", "/b", "/a", "/b"].map((path) => get(path)),
        replies,
      ),
    ).toEqual([1, 3, 2, 3].map((n) => ({ n })));
  });

  test("of two keys with a query, the one that has more of its fields answers", async () => {
    const replies = { "GET /a?day=1": body(1), "GET /a?day=1&page=2": body(2) };
    expect(await modelOf([get("/a?day=1"), get("/a?day=1&page=2")], replies)).toEqual([{ n: 1 }, { n: 2 }]);
  });

  test("they answer the front end, a transfer and code", async () => {
    expect(await modelOf([RPC, FETCH], { "rpc map.*": body(1), "GET /slots": body(2) })).toEqual([{ n: 1 }, { n: 2 }]);
    expect((await run(TRANSFER, { replies: { transfer: { error: "busy" } } })).error).toBe("busy");
  });

  test("`results` wins and takes no turn, and a value that is set changes only itself", async () => {
    const replies = { "GET /a": [{ body: { list: [1, 2] } }] };
    const tree = [get("/a"), get("/a")];
    expect(await modelOf(tree, replies, { results: { 0: body(9) } }, { "results.1.body.list.1": "5" })).toEqual([
      { n: 9 },
      { list: [1, 5] },
    ]);
  });

  test.each([
    [get("/a"), {}, [/^no reply fits GET https:\/\/api.example.com\/a\. Add "GET \/a"/]],
    [get("/a"), { "POST /a": {} }, [/^no reply fits/, /^nothing asked for `POST \/a`$/]],
    [[get("/a"), get("/a")], { "GET /a": [{}] }, [/`GET \/a` has run out/]],
    [get("/a"), { "GET /a": [{}, {}] }, [/has 2 replies, and was asked 1 time/]],
    [get("/a"), { "GET *": {}, "GET /a": {} }, [/`GET \*` comes before it/]],
    [get("/a/1/b"), { "GET /a/*": {} }, [/^no reply fits/, /stays within one segment.* must be `GET \/a\/\*\*`/]],
    [say("Hi"), { transfer: {} }, [/nothing asked for `transfer`/]],
    [FETCH, undefined, [/Add "GET \/slots"/]],
    [get("/a", storing("id")), undefined, [/^no reply fits/]],
    [get("/a"), undefined, []],
    [[RPC, TRANSFER], {}, []],
  ])("%j with %j", async (tree, replies, expected) => {
    expect(await failures(tree, { replies, expect: OK })).toEqual(matching(...expected));
  });

  test("a reply that `results` hides, or that the model is expected to get, is not passed over", async () => {
    expect(await failures(get("/a"), { replies: { "GET /a": {} }, results: { 0: {} }, expect: OK })).toEqual(
      matching(/`results` answers step 0 first/),
    );
    expect(await failures(RPC, { replies: {}, expect: { model: [{}] } })).toEqual(matching(/Add "rpc map.show"/));
  });

  test("a key that can answer nothing, and a reply that says two things, are errors", () => {
    const replies = { "/a": {}, "GET /a": [{ body: 1, text: "1" }], "GET /own": { staus: 1 } };
    expect(findings(filesOf(get("/a"), fileOf({ replies })))).toEqual([
      'invalid-value "/a"',
      'invalid-value "text"',
      'unknown-field "staus"',
    ]);
  });

  test("keys complete from the tool's own calls, without a credential", () => {
    const tree = [post("/orders/{{args.id}}/é?x=1"), get("/sk_live_0123456789abcdefgh/me"), RPC, FETCH, TRANSFER];
    const { inProject, cursor } = open(filesOf(tree, '{ "scenarios": [{ "replies": { "▮" } }] }'));
    expect(complete(inProject, cursor).map(({ label }) => label)).toEqual([
      "POST /orders/*/é",
      "GET /*/me",
      "rpc map.show",
      "GET /slots",
      "transfer",
    ]);
  });
});

describe("expect", () => {
  const TREE = [
    post("/a", { headers: { "X-A": "1" }, body: { n: 1, list: [1, { a: 2 }, 3] } }, { silent: true }),
    set("userdata", "cart", { n: 1, m: 2 }),
    say("Booked as A7."),
    { kind: "end_call" },
  ];
  const has = (part) => ({ $contains: part });

  test.each([
    [{ requests: [{ method: "POST" }] }, true],
    [{ requests: [] }, false],
    [{ requests: [{}, {}] }, false],
    [{ requests: [{ headers: {} }] }, false],
    [{ requests: [{ headers: { "X-A": "1", "X-B": "$absent" } }] }, true],
    [{ requests: [{ headers: { "x-a": "1" } }] }, true],
    [{ requests: [{ headers: has({ "x-a": "$absent" }) }] }, false],
    [{ requests: [{ headers: { "X-A": "1", "x-a": "$absent" } }] }, false],
    [{ steps: { 0: { request: { headers: { "x-a": "$absent" } } } } }, false],
    [{ requests: [{ body: has({ N: 1 }) }] }, false],
    [{ requests: [{ body: { n: 1 } }] }, false],
    [{ requests: [{ body: has({ n: 1, key: "$absent" }) }] }, true],
    [{ requests: [{ body: has({ n: "1" }) }] }, false],
    [{ requests: [{ body: has({ list: [1] }) }] }, false],
    [{ requests: [{ body: has({ list: has([1, 3]) }) }] }, true],
    [{ requests: [{ body: has({ list: has([3, 1]) }) }] }, false],
    [{ requests: [{ body: has({ list: has([{}]) }) }] }, false],
    [{ requests: [{ body: has("n") }] }, false],
    [{ requests: [{ url: { $like: "https://*/a" } }] }, true],
    [{ requests: [{ url: { $like: "api*/a" } }] }, false],
    [{ requests: [{ url: { $like: "https://*.com" } }] }, false],
    [{ effects: [{ text: has("A7") }, { kind: "end_call" }] }, true],
    [{ effects: [{ text: has("A8") }, {}] }, false],
    [{ effects: has([{ kind: "end_call" }, { kind: "say" }]) }, false],
    [{ effects: has([{ kind: "end_call" }]) }, true],
    [{ effects: has([{ kind: "transfer" }]) }, false],
    [{ model: "nothing" }, true],
    [{ model: "done" }, false],
    [{ userdata: { cart: { n: 1 } } }, true],
    [{ userdata: { cart: "$absent" } }, false],
    [{ paths: has(["0", "3"]) }, true],
    [{ steps: { 1: { published: [{ key: "cart" }] } } }, false],
    [{ ok: true, steps: {} }, true],
  ])("%j holds: %s", async (expected, holds) => {
    expect(await failures(TREE, { expect: expected })).toEqual(holds ? [] : matching(/: expected .*, but got /));
  });

  test.each([
    undefined,
    {},
    { steps: {} },
    { steps: { 0: { request: {} } }, tooldata: {} },
    { requests: has([]) },
    { error: has("") },
    { model: { $like: "*" } },
    { userdata: has({}) },
  ])("%j asserts nothing", async (expected) => {
    expect(await failures(TREE, { expect: expected })).toEqual(matching(/tests nothing/));
  });

  test.each([{ effects: [] }, { userdata: { a: "$absent" } }, { steps: { 0: "$absent" } }, { model: "error" }])(
    "a run that never starts proves nothing about %j, unless its failure is expected",
    async (expected) => {
      expect(await failures(NEEDS_N, { expect: expected })).toEqual(matching(/^the run failed.*"ok": false/));
      expect(await failures(NEEDS_N, { expect: { ...expected, ok: false } })).toEqual([]);
    },
  );

  describe("code that crashes", () => {
    const CRASH = handler("return input.userdata.list.length;");
    const STORED = { userdata: { a: 1 } };
    const after = (step, more) => failures([set("userdata", "a", 1), step], { expect: { ...STORED, ...more } });

    test.each([{}, { requests: [] }, { paths: ["0", "1"] }, { steps: { 0: { status: "ok" } } }])(
      "fails a scenario that also expects %j, though all of that holds",
      async (more) => expect(await after(CRASH, more)).toEqual(matching(/^the run failed: .*length.*"ok": false/)),
    );

    test.each([
      { ok: false },
      { error: has("length") },
      { model: "error" },
      { steps: { 1: { status: "failed" } } },
      { steps: { 1: { error: has("length") } } },
    ])("passes one that expects %j", async (more) => expect(await after(CRASH, more)).toEqual([]));

    test("is not a failure that the author has planned for", async () => {
      expect(await after({ ...CRASH, on_error: "continue" })).toEqual([]);
      expect(await after(handler('throw new Error("no");'))).toEqual([]);
    });
  });

  test.each([
    [`{ "givn": {}, "scenarios": [{ "name": "s", "expect": { "ok": true } }] }`, /no field `givn`/],
    [`{ "scenarios": [{}], "scenarios": [{ "name": "s", "expect": { "ok": true } }] }`, /already has `"scenarios"`/],
    [`{ "scenarios": [{ "name": "s", "expect": { "ok": false }, "expect": { "ok": true } }] }`, /already has/],
  ])("a part of the file that would be passed over fails the scenario: %s", async (file, message) => {
    expect(await failuresIn(say("Hi"), file)).toEqual(matching(message));
  });

  test("a failure that is expected is not named as the cause of another difference", async () => {
    const scenario = { replies: { "GET /a": { status: 503 } }, expect: { ok: false, requests: [{ method: "PUT" }] } };
    expect(await failures(get("/a"), scenario)).toEqual(matching(/^requests.0.method/));
  });

  test("one of tooldef's own limits does not pass for an expected failure", async () => {
    const deep = handler("const down = (n) => down(n + 1) + 1; return down(0);");
    expect(await failures(deep, { expect: { ok: false } })).toEqual(matching(/limit of tooldef's own/));
  });

  test("the cause comes first, and a mismatch is as small as it can be", async () => {
    const scenario = { replies: { "GET /a": { status: 503 } }, expect: { requests: [{ method: "PUT" }] } };
    expect(await failures(get("/a"), scenario)).toEqual([
      "the run failed: the reply has the status 503",
      'requests.0.method: expected "PUT", but got "GET"',
    ]);
  });

  test("long ids are compared digit by digit", async () => {
    const file = (id) => `{ "scenarios": [{ "name": "s", "expect": { "requests": [{ "body": [${id}] }] } }] }`;
    const tree = JSON.stringify(post("/a", { body: [7] })).replace("7", "12345678901234567891");
    expect(await failuresIn(tree, file("12345678901234567891"))).toEqual([]);
    expect(await failuresIn(tree, file("12345678901234567892"))).toHaveLength(1);
  });

  test("each platform has its own parts", () => {
    expect(findings(filesOf(shukai(), fileOf({ expect: { model: "done", userdata: {} } })))).toEqual([
      'unknown-field "model"',
    ]);
  });
});

describe("the shared given", () => {
  const TREE = tool({ a: {}, to: {} }, post("/a", { body: ["{{args.a}}", "{{args.to}}"] }));
  const given = { args: { a: 1, to: { city: "Oslo", zip: "1" } } };

  test.each([
    [undefined, [1, given.args.to]],
    [{ args: { to: { zip: "2" } } }, [1, { city: "Oslo", zip: "2" }]],
    [{ args: { a: "$absent", to: null } }, [null, null]],
  ])("lies under %j", async (own, body) => {
    expect(await failuresIn(TREE, { given, ...fileOf({ given: own, expect: { requests: [{ body }] } }) })).toEqual([]);
  });

  test("`$absent` is no value, even with nothing under it", async () => {
    const scenario = {
      given: { args: { a: "$absent", to: { zip: "$absent" } } },
      expect: { requests: [{ body: [null, {}] }] },
    };
    expect(await failuresIn(TREE, fileOf(scenario))).toEqual([]);
  });

  test("a mistake in it fails every scenario", async () => {
    const file = { ...fileOf({ expect: OK }, { expect: OK }), given: { now: "today" } };
    expect(await failuresIn(TREE, file)).toEqual(matching(/`now` must be/, /`now` must be/));
  });
});

describe("positions", () => {
  const TREE = [say("One moment"), get("/a"), branch("{{vars.v}}", "eq", 1, { then: [say("Yes")] })];

  test("one that no longer fits says what stands there, and offers no other", () => {
    const files = filesOf(TREE, fileOf({ results: { 0: {} }, expect: { steps: { 3: {} }, paths: ["2.else.0"] } }));
    expect(messages(files)).toEqual(
      matching(
        /^Step 0 is now `say` \(One moment\), which gets no result\. In `replies`/,
        /no step `3`\. Its last step is now 2, `if`/,
        /no step `2.else.0`\. Step 2 is now `if`/,
      ),
    );
    expect(messages(files).join()).not.toContain("Did you mean");
    expect(fixed(files)).toBe(open(files).text);
  });

  test("a step that lacks what is expected of it is named", async () => {
    const steps = { 0: { request: { method: "GET" } }, "2.then.0": { status: "ok" } };
    expect(await failures(TREE, { expect: { steps } })).toEqual(
      matching(/step 0 is `say` \(One moment\)$/, /is `say` \(Yes\), and did not run$/),
    );
  });
});

test("coverage counts the runs of each operation, by tool", async () => {
  const tools = [
    named("a", branch("{{vars.v}}", "eq", "1", { then: [say("A")], else: [say("B")] })),
    named("b", say("C")),
  ];
  const { coverage } = await report(tools, fileOf({ tool: "a", expect: OK }, { tool: "a", expect: OK }));
  expect(
    coverage.map(({ tool, scenarios, operations }) => [tool, scenarios, operations.map(({ runs }) => runs)]),
  ).toEqual([
    ["a", 2, [2, 0, 2]],
    ["b", 0, [0]],
  ]);
  const { start, end } = coverage[0].operations[0].span;
  expect(JSON.stringify(tools).slice(start, end)).toMatch(/^\{"kind":"if".*"right":"1"\}$/);
});

test("a tool with errors fails its scenarios", async () => {
  expect(await failures(say("{{nope}}"), { expect: OK })).toEqual(matching(/a\.tool\.json has 1 error/));
});

test("a scenario keeps its id when others come and go, and namesakes have their own", () => {
  const idsOf = (...names) =>
    scenariosIn(open(filesOf(say("Hi"), { scenarios: names.map((name) => ({ name })) })).inProject.document).map(
      ({ id }) => id,
    );
  expect(idsOf("new", "b").at(-1)).toBe(idsOf("a", "other", "b").at(-1));
  expect(new Set(idsOf("a", "a")).size).toBe(2);
});

test.each(["book", "find-orders"])("the first release's scenarios of %s pass", async (name) => {
  const [tree, file] = ["tool", "scenarios"].map((kind) =>
    readFileSync(`test/fixtures/first-release/${name}.${kind}.json`, "utf8"),
  );
  const { results } = await report(tree, file);
  expect(results.map(({ failures }) => failures)).toEqual(JSON.parse(file).scenarios.map(() => []));
  expect(findings(filesOf(tree, file))).toEqual([]);
});

test("settings that name a removed code still open", () => {
  expect(findings({ "tooldef.json": { rules: { "positional-result": "off" } } })).toEqual([]);
});
