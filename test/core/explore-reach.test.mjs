// After a save, the editor explores only what the change can affect.
import { expect, test } from "vitest";
import { affectedBy, filesInCalls } from "#explore";
import { nameOf, open } from "../support/core.mjs";
import { named, say, textOf } from "../support/tools.mjs";

const desk = (...tools) => ({ name: "Desk", tools: tools.map((tool_id) => ({ tool_id })) });
const tool = (name) => named(name, say("Hi"));
const FILES = {
  "desk.agent.json": desk("a", "b"),
  ...Object.fromEntries(["a", "b", "lone", "other"].map((name) => [`${name}.tool.json`, tool(name)])),
};
const CALLS = ["a.tool.json", "b.tool.json", "desk.agent.json"];

test.each([
  ["lone.tool.json", tool("lone"), ["lone.tool.json"]],
  ["lone.scenarios.json", { scenarios: [] }, ["lone.scenarios.json", "lone.tool.json"]],
  ["a.tool.json", tool("a"), CALLS],
  ["a.tool.json", tool("renamed"), CALLS],
  ["a.scenarios.json", { scenarios: [] }, ["a.scenarios.json", ...CALLS]],
  ["desk.agent.json", desk("lone"), [...CALLS, "lone.tool.json"]],
  ["desk.agent.json", undefined, CALLS],
  ["tooldef.json", {}, [...Object.keys(FILES).sort(), "tooldef.json"]],
])("%s becomes %j", (name, content, expected) => {
  const { project } = open(FILES);
  const [path, before] = [`/project/${name}`, filesInCalls(project)];
  if (content) project.set(project.lower(path, textOf(content)));
  else project.delete(path);
  expect([...affectedBy(new Set([path]), project, before, filesInCalls(project))].map(nameOf).sort()).toEqual(expected);
});
