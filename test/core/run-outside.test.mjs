// What the world outside a tool sees of a run: its requests, its effects, and what the model is told.
import { describe, expect, test } from "vitest";
import { firstStep, replying, run, runOf, runText } from "../support/run.mjs";
import { API, branch, http, publishing, say, set, shukai } from "../support/tools.mjs";

const operation = (kind, config, more) => ({ kind, config, ...more });
const withA = (content, a) => run(content, { given: { args: { a } } });

describe("a request", () => {
  test.each([
    ["https://u:p@ss@API.Example.com:8443/A?B#c", "https://api.example.com:8443/A?B"],
    ["https://a.example.com", "https://a.example.com"],
    ["https://a.example.com./a\t\r\nb?", "https://a.example.com./ab?"],
    ["https://a.example.com/a/./b/../../../c/..d/?e/../f", "https://a.example.com/c/..d/?e/../f"],
    [
      'https://a.example.com/ é"<>`{}|%?q= é"<>`{}|',
      "https://a.example.com/%20%C3%A9%22%3C%3E%60%7B%7D|%?q=%20%C3%A9%22%3C%3E`{}|",
    ],
    ["http://[::1]:80/", "http://[::1]:80/"],
  ])("to %j goes to %s", async (a, url) =>
    expect((await withA(http({ url: " {{args.a}} " }), a)).requests).toMatchObject([{ url }]),
  );

  test.each([
    ["https:///p", /no host/],
    ["https://user@/p", /no host/],
    ["https://.example.com", /valid host/],
    ["https://a..com", /valid host/],
    ["https://a b.com", /valid host/],
    ["https://é.com", /valid host/],
    ["https://a.com:x/", /`x` is not a valid port/],
    ["https://a.com:65536/", /valid port/],
    ["https://a.com/\x1b", /control character/],
    ["ftp://a.com", /must start with/],
  ])("to %j is not sent", async (a, error) =>
    expect(await withA(http({ url: "{{args.a}}" }), a)).toMatchObject({
      error: expect.stringMatching(error),
      requests: [],
    }),
  );

  test("secrets and stand-ins are not judged, and not changed", async () => {
    const urls = ["{{secrets.BASE}}/a/../b c", "https://{{vars.Host}}:{{vars.port}}/{{userdata.id}}"];
    expect((await run(urls.map((url) => http({ url })))).requests.map(({ url }) => url)).toEqual([
      "<secret:BASE>/b%20c",
      "https://<vars.Host>:<vars.port>/<userdata.id>",
    ]);
  });

  test("the author's white space around a URL goes, and a value's stays", async () => {
    expect((await withA(http({ url: ` ${API}/{{args.a}} ` }), "x ")).requests[0].url).toBe(`${API}/x%20`);
  });

  test("an empty array still replaces the URL's own query", async () => {
    expect((await withA(http({ url: `${API}/?own=1`, query: { a: "{{args.a}}" } }), [])).requests[0].url).toBe(
      `${API}/`,
    );
  });

  test.each([
    [{ A: "Bearer {{args.gone}}" }, false],
    [{ A: "\tx" }, false],
    [{ "A B": "x" }, false],
    [{ A: "", B: "a b" }, true],
    [{ "content-length": "9" }, false],
    [{ "Content-Length": "10" }, true],
  ])("with the headers %j is sent: %s", async (headers, ok) =>
    expect((await run(http({ headers, body: { a: "é" } }), {})).requests.length === 1).toBe(ok),
  );

  test("has its numbers as Python writes them", async () => {
    const text = `{"kind":"http","config":{"method":"POST","url":"${API}","body":[1.50,"{{args.a}}"]}}`;
    expect(await runText(text, '{"given":{"args":{"a":{"b":1e3}}}}')).toContain('"body":[1.5,{"b":1000.0}]');
  });
});

