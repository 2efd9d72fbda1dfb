// The map of a project, and its form as Mermaid.
import { expect, test } from "vitest";
import { mapOf, mermaidOf } from "#core";
import { nameOf, open } from "../support/core.mjs";
import { handler, named, say, set, shukai } from "../support/tools.mjs";

const handoff = (target_agent_id) => ({ kind: "handoff", config: { target_agent_id } });

/** The chart's edges, with names in place of ids. */
function edges(files) {
  const { map } = mapOf(open(files).project);
  const names = new Map(
    [...map.agents, ...map.tools, ...map.keys].map((each) => [each.id, each.name + (each.isMissing ? "?" : "")]),
  );
  const lines = mermaidOf(map)
    .split("\n")
    .filter((line) => line.includes(">"));
  return lines.map((line) => line.trim().replace(/\b[a-z]+\d+\b/g, (id) => names.get(id)));
}

const PROJECT = {
  "billing.agent.json": {
    id: "b1",
    name: "Billing",
    prompt: "Help {{userdata.name}}.",
    tools: [{ tool_id: "refund" }],
  },
  "front.agent.json": {
    name: "Front",
    tools: [{ tool_id: "t1" }, { tool: named("escalate", handoff("b1")) }, { tool_id: "gone" }],
    on_enter: { tool: named("greet", set("userdata", "name")) },
    handoffs: [{ name: "Money", agent_id: "Billing" }, { name: "Sales" }],
    tasks: [
      { name: "survey", task: { name: "Survey", tools: [{ tool_id: "refund" }] } },
      { name: "verify", task_id: "Verify" },
    ],
  },
  "verify.task.json": { name: "Verify" },
  "book.tool.json": {
    id: "t1",
    ...named("book", set("userdata", "ref"), set("tooldata", "scratch"), say("{{userdata.ref}}")),
  },
  "refund.tool.json": named("refund", handler("return input.userdata.ref;")),
};

test("has each tool, hook, handoff and task, and who writes and reads each key, from the starting agent on", () => {
  expect(edges(PROJECT)).toEqual([
    "Front -->|on_enter| greet",
    "Front --> book",
    "Front --> escalate",
    "Front --> gone?",
    "Front ==>|handoff| Billing",
    "Front ==>|handoff| Sales?",
    "Front ==>|task| Survey",
    "Front ==>|task| Verify",
    "Survey --> refund",
    "Billing --> refund",
    "name -.->|read by| Billing",
    "book -->|writes| ref",
    "escalate ==>|handoff| Billing",
    "greet -->|writes| name",
    "ref -.->|read by| refund",
  ]);
});

test("each part that the project has leads to its name, and a key to where it is written", () => {
  const { project } = open(PROJECT);
  const { map, places } = mapOf(project);
  const textAt = ({ path, start, end }) => project.text(path).slice(start, end).replaceAll('"', "");
  for (const { id, name, isMissing } of [...map.agents, ...map.tools, ...map.keys])
    expect(places.has(id) ? textAt(places.get(id)) : undefined).toBe(isMissing ? undefined : name);
  expect(nameOf(places.get(map.keys.find(({ name }) => name === "ref").id).path)).toBe("book.tool.json");
});

test("the settings attach tools, and a key that they list or Talqing sets is there at the start", () => {
  const files = {
    "a.agent.json": { name: "A", tools: [{ tool_id: "5f0c" }] },
    "a.tool.json": named("hello", say("{{userdata.tier}} {{userdata.other}} {{userdata.external_user_id}}")),
    "web.tool.json": shukai({ name: "web" }),
    "tooldef.json": { attach: { "a.agent.json": ["a.tool.json"] }, userdata: ["tier"] },
  };
  const { map } = mapOf(open(files).project);
  expect(edges(files)[0]).toBe("A --> hello");
  expect(map.tools.map(({ name }) => name)).toEqual(["hello", "web"]);
  expect(map.keys.map(({ isGivenAtStart }) => isGivenAtStart)).toEqual([true, false, true]);
});

test.each([
  ["Café 東京 v1.2 look_up", "Café 東京 v1.2 look_up"],
  ['"]) --> x\nclick x', "#34;#93;#41; #45;#45;#62; x click x"],
  ["<img src=x> `a` *b* _c_ %%", "#60;img src#61;x#62; #96;a#96; #42;b#42; #95;c#95; #37;#37;"],
  ["1. direction TB #35;", "1#46; direction#32;TB #35;35#59;"],
])("the name %j stays text in Mermaid", (name, label) => {
  const { map } = mapOf(open({ "a.agent.json": { name } }).project);
  expect(mermaidOf(map)).toBe(`flowchart LR\n  agent1(["${label}"])`);
});
