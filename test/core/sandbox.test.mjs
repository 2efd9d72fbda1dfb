// Code, run in the built sandbox.
import { describe, expect, test } from "vitest";
import { CONSOLE_MEMBERS, GLOBALS, REPLY_MEMBERS } from "../../shared/src/dialects/talqing/code/globals.ts";
import { firstStep, replying, run, runOf } from "../support/run.mjs";
import { API, code, handler, http, publishing, say, tool } from "../support/tools.mjs";

const NOW = "2027-03-12T23:30:00Z";
const stepOf = (source, given = { now: NOW }) => firstStep(code(source), given);
const valueOfCode = async (expression, given) => {
  const { result, error } = await stepOf(`export default async (input) => ({ value: ${expression} });`, given);
  return error ?? result.value;
};
const within = (timeout, source, more) => ({ kind: "code", config: { source_ts: source, timeout }, ...more });

describe("the source", () => {
  test.each([
    "export default () => 1",
    "export const handler = async (): Promise<number> => 1",
    "const f = () => 1; export { f as handler }",
    "function handler() { return 1 }",
    "var handler = () => 1",
    "exports.handler = () => 1",
    "module.exports = { handler: () => 1 }",
    'import unused from "a"; import type { T } from "b"; enum E { One = 1 }; export default () => E.One',
    "export default () => { undeclared = 1; return undeclared }",
    "export default () => { with ({ a: [0] as number[] }) with (a) return a.with(0, length)[0] }",
    "namespace T { export type A = 1; namespace U { interface B {} } } export default (): T.A => 1",
    "declare namespace D { namespace E { const a: 1 } } export default () => 1",
  ])("%s has a handler", async (source) => expect((await stepOf(source)).result).toEqual({ result: 1 }));

  test.each([
    ["const handler = () => 1", /no handler/],
    ["export default 1", /no handler/],
    ['import a from "a"; export default () => a', /require is not defined/],
    ['export default () => import("fs")', /require is not defined/],
    ["export default () => {", /does not parse/],
    ['// Be careful.\n"use strict"; export default () => { undeclared = 1 }', /undeclared is not defined/],
    ["await 1; export default () => 1", /./],
  ])("%s fails", async (source, error) => expect((await stepOf(source)).error).toMatch(error));

  test("a namespace with values is named as what the sandbox lacks, and is no failure", async () => {
    const { steps } = await runOf(code("namespace N { export const a = 1 } export default () => N.a"));
    expect(steps[0].failure).toBeUndefined();
    expect(steps[0]).toMatchObject({ assumption: expect.stringContaining("`namespace`") });
  });

  test("a throw has its message, and its place in the file", async () => {
    const source = "type A = 1;\nexport default (input) => {\n  return input.args.a.b;\n}";
    const text = JSON.stringify([say("Hi"), code(source)], null, 2);
    const { error, line, column, codeLine } = (await run(text, {})).steps[1];
    expect([error, codeLine]).toEqual(["Cannot read properties of undefined (reading 'b')", 3]);
    expect(text.split("\n")[line - 1].slice(column - 1)).toMatch(/^return input/);
    expect((await stepOf('export default () => { throw "plain" }')).error).toBe("plain");
  });

  test.each([
    ["const a = String(1)\nconst { b } = input.no", 3],
    ["String(1)\nif (input.no.b) return", 3],
    ["switch (String(1)) {\ndefault:\nreturn nope\n}", 4],
    ["return {\na: String(1),\nb: input.no.b,\nc: 1 }", 4],
    ["let a = 1\nif (a) a = 2\nelse\ninput.no.b\ninput.args.n = 1\nreturn [1].map((n) =>\nn.no.b)", 8],
  ])("%j throws on line %i", async (body, line) => expect((await firstStep(handler(body), {})).codeLine).toBe(line));
});

