// A fix that adds a step keeps each position in a scenario on the step that it named.
import { expect, test } from "vitest";
import { applyEdits, quickFixes } from "#core";
import { open } from "../support/core.mjs";
import { branch, http, named, say } from "../support/tools.mjs";

const form = http({ method: "POST", headers: { "Content-Type": "application/x-www-form-urlencoded" }, body: { a: 1 } });
const choice = (...steps) => branch(1, "exists", null, { then: steps, else: [http(), http()] });

function renumbered(content, ...scenarios) {
  const { inProject, project, text } = open({ "a.tool.json": content, "a.scenarios.json": { scenarios } });
  const { fix } = quickFixes(inProject, { start: 0, end: text.length }).find(({ fix }) => /^Encode/.test(fix.title));
  expect(fix.title.includes("renumber")).toBe(fix.alongside !== undefined);
  return fix.alongside && JSON.parse(applyEdits(project.text(fix.alongside.path), fix.alongside.edits)).scenarios;
}

const naming = (...paths) => {
  const each = Object.fromEntries(paths.map((path, index) => [path, { status: index }]));
  return { results: each, expect: { steps: each } };
};

test("the step and those after it move down, with their branches", () =>
  expect(renumbered([http(), form, choice(http())], naming("0", "1", "2.then.0"))).toEqual([
    naming("0", "2", "3.then.0"),
  ]));

test("a step in a branch moves no other branch", () =>
  expect(renumbered([http(), choice(http(), form)], naming("0", "1.then.0", "1.then.1", "1.else.1"))).toEqual([
    naming("0", "1.then.0", "1.then.2", "1.else.1"),
  ]));

test("the new step joins the steps that are run", () => {
  const running = (...paths) => [{ expect: { paths } }, { expect: { paths: { $contains: paths } } }];
  expect(renumbered([http(), form, say("Hi")], ...running("0", "1", "2"))).toEqual(running("0", "1", "2", "3"));
});

test("scenarios of another tool, and those that name no later step, stay", () => {
  const tools = [named("a", http(), form), named("b", http(), http())];
  expect(renumbered(tools, { tool: "a", ...naming("0") }, { tool: "b", ...naming("1") })).toBeUndefined();
});

test("where each of those steps has a line, the new one gets its own", () => {
  const running = (...paths) =>
    JSON.stringify({ scenarios: [{ expect: { paths } }] }, null, "\t").replaceAll("\n", "\r\n");
  const { inProject, text } = open({ "a.tool.json": [form, say("Hi")], "a.scenarios.json": running("0", "1") });
  const { fix } = quickFixes(inProject, { start: 0, end: text.length }).find(({ fix }) => fix.alongside);
  expect(applyEdits(running("0", "1"), fix.alongside.edits)).toBe(running("0", "1", "2"));
});
