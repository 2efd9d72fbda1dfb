// Scenarios that are whole calls: how they are judged, updated, checked and completed.
import { describe, expect, test } from "vitest";
import { complete, definitions } from "#core";
import { BOOK, callFailures, callReport, callUpdated, GUEST, PROJECT, withCall } from "../support/calls.mjs";
import { findings, fixes, messages, nameOf, open } from "../support/core.mjs";
import { fileOf, get, matching, post, storing } from "../support/scenarios.mjs";
import { API, branch, handler, named, say } from "../support/tools.mjs";

const AT_FRONT = { expect: { agent: "Front" } };
const DOWN = { "POST /bookings": { status: 503 } };
const cancelling = (url) => ({ tool: "cancel", expect: { requests: [{ url: API + url }] } });
const front = (more) => ({ "front.agent.json": { ...PROJECT["front.agent.json"], ...more } });

describe("a call passes", () => {
  test.each([
    ["with no turns", [], { effects: [{ kind: "greeting", text: "Hello Ana, this is front." }] }],
    ["with what an earlier turn stored", [BOOK, cancelling("/bookings/A7")], undefined],
    [
      "without the userdata of the scenario that a turn is like",
      [{ ...BOOK, replies: DOWN, expect: { ok: false } }],
      { userdata: { ref: "$absent" } },
    ],
    [
      "with a turn's own arguments over those",
      [{ ...BOOK, args: { guests: 5 } }],
      { requests: [{}, { body: { n: 5 } }] },
    ],
    ["with the hook that a person's turn runs", [{ user: "Hi", expect: { userdata: { last: "Hi" } } }], undefined],
    [
      "through a handoff",
      [{ tool: "handoff_to_billing" }, { tool: "refund" }],
      { agent: "Billing", prompt: "Help Ana." },
    ],
    [
      "through a task",
      [
        { tool: "verify", args: { what: "a code" } },
        { tool: "send_code" },
        { tool: "submit_result", args: { passed: true } },
        BOOK,
      ],
      { agent: "Front", userdata: { ref: "A7" } },
    ],
  ])("%s", async (_, call, expected) => {
    expect(await callFailures(withCall(call, { expect: expected }))).toEqual([]);
  });

  test("though a hook fails, as it does on Talqing", async () => {
    expect(await callFailures(withCall([], { replies: { "GET /guest": { status: 503 } }, ...AT_FRONT }))).toEqual([]);
  });

  test("with one list of replies for several turns", async () => {
    const replies = { ...GUEST, "POST /bookings": [{ body: { ref: "1" } }, { body: { ref: "2" } }] };
    expect(
      await callFailures(withCall([{ tool: "book" }, { tool: "book" }, cancelling("/bookings/2")], { replies })),
    ).toEqual([]);
  });

  test("with a turn that is like a scenario of the first format", async () => {
    const old = { "book.scenarios.json": { scenarios: [{ name: "books", results: { 0: { body: { ref: "B" } } } }] } };
    expect(await callFailures(withCall([BOOK, cancelling("/bookings/B")], {}, old))).toEqual([]);
  });

  test("with a turn that replaces one reply of such a scenario, and keeps the other", async () => {
    const files = {
      "book.tool.json": named("book", get("/a", storing("a", "userdata")), get("/b", storing("b", "userdata"))),
      "book.scenarios.json": {
        scenarios: [{ name: "books", results: { 0: { body: { a: 1 } }, 1: { body: { b: 1 } } } }],
      },
    };
    const call = [{ ...BOOK, replies: { "GET /b": { body: { b: 2 } } } }];
    expect(await callFailures(withCall(call, { expect: { userdata: { a: 1, b: 2 } } }, files))).toEqual([]);
  });
});

