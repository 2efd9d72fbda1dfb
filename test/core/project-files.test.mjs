// Which files a project's settings and names pick out.
import { expect, test } from "vitest";
import { createProject, globFor, kindOf, lower, lowerOversized } from "#core";
import { say, textOf } from "../support/tools.mjs";

function settingsOf(settings, options) {
  const project = createProject("/p", options);
  project.set(lower("/p/tooldef.json", textOf(settings)));
  return project.settings;
}

test.each([
  ["tools", "tools/deep/a.json", true],
  ["tools", "tools2/a.json", false],
  ["./tools/", "tools/a.json", true],
  ["tools/*.json", "tools/a.json", true],
  ["tools/*.json", "tools/deep/a.json", false],
  ["tools/*", "tools/deep/a.json", false],
  ["**/deep", "tools/deep/a.json", true],
  ["{a,b}/c.json", "b/c.json", true],
  ["x/{a/b,c}/d.json", "x/a/b/d.json", true],
  ["x/+(a|b).json", "x/ab.json", true],
  ["tools\\a.json", "tools/a.json", true],
  [".\\tools\\**\\*.json", "tools/deep/a.json", true],
  ["tools\\\\*.json", "tools/a.json", true],
  [globFor("[t] (1)/*.json"), "[t] (1)/*.json", true],
  [globFor("[t] (1)/*.json"), "[t] (1)/a.json", false],
  ["Tools/*.json", "tools/a.json", false],
])("the glob %s on %s gives %s", (glob, name, matches) => {
  expect(settingsOf({ include: [glob] }).includes(`/p/${name}`)).toBe(matches);
});

test("where the disk ignores case and the form of accents, so do globs", () => {
  const settings = settingsOf({ exclude: ["Caf\u00e9/*.JSON"] }, { ignoresCase: true });
  expect(settings.excludes("/p/cafe\u0301/A.json")).toBe(true);
});

test("the later override wins, whichever is the more exact", () => {
  const override = (files, level) => ({ files: [files], rules: { syntax: level } });
  const overrides = [override("a/b.json", "off"), override("**", "hint"), override("c", "info")];
  expect(settingsOf({ overrides }).levelsFor("/p/a/b.json").get("syntax")).toBe("hint");
});

test("a name's case does not change its kind", () => {
  expect(["A.TOOL.JSON", "b.Agent.JsonC", "ToolDef.json", "c.JSON"].map(kindOf)).toEqual([
    "tool",
    "agent",
    "settings",
    "other",
  ]);
});

test("a tool and its scenarios find each other in any case, but an exact name comes first", () => {
  const project = createProject("/p");
  for (const name of [
    "Book.Tool.JSON",
    "book.Scenarios.json",
    "getX.tool.json",
    "getx.tool.json",
    "getx.scenarios.json",
  ])
    project.set(lower(`/p/${name}`, "{}"));
  expect(project.toolPathOf("/p/book.Scenarios.json")).toBe("/p/Book.Tool.JSON");
  expect(
    ["Book.Tool.JSON", "getX.tool.json", "getx.tool.json"].map((name) => project.scenarioPathOf(`/p/${name}`)),
  ).toEqual(["/p/book.Scenarios.json", undefined, "/p/getx.scenarios.json"]);
});

test("a project remembers what could not be read, until it can be or has gone", () => {
  const project = createProject("/p");
  for (const name of ["a", "b"]) project.setUnreadable(`/p/${name}.tool.json`, "permission denied");
  project.set(lowerOversized("/p/c.tool.json"));
  expect([...project.unreadable.values()]).toEqual(["permission denied", "permission denied", "it is over 16 MiB"]);
  project.set(lower("/p/a.tool.json", textOf(say("Hi"))));
  project.delete("/p/b.tool.json");
  expect([...project.unreadable.keys()]).toEqual(["/p/c.tool.json"]);
});
