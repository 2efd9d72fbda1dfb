// What follows a file that is renamed or moved, and the entries of the settings that match no file.
import { describe, expect, test } from "vitest";
import { applyEdits, Checks, check, followMoves, lower } from "#core";
import { findings, fixes, nameOf, open } from "../support/core.mjs";
import { named, say, textOf } from "../support/tools.mjs";

const FILES = {
  "book.tool.json": named("book", say("Hi")),
  "book.scenarios.jsonc": { scenarios: [] },
  "desk.agent.json": { name: "Desk" },
  "front/greet.tool.json": named("greet", say("Hi")),
  "plain/a[1].json": named("plain", say("Hi")),
};

function afterMoving(settings, moves, isTaken = () => false) {
  const { project, text } = open({ "tooldef.json": settings, ...FILES });
  const given = Object.entries(moves).map(([from, to]) => ({ from: `/project/${from}`, to: `/project/${to}` }));
  const result = followMoves(project, given, isTaken);
  return {
    settings: JSON.parse(applyEdits(text, result.changes[0]?.edits ?? [])),
    along: Object.fromEntries(result.moves.map(({ from, to }) => [nameOf(from), nameOf(to)])),
  };
}

const off = (...files) => ({ overrides: [{ files, rules: { "dead-air": "off" } }] });
const attach = (...tools) => ({ attach: { "desk.agent.json": tools } });

test.each([
  [attach("./book.tool.json"), { "book.tool.json": "a/b.tool.json" }, attach("a/b.tool.json")],
  [
    off("book.tool.json", "book.scenarios.jsonc"),
    { "book.tool.json": "b.tool.json" },
    off("b.tool.json", "b.scenarios.jsonc"),
  ],
  [
    { start: ["desk.agent.json"], ...attach("front") },
    { "desk.agent.json": "host.agent.json" },
    { start: ["host.agent.json"], attach: { "host.agent.json": ["front"] } },
  ],
  [attach("front/*.json", "front", "frontier"), { front: "x/y" }, attach("x/y/*.json", "x/y", "frontier")],
  [attach("front\\greet.tool.json"), { front: "back" }, attach("back/greet.tool.json")],
  [{ exclude: ["front"] }, { front: "back" }, { exclude: ["back"] }],
  [{ include: ["plain/a\\[1\\].json"] }, { "plain/a[1].json": "b(2).json" }, { include: ["b\\(2\\).json"] }],
  [{ include: ["plain/*.json"] }, { "plain/a[1].json": "b.json" }, { include: ["plain/*.json", "b.json"] }],
  [attach("book*.tool.json"), { "book.tool.json": "b.tool.json" }, attach("book*.tool.json", "b.tool.json")],
  [attach("front/*"), { "front/greet.tool.json": "greet.tool.json" }, attach("front/*", "greet.tool.json")],
])("the settings %j follow %j", (settings, moves, expected) => {
  expect(afterMoving(settings, moves).settings).toEqual(expected);
});

test.each([
  ["a wildcard still matches", attach("front/*"), { "front/greet.tool.json": "front/hi.tool.json" }],
  ["a file leaves a folder that has other levels", off("front"), { "front/greet.tool.json": "greet.tool.json" }],
  ["a file needs no `include` any more", { include: ["plain/*.json"] }, { "plain/a[1].json": "a.tool.json" }],
  [
    "a tool moves to another agent's folder",
    { attach: { "desk.agent.json": ["front/*"], "other.agent.json": ["back/*"] } },
    { "front/greet.tool.json": "back/greet.tool.json" },
  ],
])("the settings stay if %s", (_, settings, moves) => {
  expect(afterMoving(settings, moves).settings).toEqual(settings);
});

test("scenarios go where their tool goes, unless they are moved too or the place is taken", () => {
  const moves = { "book.tool.json": "x/reserve.tool.json" };
  expect(afterMoving({}, moves).along).toEqual({ "book.scenarios.jsonc": "x/reserve.scenarios.jsonc" });
  expect(afterMoving({}, moves, () => true).along).toEqual({});
  expect(afterMoving({}, { ...moves, "book.scenarios.jsonc": "y.scenarios.jsonc" }).along).toEqual({});
  expect(afterMoving({}, { "book.tool.json": "book.tool.jsonc" }).along).toEqual({});
  expect(afterMoving({}, { "book.tool.json": "book.bak" }).along).toEqual({});
});

test("a file whose paths cannot follow, for a syntax error, is named", () => {
  const { project } = open({
    "tooldef.json": '{ "start": ["desk.agent.json"], "att',
    "desk.agent.json": '{ "name: "Desk", "promp": { "$file": "./desk.md" } }',
  });
  const broken = (name) =>
    followMoves(project, [{ from: `/project/${name}`, to: `/project/x/${name}` }], () => false).broken.map(nameOf);
  expect(broken("desk.md")).toEqual(["desk.agent.json"]);
  expect(broken("desk.agent.json")).toEqual(["tooldef.json", "desk.agent.json"]);
  expect(broken("other.md")).toEqual([]);
});

describe("unused-setting", () => {
  const inSettings = (settings) => ({ "tooldef.json": settings, ...FILES });

  test("each entry that matches nothing is named, and no other", () => {
    const settings = {
      include: ["plain/*.json", "none/*.json"],
      exclude: ["drafts"],
      start: ["desk.agent.json", "gone.agent.json"],
      attach: { "desk.agent.json": ["front", "./book.tool.json", "back"], "old.agent.json": [] },
      ...off("**/*.scenarios.*", "drafts/a.tool.json", "*.yaml"),
    };
    const unused = ["none/*.json", "gone.agent.json", "back", "old.agent.json", "*.yaml"];
    expect(findings(inSettings(settings))).toEqual(unused.map((glob) => `unused-setting "${glob}"`));
  });

  test("it can be changed to a near name, or removed", () => {
    expect(fixes(inSettings(attach("bok.tool.json")))).toMatchObject({
      "Change to `book.tool.json`": textOf(attach("book.tool.json")),
      "Remove the entry": textOf(attach()),
    });
  });

  test("it follows files that come and go", () => {
    const { project } = open(inSettings(off("new.tool.json")));
    const checks = new Checks(project, check);
    const count = () => checks.findingsOf(project.settingsPath).length;
    expect(count()).toBe(1);
    project.set(lower("/project/new.tool.json", "{}"));
    expect(count()).toBe(0);
    project.delete("/project/new.tool.json");
    expect(count()).toBe(1);
  });
});