describe("a call fails", () => {
  test("on a prompt that reads what `on_enter` writes after it", async () => {
    const files = withCall([], { expect: { prompt: "Help Ana." } }, front({ prompt: "Help {{userdata.name}}." }));
    expect(await callFailures(files)).toEqual(matching(/`look_up` writes it, but only after that/, /^prompt/));
  });

  test("on a turn that has both `user` and `tool`", async () => {
    expect(await callFailures(withCall([{ ...BOOK, user: "Hi" }], AT_FRONT))).toEqual(
      matching(/no field `user`. It belongs in a turn of the person\.$/),
    );
  });

  test.each([
    [[{ tool: "book", replies: DOWN }, cancelling("/x")], [/^turn 1 \(book\): the turn failed: .*503.*"ok": false/]],
    [[{ tool: "book" }], [/^turn 1 \(book\): no reply fits POST .*Add "POST \/bookings"/]],
    [[{ tool: "bye" }, { user: "Hi", expect: { ok: false } }], [/^turn 2 \(the person\): the call has already ended/]],
    [
      [{ tool: "refund" }],
      [/no tool `refund`\. It belongs to `Billing`\. Hand off first, with `handoff_to_billing`\.$/],
    ],
    [[{ tool: "verify" }, { tool: "submit_result" }], [/^turn 2 \(submit_result\): .*needs `passed`/]],
    [
      [{ tool: "cancel", replies: { "GET /other": {} } }],
      [/reads `userdata.ref`/, /^turn 1 \(cancel\): nothing asked for `GET \/other`/],
    ],
    [
      [cancelling("/bookings/A7")],
      [
        /^turn 1 \(cancel\): `cancel` reads `userdata.ref`, which has no value. `book` writes it, and has not run yet/,
        /^turn 1 \(cancel\): requests.0.url: expected/,
      ],
    ],
  ])("on %j", async (call, expected) => {
    expect(await callFailures(withCall(call, AT_FRONT))).toEqual(matching(...expected));
  });

  test("if it asserts nothing", async () => {
    expect(await callFailures(withCall([BOOK, { tool: "cancel", expect: {} }]))).toEqual(matching(/tests nothing/));
  });

  test("on a hook that lacks its reply, or its file", async () => {
    expect(await callFailures(withCall([], { replies: undefined, ...AT_FRONT }))).toEqual(
      matching(/^in the `on_enter` hook of `Front`, no reply fits GET/),
    );
    const unknown = front({ on_exit: { tool_id: "0b6f1c3e-0000-4000-8000-000000000000" } });
    expect(await callFailures(withCall([], AT_FRONT, unknown))).toEqual(matching(/no file for the `on_exit` hook/));
  });

  test("on a tool that has an error", async () => {
    const broken = { "cancel.tool.json": named("cancel", say("{{nope}}")) };
    expect(await callFailures(withCall([{ tool: "cancel" }], AT_FRONT, broken))).toEqual(
      matching(/^turn 1 \(cancel\): cancel.tool.json has 1 error/),
    );
  });

  test("and leads with the hook that failed, or with the tool that did not write a value", async () => {
    const more = { replies: { "GET /guest": { status: 503 } }, expect: { userdata: { name: "Ana" } } };
    expect(await callFailures(withCall([], more))).toEqual(
      matching(
        /^the `on_enter` hook of `Front` failed: .*503/,
        /`look_up` writes it, but did not in this call/,
        /^userdata.name/,
      ),
    );
  });

  test("and points at the text in the tool", async () => {
    const { results } = await callReport(withCall([cancelling("/bookings/A7")]));
    const column = JSON.stringify(PROJECT["cancel.tool.json"]).indexOf("{{userdata.ref}}") + 1;
    expect(results[0].failures[0].inTool).toEqual({ path: "/project/cancel.tool.json", line: 1, column });
  });

  test("and points at the line that throws, in a file of code", async () => {
    const files = {
      "cancel.tool.json": named("cancel", { kind: "code", config: { source_ts: { $file: "./cancel.ts" } } }),
      "cancel.ts": "export default (input) => {\n  return input.userdata.ref.length;\n};",
    };
    const { results } = await callReport(withCall([{ tool: "cancel" }], AT_FRONT, files));
    expect(results[0].failures).toMatchObject([
      { message: expect.stringContaining("`book` writes it"), inTool: { path: "/project/cancel.ts", line: 2 } },
      { message: expect.stringContaining("length"), inTool: { path: "/project/cancel.ts", line: 2, column: 3 } },
    ]);
  });
});

