// Inputs that lie just beside those that a check or a feature is for.
import { expect, test } from "vitest";
import { check, complete, createProject, definitions, lower, references } from "#core";
import { parseCode } from "../../shared/src/dialects/talqing/code/parse";
import { listOf } from "../../shared/src/text/words";
import { findings, fixed, fixes, messages, open } from "../support/core.mjs";
import { imported, refusalOf } from "../support/import.mjs";
import { run } from "../support/run.mjs";
import { API, branch, http, say, set, shukai, textOf, tool } from "../support/tools.mjs";

test("a call's direction is one of two words, and never empty text", () => {
  const against = (right) => findings(branch("{{system_vars.direction}}", "eq", right));
  expect(["incoming", "inbound", "outbound", ""].map(against)).toEqual([
    ['bad-comparison "incoming"'],
    [],
    [],
    ['bad-comparison ""'],
  ]);
});

test("a wrong choice is told the near one, or else all", () => {
  expect(messages(http({ method: "POTS" }))).toEqual([expect.stringContaining("Did you mean `POST`?")]);
  expect(messages(http({ method: "CONNECT" }))).toEqual([expect.stringContaining("Use `GET`, `POST`")]);
});

test("an empty glob matches nothing", () => {
  const project = createProject("/p");
  project.set(lower("/p/tooldef.json", textOf({ include: ["", "./"] })));
  expect(project.settings.includes("/p/a.json")).toBe(false);
});

test("a file that has just been begun is offered the first fields of a tool", () => {
  const { inProject, cursor } = open("{ ▮ }");
  const labels = complete(inProject, cursor).map(({ label }) => label);
  expect(labels).toEqual(expect.arrayContaining(["operations", "url"]));
  expect(labels).not.toContain("greeting");
});

test("only an index leads to a list's items, and not where the first are of their own kind", () => {
  const items = { type: "array", items: {} };
  const spoken = (list, key) => findings(tool({ list }, say(`{{args.list.${key}}}`))).join();
  expect(spoken({ items }, "0")).toMatch(/^stringified-value/);
  expect(spoken({ items }, "first")).not.toMatch(/stringified-value/);
  expect(spoken({ items, prefixItems: [{ type: "string" }] }, "0")).toBe("");
});

test("nothing is found from a place that is in no tool", () => {
  const { inProject, cursor } = open({
    "a.scenarios.json": { scenarios: [{ name: "s▮s" }] },
    "a.tool.json": say("Hi"),
  });
  expect([definitions(inProject, cursor), references(inProject, cursor)]).toEqual([[], []]);
});

test("a token that is closed is mended whether or not its key is there", () =>
  expect(fixed(tool({ a: {} }, say("{{args.b}")))).toContain("{{args.b}}"));

test("scenarios are not held to a tool that has a syntax error", () => {
  const scenarios = { scenarios: [{ name: "s", results: { 3: {} }, expect: { ok: true } }] };
  const beside = (text) => findings({ "a.scenarios.json": scenarios, "a.tool.json": text });
  expect(beside(textOf([http()]))).toHaveLength(1);
  expect(beside(textOf([http()]).slice(0, -1))).toEqual([]);
});

test("harmless text is safe in a query only where it is sure to be the value", () => {
  const [writer, reader] = [(store) => set(store, "q", "plain"), (store) => http({ url: `${API}?q={{${store}.q}}` })];
  expect(findings([writer("tooldata"), reader("tooldata")])).toEqual([]);
  const files = { "a.tool.json": [reader("userdata")], "b.tool.json": [writer("userdata")] };
  expect(findings(files)).toEqual([]);
  expect(findings({ ...files, "tooldef.json": { userdata: ["q"] } })).toEqual(["unencoded-in-url {{userdata.q}}"]);
});

test("single braces hold an argument only around a name", () =>
  expect(findings(shukai({ url: `${API}?filter={a b}&id={id}`, parameters: [] }))).toEqual(["undeclared-arg {id}"]));

test("in a cookie, a short password is a credential, and so are long words under a key's name", () => {
  const reported = (Cookie) => findings(http({ headers: { Cookie } })).length;
  const cookies = ["password=hunter2", "token=hunter2", "key=correcthorsebattery", "theme=correcthorsebattery"];
  expect(cookies.map(reported)).toEqual([1, 0, 1, 0]);
});

test("code is not parsed whole again for a change within one statement, or for none", () => {
  const source = (value) => `export default () => {\n  const a = [${value}, 0];\n  return a;\n};`;
  const program = parseCode(source(1));
  expect(parseCode(source(1))).toBe(program);
  expect(parseCode(source(2))).toBe(program);
});