describe("a reply", () => {
  test.each([
    [{ status: 399, body: 1 }, [1]],
    [{ status: 400, body: 1 }, "error"],
    [{}, [{}]],
    [{ text: "" }, [{}]],
    [{ body: null }, [null]],
    [{ text: '{"a":1,"a":2}' }, [{ a: 2 }]],
    [{ text: "<html>" }, "error"],
    [{ text: "[1,]" }, "error"],
    [{ text: `"${"é".repeat(2 ** 19)}"` }, "error"],
  ])("to http, number %#", async (reply, model) =>
    expect((await run(http(), {}, replying(reply))).model).toEqual(model),
  );

  test.each([
    [{ text: "[1]" }, [1]],
    [{ body: "done" }, { result: "done" }],
    [{}, {}],
  ])("%j to the front end is %j", async (reply, result) => {
    expect(await run(operation("frontend_rpc", { method: "show" }), {}, replying(reply))).toMatchObject({
      effects: [{ kind: "frontend_rpc", method: "show", payload: {} }],
      model: [result],
    });
  });

  test("is published by a path that is trimmed, and whose empty parts are skipped", async () => {
    const publish_fields = [{ path: " a..0. ", key: "k", store: "tooldata" }];
    expect((await run(http({}, { publish_fields }), { results: { 0: { body: { a: [7] } } } })).tooldata).toEqual({
      k: 7,
    });
  });

  test("that nobody gave is an assumption, and the call is listed", async () => {
    expect(await runOf([http(), http()], { results: { 0: {} } })).toMatchObject({
      steps: [{}, { assumption: "step 1 succeeds" }],
      unanswered: [{ kind: "http", path: "1" }],
    });
  });
});

describe("effects", () => {
  test.each([
    [0, []],
    [false, []],
    [[], []],
    [undefined, []],
    [3, ["3"]],
    [true, ["True"]],
    ["0", ["0"]],
  ])("a lone %j says %j", async (a, texts) =>
    expect((await withA(say(" {{args.a}} "), a)).effects).toEqual(texts.map((text) => ({ kind: "say", text }))),
  );

  test.each([
    [123, "123"],
    ["1 w#D", "1 w#D"],
    ["+44", undefined],
    [" ", undefined],
    [0, undefined],
  ])("the digits %j press %j", async (a, digits) =>
    expect(await withA(operation("send_dtmf", { digits: "{{args.a}}" }), a)).toMatchObject({
      ok: digits !== undefined,
      effects: digits ? [{ digits }] : [],
    }),
  );

  test("they come in order, without what only the tool sees", async () => {
    const then = [operation("add_message", { text: " Noted " }), { kind: "end_call" }];
    expect((await run([set("tooldata", "k"), http(), branch(1, "eq", 1, { then })], {})).effects).toEqual([
      { kind: "add_message", text: "Noted" },
      { kind: "end_call" },
    ]);
  });

  test.each([
    ["continue", "continue", "error"],
    ["end_call", "abort", "nothing"],
  ])("a transfer that fails under on_failure %s and on_error %s", async (on_failure, on_error, model) => {
    const transfer = operation("transfer", { destination: " +442079460123 ", on_failure }, { on_error });
    expect(await run([http(), transfer], {}, replying({}, { error: "busy" }))).toMatchObject({
      steps: [{}, { error: "busy" }],
      effects: [{ destination: "+442079460123" }],
      model,
    });
  });
});

test.each([
  [1, "gt", 1, "else"],
  [true, "gt", 0, "then"],
  [false, "lt", "0.5", "then"],
  [null, "gt", 0, undefined],
  ["", "in", null, "then"],
  [null, "in", null, "else"],
  [0, "in", 0, "else"],
  [false, "in", false, "else"],
])("%j %s %j takes %s", async (left, op, right, taken) =>
  expect((await firstStep(branch(left, op, right), {})).branch).toBe(taken),
);

test("a stand-in deep in a comparison makes its branch a guess", async () => {
  expect((await run(branch("a", "in", ["{{vars.v}}"]))).steps).toMatchObject([{ branch: "then", assumed: true }]);
});