test("a call covers the tools and hooks that it runs, in whichever file", async () => {
  const { coverage } = await callReport(withCall([BOOK, BOOK], AT_FRONT));
  const runs = Object.fromEntries(
    coverage.map(({ tool, scenarios, operations }) => [tool, [scenarios, ...operations.map(({ runs }) => runs)]]),
  );
  expect(runs).toEqual({ look_up: [1, 1], note: [0, 0], bye: [0, 0], send_code: [0, 0], book: [1, 2, 2] });
});

describe("an update of a call", () => {
  test("writes a first expect that then passes, with the replies and the failures of its turns", async () => {
    const call = [{ tool: "book", replies: DOWN }, BOOK, { tool: "cancel" }, { tool: "handoff_to_billing" }];
    const { scenario, updates, files } = await callUpdated(withCall(call));
    expect(Object.keys(scenario.expect)).toEqual(["agent", "requests", "effects", "userdata"]);
    expect(scenario.expect).toMatchObject({ agent: "Billing", userdata: { name: "Ana", ref: "A7" } });
    expect(scenario.call).toMatchObject([
      { expect: { ok: false } },
      BOOK,
      { replies: { "DELETE /bookings/*": {} } },
      {},
    ]);
    expect(updates[0].cause).toMatch(/^turn 1 \(book\): .*503/);
    expect(await callFailures(files)).toEqual([]);
  });

  test("warns when what it records lacks a value, as after a change of the tool that writes it", async () => {
    const moved = {
      "book.tool.json": named(
        "book",
        post("/bookings", {}, { publish_fields: [{ path: "ref", key: "booking", store: "userdata" }] }),
      ),
    };
    const { updates } = await callUpdated(withCall([BOOK, cancelling("/bookings/A7")], {}, moved));
    expect(updates[0].missing).toEqual(
      matching(/^turn 2 .*`userdata.ref`.*No tool writes it\. .* has `name` and `booking`\.$/),
    );
  });

  test("gives every turn of a long call its reply", async () => {
    const { scenario } = await callUpdated(withCall(Array(40).fill({ tool: "cancel" })));
    expect(scenario.call.filter(({ replies }) => replies)).toHaveLength(40);
  });

  test("mends a turn's expect, and names the turn", async () => {
    const { scenario, updates } = await callUpdated(withCall([BOOK, cancelling("/bookings/Z")]));
    expect([scenario.call[1].expect, scenario.expect]).toEqual([cancelling("/bookings/A7").expect, undefined]);
    expect(updates[0].changes.at(-1)).toMatchObject({ turn: { number: 2, tool: "cancel" }, path: "requests.0.url" });
  });

  test("stops the clock if a greeting reads it", async () => {
    const { scenario, files } = await callUpdated(withCall([], {}, front({ greeting: "It is {{system_vars.now}}." })));
    expect(scenario.given.now).toMatch(/Z$/);
    expect(await callFailures(files)).toEqual([]);
  });

  test.each([
    [[{ tool: "book", replies: DOWN }], AT_FRONT, undefined, /^turn 1 \(book\): the turn failed/],
    [[{ tool: "bye" }, { tool: "bye" }], {}, undefined, /already ended/],
    [[{ tool: "book", args: { guests: "x" } }], {}, undefined, /never started/],
    [
      [],
      {},
      front({ on_exit: { tool: named("leave", handler("return null.a;")) } }),
      /`on_exit` hook of `Front` crashed/,
    ],
    [
      [BOOK],
      {},
      { "book.tool.json": named("book", post("/tables", {}, storing("ref", "userdata"))) },
      /no reply fits POST/,
    ],
  ])("does not record %j with %j", async (call, more, files, reason) => {
    const { updates, scenario } = await callUpdated(withCall(call, more, files));
    expect([updates[0].refusal, scenario.call]).toEqual([expect.stringMatching(reason), call]);
  });
});

