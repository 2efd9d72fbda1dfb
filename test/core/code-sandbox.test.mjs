// Code, held to what the platform's sandbox has and does.
import { describe, expect, test } from "vitest";
import { findings, fixes, messages } from "../support/core.mjs";
import { handler } from "../support/tools.mjs";

const FETCH = "fetch('https://a.example.com')";

describe("a name", () => {
  test.each([
    ["return btoa('a');", "btoa"],
    ["return { totl };", "totl"],
    ["return require('fs');", "require"],
    ["count += 1;", "count"],
    ["{ const a = 1; } return a;", "a"],
    ["declare const process: any; return process.env;", "process"],
    ["class A { #b = new URL('a'); }", "URL"],
    ["enum A { b = Buffer.length }", "Buffer"],
    ["return globalThis.btoa('a');", "btoa"],
    ["return globalThis.crypto.randomUUID();", "crypto"],
    ["console.debug(1);", "debug"],
    ["const { table } = console;", "table"],
    [`return (await ${FETCH}).statusText;`, "statusText"],
    [`const { body } = await ${FETCH};`, "body"],
    [`const pending = ${FETCH}; const { headers } = await pending; return headers.get('a');`, "get"],
    [`return ${FETCH}.then((reply) => reply.blob());`, "blob"],
  ])("in %j is not there", (body, name) => expect(findings(handler(body))).toEqual([`unavailable-global ${name}`]));

  test.each([
    "return [Math.max(1), new Intl.NumberFormat(), globalThis, undefined, arguments, WebAssembly];",
    "return typeof crypto === 'undefined' ? 1 : crypto.randomUUID();",
    "return globalThis.btoa ? btoa('a') : 1;",
    "return globalThis.btoa?.('a') ?? globalThis.crypto?.randomUUID();",
    "const encode = globalThis.btoa ?? String; return encode('a');",
    "const btoa = (a) => a; return btoa(1);",
    "return later(); function later() { return hoisted; } var hoisted;",
    "total = 1; for (each of []) total += each; return total;",
    "globalThis.memo = 1; return memo;",
    "if (input.vars.a) { function inner() {} } return inner();",
    "outer: for (const a of []) { continue outer; } return { URL: 1, btoa() {}, a: input.vars.Buffer };",
    "let a: URL | Promise<Response> = <Headers>(null as Request); type T = typeof process; interface I { a: Buffer }",
    "function f<T extends URL>(a: T, ...b: Headers[]): a is Request { return f<Response>(a satisfies URL); }",
    "enum Size { s, l = s + 1 } namespace N { export const a = Size.l; } return N.a;",
    "abstract class A<T> extends Array<URL> { #p = 1; static s; abstract m(a: URL): void; [k: string]: any; constructor(private q: URL) { super(); this.#p = q; } get g() { return #p in this; } static { A.s = new.target; } }",
    "try { /a/.test(1n + `${input.vars.a}`); } catch ({ message = null }) { return message; }",
    "eval('var made'); return made;",
    "console.log(1); console.error(console.debug?.(1)); const mine = { debug() {} }; mine.debug();",
    `const reply = await ${FETCH}; return [reply.ok, reply.status, reply.headers.etag, (await reply.json()).body, reply.toString()];`,
    `const { headers } = await ${FETCH}; return headers.get ? headers.get('a') : headers.a;`,
    `let reply = await ${FETCH}; reply = await reply.json(); return reply.body;`,
    `const fetch = async () => ({}); return (await ${FETCH}).body;`,
    `return (await ${FETCH}.then((reply) => reply.json())).body;`,
  ])("in %j is", (body) => expect(findings(handler(body))).toEqual([]));

  test("comes with what to write instead", () => {
    expect(messages(handler("setTimeout(() => 1);"))[0]).toContain("There are no timers");
    expect(messages(handler(`(await ${FETCH}).headers.get('a');`))[0]).toMatch(/throws.*plain object/);
    expect(fixes(handler("const total = 1; return totl;"))["Change to `total`"]).toContain("return total;");
  });
});

describe("the present date", () => {
  test.each([
    ["new Date().getHours();", "getHours"],
    ["new Date(Date.now()).toDateString();", "toDateString"],
    ["const { now } = input.system_vars; const at = new Date(now); at.getDay();", "getDay"],
    ["new Date(input.system_vars.now ?? Date.now()).toLocaleTimeString('en-GB');", "toLocaleTimeString"],
    ["new Date().toLocaleString('en', { hour: 'numeric' });", "toLocaleString"],
    ["const at = new Date(); at.setDate(at.getDate() + 1); at.getMonth();", "getMonth"],
  ])("is in UTC in %j", (body, name) => expect(findings(handler(body))).toEqual([`utc-in-code ${name}`]));

  test.each([
    "new Date().getUTCHours() + new Date().getTime() + new Date().toISOString();",
    "new Date(input.args.day).getDay() + new Date(2027, 1).getDay();",
    "new Date(Date.now() + 5.5 * 3600e3).getHours();",
    "const at = new Date(); at.setHours(at.getHours() + 2); at.getDay();",
    "new Date().toLocaleString('en', { timeZone: 'Asia/Tokyo' });",
    "const options = { timeZone: input.vars.zone }; new Date().toLocaleString('en', options);",
    "new Date().toLocaleString('en', { ...input.args.options });",
    "new Date(new Date().toLocaleString('en-US', { timeZone: 'Asia/Tokyo' })).getHours();",
    "class Date {} new Date().getHours();",
  ])("is not doubted in %j", (body) => expect(findings(handler(body))).toEqual([]));
});
