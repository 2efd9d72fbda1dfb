// Files refer to tools, stored tasks and agents by id or by name.
import { describe, expect, test } from "vitest";
import { complete, definitions } from "#core";
import { findings, fixes, messages, nameOf, open } from "../support/core.mjs";
import { say } from "../support/tools.mjs";

const UUID = "7a1e5f0c-1111-4222-8333-944445555666";
const output = [{ name: "code", type: "string", description: "The code.", required: true }];
const toolCalled = (name, rest = {}) => ({ name, operations: [say("Hi")], ...rest });
const agent = (rest) => ({ name: "Desk", ...rest });
const starts = (task_id) => [{ name: "verify", task_id, description: "To check who is calling." }];
const handsOffTo = (agent_id) => [{ name: "Bills", agent_id, description: "For bills." }];

const OTHERS = {
  "greet.tool.json": toolCalled("greet", { id: UUID }),
  "check.task.json": { name: "check_caller", output },
  "billing.agent.json": { name: "Billing" },
};
const withOthers = (rest) => ({ "a.agent.json": agent(rest), ...OTHERS });

describe("a name in the place of an id", () => {
  test("is quiet, for a tool, a hook, a task and an agent", () => {
    const entry = { tool_id: "greet" };
    const all = { tools: [entry], on_exit: entry, tasks: starts("check_caller"), handoffs: handsOffTo("Billing") };
    expect(findings(withOthers(all), { all: true })).toEqual([]);
  });

  test.each([
    [{ tools: [{ tool_id: "gret" }] }, "greet"],
    [{ tasks: starts("check_callr") }, "check_caller"],
    [{ handoffs: handsOffTo("Biling") }, "Billing"],
  ])("is an error if it is misspelt, with a fix: %j", (rest, meant) => {
    expect(findings(withOthers(rest))).toEqual([expect.stringMatching(/^invalid-value /)]);
    expect(Object.values(fixes(withOthers(rest)))).toEqual([expect.stringContaining(`"${meant}"`)]);
  });

  test("in a handoff operation, is an error only if it is near an agent's name", () => {
    const to = (target_agent_id) => ({ "a.tool.json": { kind: "handoff", config: { target_agent_id } }, ...OTHERS });
    expect(findings(to("Biling"))).toEqual(['invalid-value "Biling"']);
    expect([...findings(to("Billing")), ...findings(to("somewhere-else"))]).toEqual([]);
  });

  test("must lead to one agent", () => {
    const files = { ...withOthers({ handoffs: handsOffTo("Billing") }), "c.agent.json": { name: "Billing" } };
    expect(messages(files)).toEqual([expect.stringContaining("fits 2 agents")]);
  });

  test("may not repeat a tool that is listed by id", () => {
    expect(findings(withOthers({ tools: [{ tool_id: UUID }, { tool_id: "greet" }] }))).toEqual([
      'invalid-value "greet"',
    ]);
  });

  test("has the tool checked against its agent, unless the name is another file's id", () => {
    const files = {
      "t.tool.json": { name: "t", operations: [say("At {{vars.shop}}")] },
      "a.agent.json": agent({ tools: [{ tool_id: "t" }] }),
    };
    expect(findings(files)).toEqual(["undeclared-var {{vars.shop}}"]);
    expect(findings({ ...files, "u.tool.json": toolCalled("u", { id: "t" }) })).toEqual([]);
  });

  test("is what completion writes, and leads to its file", () => {
    const { inProject, cursor } = open(withOthers({ tasks: starts("▮check_caller") }));
    expect(complete(inProject, cursor).map(({ text }) => text)).toEqual(['"check_caller"']);
    expect(definitions(inProject, cursor).map(({ path }) => nameOf(path))).toEqual(["check.task.json"]);
  });
});

describe("a stored task", () => {
  const task = (rest) => ({ name: "check_caller", output, ...rest });
  const unused = (files) => findings(files, { all: true }).filter((each) => each.startsWith("unused-tool"));

  test("is checked like an inline one, bare or under `config`", () => {
    const config = task({ prompt: "Ask {{userdate.name}}." });
    for (const content of [config, { id: UUID, config }])
      expect(findings({ "t.task.json": content })).toEqual(["unknown-root {{userdate.name}}"]);
  });

  test("may not have a tool that hands off", () => {
    const files = {
      "t.tool.json": { name: "t", operations: [{ kind: "handoff", config: { target_agent_id: UUID } }] },
      "t.task.json": task({ tools: [{ tool_id: "t" }] }),
    };
    expect(messages(files)).toEqual([expect.stringContaining("the task `check_caller`, and a task may not hand off")]);
  });

  test("uses its tools, and so may a task that has no file", () => {
    const files = (task_id) => ({
      "t.tool.json": toolCalled("t"),
      "greet.tool.json": toolCalled("greet"),
      "a.agent.json": agent({ tools: [{ tool_id: "greet" }], tasks: starts(task_id) }),
    });
    expect(unused({ ...files("check_caller"), "c.task.json": task() })).toEqual(['unused-tool "t"']);
    expect(unused({ ...files("check_caller"), "c.task.json": task({ tools: [{ tool_id: "t" }] }) })).toEqual([]);
    expect(unused(files(UUID))).toEqual([]);
  });
});