test("a copied object keeps its known fields beside a stand-in", async () => {
  const copying = [
    set("tooldata", "a", { who: "{{userdata.who}}", size: "large" }),
    set("tooldata", "b", "{{tooldata.a}}"),
  ];
  expect((await run([...copying, say("{{tooldata.b.size}}")])).effects).toEqual([{ kind: "say", text: "large" }]);
});

test.each([
  [{}, ["tier"]],
  [null, ["tier"]],
  [{ plan: "gold" }, undefined],
  ["plan", undefined],
])("a list that is written as %j is replaced only if nothing is lost", (userdata, expected) => {
  const offered = Object.entries(fixes({ "a.tool.json": say("{{userdata.tier}}"), "tooldef.json": { userdata } }));
  const listing = offered.find(([title]) => title.startsWith("List"));
  expect(listing && JSON.parse(listing[1]).userdata).toEqual(expected);
});

test("a fix is not made by half where its other half has no place", () => {
  const input = http({ url: `${API}?q={{userdata.q}}`, query: ["a=b"] });
  const { inProject, text } = open({ "a.tool.json": input, "tooldef.json": { userdata: ["q"] } });
  expect(
    check(inProject)
      .find(({ rule }) => rule.code === "unencoded-in-url")
      .fixes(text),
  ).toEqual([]);
});

test.each([
  ['"Content-Length": "5", // no, this\n"A": "1"', ' // no, this\n"A": "1"'],
  ['"A": "1" /* a, b */, // this\n"Content-Length": "5"', '"A": "1" /* a, b */ // this\n'],
])("removing a header from %j keeps the comments", (before, after) => {
  const file = (headers) =>
    textOf(http({ method: "POST", body: "{{vars.a}}", headers: "§" })).replace('"§"', `{${headers}}`);
  expect(fixes({ "a.tool.jsonc": file(before) })["Remove the header"]).toBe(file(after));
});

test.each(["https:{{args.a}}", "http{{args.a}}"])("in %s the model chooses the host", (url) => {
  expect(findings(http({ url }))).toContain("untrusted-host {{args.a}}");
});

test("a comma after the last code of a comment is no code", () => {
  const text = `// tooldef-ignore foreign-template, : why\n${textOf(say("{{ first name }}"))}`;
  expect(findings({ "a.tool.jsonc": text }, { all: true })).toEqual([]);
});

test("a list is not cut short for a name that it has shown", () => {
  expect(listOf(["a", "b", "a"], "or", 2)).toBe("`a` or `b`");
});

test("the step that encodes a form keeps every digit of a number", () => {
  const headers = { "Content-Type": "application/x-www-form-urlencoded" };
  const text = textOf(http({ method: "POST", headers, body: { id: "§" } })).replace('"§"', "12345678901234567890");
  expect(Object.values(fixes(text))[0]).toContain("12345678901234567890");
});

test.each([`'${API}?name=caf%E9&q={q}'`, `${API} -d 'name=caf%E9&q={q}'`])("import changes no byte of %s", (words) => {
  expect(refusalOf(`curl ${words}`)).toContain("`name` is not UTF-8");
});

test("an imported name is in the singular, and a numbered one no longer than providers take", () => {
  expect(imported(`GET ${API}/warehouses/{id}`).tool.name).toBe("get_warehouse");
  const names = imported(`GET ${API}/${"a".repeat(70)}\n\nGET ${API}/${"a".repeat(71)}`).tools.map(({ name }) => name);
  expect([new Set(names).size, ...names.map(({ length }) => length)]).toEqual([2, 64, 64]);
});

test("blank text in a handoff is no id, and no name", () => {
  const handoff = (target_agent_id, agent_name) =>
    findings({ kind: "handoff", config: { target_agent_id, agent_name } });
  expect(handoff("", "Billing")).toEqual(['team-only-handoff "agent_name":"Billing"']);
  expect(handoff("0b9c1f5e-1111-4222-8333-944445555666", " ")).toEqual([]);
});

test("digits may have white space around them, and only spaces among them", () => {
  const pressing = (digits) => findings({ kind: "send_dtmf", config: { digits } });
  expect(["\t1 {{vars.a}}\n", "1\t{{vars.a}}"].map(pressing)).toEqual([[], ["invalid-value \\t"]]);
});

test("a route that is no text is not said to lack a parameter", () => {
  expect(findings(shukai({ url: `${API}/{{screen.page}}`, routes: ["/p/{page}", 3] }))).toEqual(["invalid-value 3"]);
});

test("of the clock, only `now` has a character that harms a query", () => {
  const inQuery = (key) => findings(http({ url: `${API}?at={{system_vars.${key}}}` })).length;
  expect(["now", "date", "time"].map(inQuery)).toEqual([1, 0, 0]);
});