describe("as one types", () => {
  const offered = (call, more) => {
    const text = JSON.stringify(fileOf({ call, ...more })).replace('"▮":0', '"▮"');
    const { inProject, cursor } = open({ ...withCall([]), "front.scenarios.json": text });
    return complete(inProject, cursor).map(({ label }) => label);
  };
  const KEY = { "▮": 0 };

  test.each([
    [[{ tool: "▮" }], ["book", "cancel", "bye", "handoff_to_billing", "verify"]],
    [[{ tool: "handoff_to_billing" }, { tool: "▮" }], ["refund"]],
    [
      [{ tool: "verify" }, { tool: "▮" }],
      ["send_code", "submit_result", "finish_without_result"],
    ],
    [[{ tool: "book", like: "▮" }], ["books"]],
    [[{ tool: "book", args: KEY }], ["guests"]],
    [[{ tool: "verify", args: KEY }], ["what"]],
    [[{ tool: "cancel", replies: KEY }], ["DELETE /bookings/*", "GET /guest"]],
  ])("%j completes", (call, labels) => expect(offered(call)).toEqual(labels));

  test("the call's own replies and expect complete", () => {
    expect(offered([BOOK], { replies: KEY })).toEqual(["GET /guest", "POST /bookings"]);
    expect(offered([], { expect: KEY })).toEqual(["agent", "prompt", "userdata", "effects", "requests"]);
  });

  test.each([
    [[{ tool: "boook" }, { tool: "refund" }], ['invalid-value "boook"']],
    [[{ tool: "book", like: "book" }], ['invalid-value "book"']],
    [[{ tool: "book", args: { guest: 1 } }], ['unknown-field "guest"']],
    [[{ tool: "verify" }, BOOK], ['invalid-value "book"']],
    [[{ tool: "look_up" }], ['invalid-value "look_up"']],
    [
      [{}, { tool: 7 }],
      ["missing-field {", "invalid-value 7"],
    ],
    [[{ user: "Hi", args: {} }], ['unknown-field "args"']],
    [
      [{ ...BOOK, replies: { "/bookings": {} }, expect: { steps: { 5: {} } } }],
      ['invalid-value "/bookings"', 'unknown-field "5"'],
    ],
    [[{ user: "Hi" }, BOOK, { tool: "handoff_to_billing" }, { tool: "refund", args: { sum: 1 } }], []],
  ])("%j has its findings", (call, expected) => expect(findings(withCall(call))).toEqual(expected));

  test.each([
    [{ tool: "book", like: "bo▮oks" }, [["book.scenarios.json", '"books"']]],
    [{ tool: "cancel", like: "bo▮oks" }, []],
  ])("the definition of %j is the scenario of that tool", (turn, expected) => {
    const { inProject, project, cursor } = open(withCall([turn]));
    const shown = ({ path, start, end }) => [nameOf(path), project.text(path).slice(start, end)];
    expect(definitions(inProject, cursor).map(shown)).toEqual(expected);
  });

  test("a near name has a fix", () => {
    expect(fixes(withCall([{ tool: "boook" }]))["Change to `book`"]).toContain('"tool":"book"');
  });

  test("after a tool that may hand off, the tools of both agents are right", () => {
    const handoff = { kind: "handoff", config: { agent_name: "Billing" } };
    const files = {
      "cancel.tool.json": named("cancel", branch("{{userdata.ref}}", "exists", undefined, { then: [handoff] })),
    };
    expect(findings(withCall([{ tool: "cancel" }, { tool: "refund" }], {}, files))).toEqual([]);
    expect(findings(withCall([{ tool: "cancel" }, BOOK], {}, files))).toEqual([]);
  });

  test("only an agent's scenarios have a call, and its given has no arguments", () => {
    expect(findings({ "a.scenarios.json": fileOf({ call: [] }), "a.tool.json": get("/a") })).toEqual([
      'unknown-field "call"',
    ]);
    expect(messages(withCall([], { given: { args: {} } }))).toEqual(matching(/`given` of a call/));
  });
});