describe("the world of the code", () => {
  test("has the globals of the table, and no others", async () => {
    expect(new Set(await valueOfCode("Object.getOwnPropertyNames(globalThis)"))).toEqual(GLOBALS);
    expect(await valueOfCode("Object.keys(console)")).toEqual(CONSOLE_MEMBERS);
    expect(await valueOfCode("[typeof Promise.try, typeof RegExp.escape, typeof Object.groupBy]")).toEqual([
      "undefined",
      "undefined",
      "function",
    ]);
  });

  test("is fresh each time, and no object in it is the host's", async () => {
    await stepOf("export default () => { globalThis.kept = Object.prototype.kept = 1 }");
    const made =
      '[fetch.bind, console.log, Intl.NumberFormat, input.constructor].map((f) => f.constructor("return typeof process")())';
    expect(await valueOfCode(`[typeof kept, ...${made}]`)).toEqual(Array(5).fill("undefined"));
  });

  test.each([
    ["new Date().getDate()", 12],
    ["new Date(2027, 0, 1).toISOString()", "2027-01-01T00:00:00.000Z"],
    ["String(new Date())", "Fri Mar 12 2027 23:30:00 GMT+0000 (Coordinated Universal Time)"],
    ["new Date().toLocaleDateString()", "3/12/2027"],
    ['new Date().toLocaleDateString("de-DE", { timeZone: "Asia/Tokyo", dateStyle: "long" })', "13. März 2027"],
    ['Intl.DateTimeFormat("xx", { timeZone: undefined }).format()', "3/12/2027"],
    ["new Intl.DateTimeFormat().resolvedOptions().timeZone", "UTC"],
    ['[1, NaN].map(new Intl.NumberFormat("en-GB", { style: "currency", currency: "GBP" }).format)', ["£1.00", "£NaN"]],
    ['[(12345n).toLocaleString(), [1000, 2].toLocaleString("de")]', ["12,345", "1.000,2"]],
    ['["z", "ä", "a10", "a9"].sort((a, b) => a.localeCompare(b, "sv", { numeric: true }))', ["a9", "a10", "z", "ä"]],
    ['"i".toLocaleUpperCase(new Intl.Locale("tr"))', "İ"],
    ['new Intl.ListFormat().format(new Set(["a", "b"]))', "a and b"],
    ['[...new Intl.Segmenter().segment("e\\u0301a")].length', 2],
    ['new Intl.Locale("ja").maximize().region', "JP"],
    ["new Date(NaN).toLocaleString()", "Invalid Date"],
    ['new Date().toLocaleString("en", { timeZone: "Mars" })', "Invalid time zone specified: Mars"],
    ["(() => { const end = Date.now() + 50; while (Date.now() < end); return 1 })()", 1],
  ])("%s is %j", async (expression, value) => expect(await valueOfCode(expression)).toEqual(value));

  test("random numbers differ within a run, and not between runs", async () => {
    const draw = (now) => valueOfCode("Array.from({ length: 50 }, Math.random)", { now });
    const numbers = await draw(NOW);
    expect(new Set(numbers.filter((number) => number >= 0 && number < 1)).size).toBe(50);
    expect(await draw("2028-01-01T00:00:00Z")).toEqual(numbers);
  });

  test("the input is a copy of the values, with only the secrets that the tool spells out", async () => {
    const given = { now: NOW, timezone: "Asia/Tokyo", userdata: { a: 1 }, system_vars: { direction: "" } };
    const { steps, userdata } = await run(
      [handler("input.userdata.a++; return input; // secrets.ONE"), http({ headers: { A: "{{secrets.TWO}}" } })],
      { given },
    );
    expect(steps[0].result).toEqual({
      args: {},
      tooldata: {},
      userdata: { a: 2 },
      vars: {},
      system_vars: { now: "2027-03-13T08:30:00+09:00", date: "Saturday, 13 March 2027", time: "8:30 AM" },
      secrets: { ONE: "<secret:ONE>", TWO: "<secret:TWO>" },
    });
    expect(userdata).toEqual({ a: 1 });
  });

  test.each([
    ["1", undefined],
    ["Date.now()", NOW],
    ["input.system_vars.time", NOW],
    ["new Date(0).getHours() + Math.random()", undefined],
  ])("%s reads the clock: %s", async (expression, clock) =>
    expect((await runOf(handler(`return ${expression}`), { given: { now: NOW } })).clock).toBe(clock),
  );

  test("the console keeps 100 lines of 2,000 characters, even of code that fails", async () => {
    const { logs } = await firstStep(
      handler('console.warn("a", [1], undefined); for (let i = 0; i < 200; i++) console.log("x".repeat(3000)); null.a'),
      {},
    );
    expect([logs.length, logs[0], logs[99].length]).toEqual([100, "a [1] undefined", 2000]);
  });
});

describe("the result", () => {
  test.each([
    ["undefined", { result: null }],
    ["new Date(0)", { result: "1970-01-01T00:00:00.000Z" }],
    ["[NaN, new Map([[1, 2]]), { gone: undefined }]", [null, {}, {}]],
  ])("%s is %j", async (expression, result) =>
    expect((await stepOf(`export default () => ${expression}`)).result).toEqual(result),
  );

  test.each([
    ["() => 1", /function/],
    ["[Promise.resolve(1)]", /promise/],
    ["1n", /bigint/],
    ["(input.self = input)", /circular/],
    ['JSON.parse("[".repeat(300) + "]".repeat(300))', /deeper than tooldef follows/],
    ["Array(250_000).fill(0)", /over 250000 values/],
    ['"x".repeat(2 ** 24)', /16 MiB/],
  ])("%s in it fails", async (expression, error) => expect(await valueOfCode(expression)).toMatch(error));

  test("a path that it lacks fails, with no scenario too", async () => {
    const publish_fields = [{ path: "b", store: "tooldata" }];
    expect((await run(code("export default () => ({ a: 1 })", { publish_fields }))).error).toMatch(/path 'b'/);
  });
});