test.each([
  [
    "the results that are neither silent nor in the background",
    [http(), http({}, { silent: true }), http({}, { background_execution: true })],
    [{ n: 0 }],
  ],
  ["nothing of a silent tool", { name: "a", silent: true, operations: [http()] }, "nothing"],
  ["nothing where no operation has a result", [say("Hi")], "nothing"],
  ["nothing once the call has ended", [http(), { kind: "end_call" }], "nothing"],
  ["the results after a branch", [http(), branch(1, "eq", 1)], [{ n: 0 }]],
  ["that it is done, where only another branch has a result", [branch(1, "eq", 2, { then: [http()] })], "done"],
  ["no sign of a failure that the run went on from", [publishing("no", "tooldata", { on_error: "continue" })], "done"],
  ["an error, though the tool is silent", [publishing("no", "tooldata", { silent: true })], "error"],
])("the model is told %s", async (_, content, model) => {
  const replies = replying(...[0, 1, 2].map((n) => ({ body: new Map([["n", n]]) })));
  expect((await run(content, {}, replies)).model).toEqual(model);
});

describe("Shukai", () => {
  test("only the matched route's parameters exist, and the model has no part", async () => {
    const content = shukai({ body: "{{screen.a}} {{screen.b}}", routes: ["/a/{a}", "/b/{b}"] });
    const result = await run(content, { given: { screen: { route: "/a/{a}", a: 1, b: 2 } } });
    expect(result).toMatchObject({ requests: [{ body: "1 {{screen.b}}" }], effects: [] });
    expect(result).not.toHaveProperty("model");
  });

  test("a lead loses its control characters, and a screen keeps them", async () => {
    const text = "a\0\t\r\n\x1f\x7f b";
    const sent = async (body, given) => (await firstStep(shukai({ body }), given)).request.body;
    expect(await sent("{{handoff.comment}}", { handoff: { comment: text } })).toBe("a b");
    expect(await sent("{{screen.a}}", { screen: { a: text } })).toBe(text);
  });

  test("a status of 400 fails it", async () => {
    expect((await run(shukai(), { results: { 0: { status: 400 } } })).ok).toBe(false);
  });
});

test.each([
  ["?a=1&", "?a=1&q=2"],
  ["?", "?q=2"],
  ["#top", "?q=2#top"],
])("a query joins a Shukai URL that ends in %s", async (end, sent) =>
  expect((await firstStep(shukai({ url: API + end, query: { q: "2" } }), {})).request.url).toBe(API + sent),
);

test("the person hears speech, replies and a handoff's message, and no added message", async () => {
  const { heard, effects } = await runOf(
    [
      say("Hi"),
      operation("generate_reply", { instructions: "Greet" }),
      operation("add_message", { text: "{{args.gone}}" }),
      operation("handoff", { agent_name: "B", message: "Bye" }),
    ],
    {},
  );
  expect(heard.map(([label, pieces]) => `${label} ${pieces[0].text}`)).toEqual([
    "said Hi",
    "a reply to Greet",
    "said Bye",
  ]);
  expect(effects).toHaveLength(4);
});

test("an operation in the background publishes nothing", async () => {
  const content = publishing("a", "userdata", { background_execution: true });
  expect((await run(content, { results: { 0: { body: { a: 1 } } } })).userdata).toEqual({});
});

test("a run says whether a token read the clock", async () => {
  const now = "2027-01-05T00:00:00Z";
  const clockOf = async (text) => (await runOf(say(text), { given: { now } })).clock;
  expect([await clockOf("{{system_vars.date}}"), await clockOf("{{system_vars.channel}}")]).toEqual([now, undefined]);
});

test("a run that is cancelled takes no further step", async () => {
  const controller = new AbortController();
  const asked = [];
  function reply({ path }) {
    asked.push(path);
    controller.abort("edited");
  }
  await expect(run([http(), http()], {}, { world: { reply, signal: controller.signal } })).rejects.toBe("edited");
  expect(asked).toEqual(["0"]);
});
