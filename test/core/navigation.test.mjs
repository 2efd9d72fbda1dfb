import { describe, expect, test } from "vitest";
import { applyEdits, definitions, outline, projectSymbols, references, rename } from "#core";
import { nameOf, open } from "../support/core.mjs";
import { API, branch, handler, http, named, say, set, shukai, textOf, tool } from "../support/tools.mjs";

/** Each place as its file, with the text that leads up to it and its own. */
function places(find, input) {
  const { inProject, project, cursor } = open(input);
  return find(inProject, cursor).map(
    ({ path = inProject.document.path, start, end }) => `${nameOf(path)} ${project.text(path).slice(start - 6, end)}`,
  );
}

function renamed(input, name = "fresh") {
  const { inProject, project, cursor } = open(input);
  const changes = rename(inProject, cursor, name);
  return (
    changes.refusal ??
    Object.fromEntries(
      changes.map(({ path, edits }) => [nameOf(path), JSON.parse(applyEdits(project.text(path), edits))]),
    )
  );
}

describe("definition", () => {
  test("of tooldata is the write that reaches the read", () => {
    const tree = [
      branch(1, "exists", null, {
        then: [http({}, { publish_fields: [{ path: "other.k", store: "tooldata" }] })],
        else: [set("tooldata", "k"), say("{{tooldata.▮k}}")],
      }),
    ];
    expect(places(definitions, tree)).toEqual(['a.tool.json key":"k']);
  });

  test("of a nested argument, a route parameter, a variable and a tool_id", () => {
    expect(places(definitions, tool({ to: { properties: { zip: {} } } }, say("{{args.to.z▮ip}}")))).toEqual([
      'a.tool.json es":{"zip',
    ]);
    expect(places(definitions, shukai({ url: `${API}/{{screen.▮id}}`, routes: ["/orders/{id}"] }))).toEqual([
      "a.tool.json ders/{id",
    ]);
    const stored = { id: "t", ...named("book", say("{{vars.▮v}}")) };
    const agent = { vars: [{ name: "v" }], tools: [{ tool_id: "t" }] };
    expect(
      places(definitions, { "a.tool.json": stored, "x.agent.json": agent, "y.agent.json": { vars: agent.vars } }),
    ).toEqual(['x.agent.json ame":"v']);
    expect(places(definitions, { "x.agent.json": { tools: [{ tool_id: "▮t" }] }, "a.tool.json": stored })).toEqual([
      'a.tool.json name":"book"',
    ]);
  });
});

test("references of a secret reach the settings and code, and no other dialect", () => {
  const files = {
    "tooldef.json": { secrets: ["K▮EY"] },
    "a.tool.json": handler("return input.secrets.KEY;"),
    "b.tool.json": shukai({ secrets: ["KEY"], body: "{{secret.KEY}}" }),
    "b.scenarios.json": { scenarios: [{ name: "s", given: { secrets: ["KEY"] } }] },
  };
  expect(places(references, files)).toEqual(['tooldef.json ts":["KEY', "a.tool.json crets.KEY"]);
});

describe("rename", () => {
  test("of an argument reaches code and scenarios, and keeps a destructured variable's name", () => {
    const scenarios = (key) => ({ scenarios: [{ name: "s", given: { args: { [key]: 1 } } }] });
    expect(
      renamed({
        "a.tool.json": tool({ "ci▮ty": {} }, handler("const { city } = input.args;")),
        "a.scenarios.json": scenarios("city"),
        "b.scenarios.json": scenarios("city"),
      }),
    ).toEqual({
      "a.tool.json": tool({ fresh: {} }, handler("const { fresh: city } = input.args;")),
      "a.scenarios.json": scenarios("fresh"),
    });
  });

  test("never changes a path into a reply", () => {
    const writer = (key) => http({}, { publish_fields: [{ path: "a.tier", key, store: "userdata" }] });
    for (const key of [undefined, null])
      expect(renamed({ "a.tool.json": say("{{userdata.▮tier}}"), "b.tool.json": writer(key) })["b.tool.json"]).toEqual(
        writer("fresh"),
      );
  });

  test("of a variable reaches every agent that shares a tool, and no other", () => {
    const agent = (name, id) => ({ vars: [{ name }], tools: [{ tool_id: id }] });
    const files = {
      "x.agent.json": agent("▮v", "t"),
      "y.agent.json": agent("v", "t"),
      "z.agent.json": agent("v", "u"),
      "t.tool.json": { id: "t", ...named("t", say("{{vars.v}}")) },
    };
    expect(Object.keys(renamed(files)).sort()).toEqual(["t.tool.json", "x.agent.json", "y.agent.json"]);
  });

  test("of a Shukai parameter", () => {
    const find = (name) =>
      shukai({ url: `${API}/{${name}}`, parameters: [{ name: name.replace("▮", ""), location: "path" }] });
    expect(renamed(find("▮id"), "order-id")).toEqual({ "a.tool.json": find("order-id") });
  });

  test.each([
    [tool({ a: {}, b: {} }, say("{{args.▮a}}")), "b", /already an argument `b`/],
    [tool({ a: {} }, say("{{args.▮a}}")), "first-name", /cannot be read by a token/],
    [say("{{userdata.▮a}}"), "_talqing_a", /keeps keys/],
    [say("{{userdata.▮a}}"), "external_user_id", /itself supplies/],
    [say("{{userdata.▮a}} {{userdata.b}}"), "b", /would become one/],
    [say("{{system_vars.▮now}}"), "b", /Talqing chooses/],
    [say("{{args.a.▮b}}"), "c", /part of the value/],
    [say("H▮i"), "b", /Only an argument/],
    [
      { "a.tool.json": say("{{userdata.▮tier}}"), "b.tool.json": `${textOf(say("{{userdata.tier}}"))}]` },
      "b",
      /b\.tool\.json has a syntax error/,
    ],
  ])("refuses %j to %s", (input, name, reason) => expect(renamed(input, name)).toMatch(reason));
});

test("the outline is the operation tree", () => {
  const lines = (items, depth = 0) =>
    items.flatMap(({ name, detail = "", children }) => [
      `${" ".repeat(depth)}${name} ${detail}`.trimEnd(),
      ...lines(children, depth + 1),
    ]);
  const { inProject } = open(named("a", http(), branch("{{args.n}}", "gt", 3, { then: [say("Hi\nthere")] })));
  expect(lines(outline(inProject.document))).toEqual([
    "name",
    "operations",
    ` http GET ${API}`,
    " if {{args.n}} gt 3",
    "  then",
    "   say Hi there",
  ]);
});

test("workspace symbols match by letters in order", () => {
  const { project } = open({
    "a.tool.json": named("book_table", set("userdata", "booking")),
    "b.agent.json": { name: "Desk" },
  });
  expect(projectSymbols(project, "BKt").map(({ name }) => name)).toEqual(["book_table"]);
  expect(projectSymbols(project, "").map(({ name }) => name)).toEqual(["book_table", "userdata.booking", "Desk"]);
});