describe("fetch", () => {
  test("is sent, and answered by the world", async () => {
    const source = handler(`
      const init = { method: "post", headers: { Key: input.secrets.KEY }, body: { a: 1 } };
      const reply = await fetch("${API}/a b", init);
      const second = await fetch("${API}");
      return [Object.keys(reply), reply.ok, reply.status, reply.headers, await reply.json(), second.ok, await second.text()];`);
    const replies = replying({ status: 302, body: 7, headers: new Map([["X-A", "b"]]) }, { text: "<html>" });
    expect(await run(source, {}, replies)).toMatchObject({
      requests: [
        { method: "POST", url: `${API}/a%20b`, headers: { Key: "<secret:KEY>" }, body: { a: 1 } },
        { method: "GET", body: null },
      ],
      model: [[REPLY_MEMBERS, false, 302, { "content-type": "application/json", "x-a": "b" }, 7, true, "<html>"]],
    });
  });

  test.each([
    [API, "fetch failed: down"],
    ["/relative", "fetch failed: the URL must start with http:// or https://"],
  ])("of %s rejects", async (url, message) => {
    const source = handler(`return fetch("${url}").catch((error) => error.message)`);
    expect((await run(source, {}, replying({ error: "down" }))).model).toEqual([{ result: message }]);
  });

  test("with no reply is assumed, even where the code catches everything", async () => {
    const { steps, unanswered } = await runOf(handler(`for (;;) try { await fetch("${API}") } catch {}`), {});
    expect(steps[0].failure).toBeUndefined();
    expect([steps, unanswered]).toMatchObject([[{ assumed: true, result: undefined }], [{ kind: "fetch" }]]);
  });

  test("by code that has changed the prototypes fails its step, and nothing else", async () => {
    expect((await firstStep(handler(`Array.prototype.toJSON = () => null; await fetch("${API}")`), {})).status).toBe(
      "failed",
    );
  });

  test("keeps the tool's own secrets apart from text that only looks like one", async () => {
    const source = handler(`await fetch("${API}", { body: input.secrets.KEY + "<secret:OTHER>" })`);
    const [{ body }] = (await runOf(source, {})).requests;
    expect(body.pieces.flatMap(({ secret }) => secret ?? [])).toEqual(["KEY"]);
  });

  test("cannot go on for ever", async () => {
    const world = { reply: ({ kind }) => (kind === "fetch" ? { status: 200, headers: new Map() } : undefined) };
    const { error, requests } = await run(
      within(30, `export default async () => { for (;;) await fetch("${API}") }`),
      {},
      { world },
    );
    expect([error, requests.length]).toEqual([expect.stringMatching(/over 1000 requests/), 1000]);
  });
});

describe("with no scenario", () => {
  const withCode = (body) => tool({ a: {}, b: { default: 2 } }, publishing("id"), handler(body));
  test.each([
    "return input.args.a",
    "return { ...input.args }",
    'return "name" in input.userdata',
    "try { return input.tooldata.id } catch { return 1 }",
    "return input.system_vars.direction",
  ])("`%s` needs a stand-in, and is assumed", async (body) => {
    const [, step] = (await run(withCode(`console.log(1); ${body}`))).steps;
    expect(step).toMatchObject({ status: "ok", assumed: true });
    expect([step.result, step.logs]).toEqual([undefined, undefined]);
  });

  test("code that reads only known values runs, however it reaches them", async () => {
    const body =
      "const read = (from, key) => from.vars[key]; return read(input, 'v') + input.args.b + input.tooldata.no";
    expect((await run(withCode(body), undefined, { set: { "vars.v": "1" } })).steps[1].result).toEqual({
      result: "12undefined",
    });
  });
});

describe("a runaway", () => {
  test.each([
    ["for (;;);", 0.2, /timeout of 0.2 s/],
    ['/^(a+)+$/.test("a".repeat(60) + "!")', 0.2, /timeout/],
    ["await new Promise(() => {})", 30, /nothing settles/],
    ["const all = []; try { for (;;) all.push(new Uint8Array(2 ** 24)) } catch {}", 30, /128 MB/],
    ["const deep = () => deep() + 1; deep()", 30, /call stack/],
    ['JSON.parse("[".repeat(1e6))', 30, /call stack/],
  ])("`%s` fails its step alone", async (body, seconds, error) => {
    const runaway = within(seconds, `export default async () => { console.log("in"); ${body} }`, {
      on_error: "continue",
    });
    const { steps } = await run([runaway, handler("return new Uint8Array(100e6).length")], {});
    expect(steps).toMatchObject([{ error: expect.stringMatching(error), logs: ["in"] }, { result: { result: 100e6 } }]);
  });

  test("is cancelled, and the next run is not", async () => {
    const controller = new AbortController();
    const world = {
      signal: controller.signal,
      reply({ kind }) {
        if (kind !== "fetch") return undefined;
        setImmediate(() => controller.abort("edited"));
        return { status: 200, headers: new Map() };
      },
    };
    const looping = run(within(30, `export default async () => { await fetch("${API}"); for (;;); }`), {}, { world });
    await expect(looping).rejects.toBe("edited");
    expect(await valueOfCode("1")).toBe(1);
  });
});
