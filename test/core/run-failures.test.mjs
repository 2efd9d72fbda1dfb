import { setTimeout as wait } from "node:timers/promises";
import { expect, test } from "vitest";
import { replying, runOf } from "../support/run.mjs";

const URL = "https://a.example.com/a";
const code = (body, config) => ({
  kind: "code",
  config: { source_ts: `export default async (input) => {\n${body}\n}`, ...config },
});
const http = (config, more) => ({ kind: "http", config: { method: "GET", url: URL, ...config }, ...more });
const failureOf = async (tool, options, given = {}) => (await runOf(tool, { given }, options)).failure;

test.each([
  ["return input.args.a.b;", "crash"],
  ["return missing;", "crash"],
  ["return JSON.parse('{');", "crash"],
  ["return new Date('x').toISOString();", "crash"],
  ["return new Date().toLocaleString('en', { timeZone: 'Nowhere' });", "crash"],
  ["try { null.a; } catch (error) { throw error; }", "crash"],
  ["return { f() {} };", "crash"],
  ["throw new Error('no');", "throw"],
  ["throw 'no';", "throw"],
  ["throw new TypeError('no');", "throw"],
  ["throw RangeError('no');", "throw"],
  ["class Mine extends TypeError {} throw new Mine('no');", "throw"],
  ["const f = () => 1 + f(); f();", "limit"],
  ["try { await fetch('x'.repeat(2 ** 24)); } catch {}", "limit"],
  ["await fetch('/relative');", "value"],
  [`await fetch('${URL}');`, "request"],
])("the code `%s` fails as %s", async (body, kind) => {
  expect((await failureOf(code(body), replying({ error: "down" }))).kind).toBe(kind);
});

test("the language's errors still are instances of their classes", async () => {
  const body = "try { null.a; } catch (e) { return [e instanceof TypeError, e.constructor === TypeError, e.name]; }";
  expect((await runOf(code(body), {})).steps[0].result).toEqual([true, true, "TypeError"]);
});

test("a failure names its step and the text at fault", async () => {
  const placeOf = async (operation, reply) => {
    const { kind, place } = await failureOf([{ kind: "say", config: { text: "Hi" } }, operation], replying(reply));
    return [kind, place.step, place.node.value];
  };
  const publishing = http({}, { publish_fields: [{ path: "a.b", store: "tooldata" }] });
  expect(await placeOf(publishing, {})).toEqual(["publish-path", "1", "a.b"]);
  expect(await placeOf(http(), { status: 500 })).toEqual(["request", "1", URL]);
  expect(await placeOf(http({ headers: { A: "é" } }), {})).toEqual(["value", "1", "é"]);
});

test("refused arguments have no step", async () => {
  const tool = { name: "a", json_schema: { required: ["a"] }, operations: [http()] };
  expect(await failureOf(tool)).toMatchObject({ kind: "arguments", place: {} });
});

test("a run waits for the world, and the wait is no part of the code's timeout", async () => {
  const reply = async ({ kind }) => {
    if (kind === "code") return undefined;
    await wait(kind === "fetch" ? 1200 : 1);
    return { status: 200, headers: new Map(), text: "[7]" };
  };
  const tool = [http(), code(`return (await fetch('${URL}')).json();`, { timeout: 1 })];
  expect((await runOf(tool, {}, { world: { reply } })).model).toEqual([[7], [7]]);
});
