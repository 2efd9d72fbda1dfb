import { describe, expect, test } from "vitest";
import { findings, fixes, messages, open, severities } from "../support/core.mjs";
import { http, named, say, set, shukai, textOf } from "../support/tools.mjs";

const READER = say("{{userdata.tier}}");

describe("userdata", () => {
  test("is supplied by another tool, in any file, but not by a later write of the same one", () => {
    const writer = named("w", set("userdata", "tier"));
    expect(findings({ "a.tool.json": READER, "b.agent.json": { tools: [{ tool: writer }] } })).toEqual([]);
    expect(findings([named("r", READER), writer])).toEqual([]);
    expect(findings([READER, set("userdata", "tier")])).toEqual(["unpublished-userdata {{userdata.tier}}"]);
  });

  test("is still supplied by a neighbour that is half typed", () => {
    expect(findings({ "a.tool.json": READER, "b.tool.json": textOf(set("userdata", "tier")).slice(0, -1) })).toEqual(
      [],
    );
  });

  test("can be listed in the settings, which are made if need be", () => {
    const title = "List `tier` under `userdata` in tooldef.json";
    expect(JSON.parse(fixes(READER)[title])).toEqual({ userdata: ["tier"] });
    expect(JSON.parse(fixes({ "a.tool.json": READER, "tooldef.json": { userdata: ["x"] } })[title])).toEqual({
      userdata: ["x", "tier"],
    });
  });
});

describe("agents", () => {
  const stored = { id: "t1", ...named("a", say("{{system_vars.time}}")) };
  const agent = (name, more) => ({ name, tools: [{ tool_id: "t1" }], ...more });

  test("a finding stands once, and names each agent that it holds for", () => {
    const files = {
      "a.tool.json": stored,
      "x.agent.json": agent("X"),
      "y.agent.json": agent("Y", { timezone: "UTC" }),
      "z.agent.json": agent("Z"),
    };
    expect(messages(files)).toEqual([expect.stringContaining("the agents `X` and `Z`")]);
  });

  test("a half-typed agent raises no alarm in its tools", () => {
    expect(findings({ "a.tool.json": stored, "x.agent.json": textOf(agent("X")).slice(0, -1) })).toEqual([]);
  });

  test("a stored tool is judged as the hook that it is named in", () => {
    const hook = {
      id: "t1",
      name: "a",
      json_schema: { properties: { user_message: {} } },
      operations: [say("{{args.user_message}}")],
    };
    const under = (name) => findings({ "a.tool.json": hook, "x.agent.json": { [name]: { tool_id: "t1" } } });
    expect([under("on_user_turn_completed"), under("on_exit")]).toEqual([[], ["hook-conflict {{args.user_message}}"]]);
  });

  test("a variable is declared in the agent's own file", () => {
    const files = {
      "t/a.tool.json": say("{{vars.shop}}"),
      "x.agent.json": { config: { name: "X" } },
      "tooldef.json": { attach: { "./x.agent.json": ["t"] } },
    };
    expect(JSON.parse(fixes(files)["Declare `shop` in the agent `X`"])).toEqual({
      config: { name: "X", vars: [{ name: "shop" }] },
    });
  });

  test("every kind of prose is checked", () => {
    const [a, b, c, d] = ["a", "b", "c", "d"].map((key) => `{{args.${key}}}`);
    const prose = {
      voicemail_detection: { message: a },
      tasks: [{ description: b }],
      handoffs: [{ summary_prompt: c, message: d }],
    };
    expect(findings({ "a.agent.json": prose }).filter((each) => each.startsWith("root-"))).toEqual(
      [a, b, c, d].map((token) => `root-not-allowed ${token}`),
    );
  });
});

test("names clash within a dialect, and among one agent's inline tools", () => {
  const same = named("same", say("Hi"));
  const inline = { name: "Desk", tools: [{ tool: same }] };
  expect(findings({ "a.tool.json": same, "b.tool.json": shukai({ name: "same" }), "c.agent.json": inline })).toEqual(
    [],
  );
  expect(findings({ "a.agent.json": inline, "b.agent.json": inline })).toEqual([]);
  expect(findings({ "a.agent.json": { ...inline, on_exit: { tool: same } } })).toHaveLength(2);
  expect(findings([same, same])).toHaveLength(2);
});

describe("settings", () => {
  test("a later override wins", () => {
    const level = (files, value) => ({ files: [files], rules: { "unpublished-userdata": value } });
    const settings = {
      rules: { "unpublished-userdata": "off" },
      overrides: [level("old/**", "info"), level("old/*.tool.json", "error")],
    };
    const at = (name) => severities({ [name]: READER, "tooldef.json": settings });
    expect([at("a.tool.json"), at("old/deep/a.tool.json"), at("old/a.tool.json")]).toEqual([[], ["info"], ["error"]]);
  });

  test("their mistakes are findings, and the rest of them holds", () => {
    const settings = '{ /* ok */ "secrets": ["A", 3], "exclude": ["!x"], "rules": { "unused-args": "off" } }';
    expect(findings({ "tooldef.json": settings })).toEqual([
      "invalid-value 3",
      'invalid-value "!x"',
      'unknown-field "unused-args"',
    ]);
    expect(
      findings({ "a.tool.json": http({ headers: { A: "{{secrets.A}}{{secrets.B}}" } }), "tooldef.json": settings }),
    ).toEqual(["unknown-secret {{secrets.B}}"]);
  });
});

describe("suppressions", () => {
  const line = textOf(say("{{userdata.tier}} {{#if a}}"));
  const jsonc = (text) => findings({ "a.tool.jsonc": text }, { all: true });

  test.each(["\n", "\r\n", "\r"])("stack, and take several codes, with the line end %j", (end) => {
    expect(
      jsonc(["// tooldef-ignore foreign-template: ours", "// tooldef-ignore unpublished-userdata", line].join(end)),
    ).toEqual([]);
    expect(jsonc(["// tooldef-ignore foreign-template, unpublished-userdata: both", line].join(end))).toEqual([]);
  });

  test("reach no further than the next line, and are then a hint", () => {
    expect(jsonc(`// tooldef-ignore foreign-template\n\n${line}`).map((finding) => finding.split(" ")[0])).toEqual([
      "unused-ignore",
      "unpublished-userdata",
      "foreign-template",
    ]);
  });

  test("are written by a code action, or else an override is", () => {
    const commented = fixes({ "a.tool.jsonc": `[\r\n\t${textOf(READER)}]` })[
      "Silence `unpublished-userdata` on this line"
    ];
    expect(commented).toContain("[\r\n\t// tooldef-ignore unpublished-userdata\r\n\t{");
    expect(jsonc(commented)).toEqual([]);
    const settings = fixes({ "[a].tool.json": READER })[
      "Turn `unpublished-userdata` off for this file in tooldef.json"
    ];
    expect(findings({ "[a].tool.json": READER, "tooldef.json": settings })).toEqual([]);
  });
});

test("a scenario file is held to its tool", () => {
  const tool = { name: "a", json_schema: { properties: { city: {} } }, operations: [http(), say("{{args.city}}")] };
  const scenario = {
    name: "s",
    given: { args: { ciyt: 1 }, trigger: "test" },
    results: { 0: {}, 1: {} },
    expect: { paths: ["0", "2"], steps: { 1: "$absent", 3: {} } },
  };
  expect(findings({ "a.scenarios.json": { scenarios: [scenario] }, "a.tool.json": tool })).toEqual([
    'unknown-field "ciyt"',
    'unknown-field "trigger"',
    'unknown-field "1"',
    'invalid-value "2"',
    'unknown-field "3"',
  ]);
});

test("one large closed file keeps its tree while small ones are asked for, and a second pushes it out", () => {
  const large = say("a".repeat(1_500_000));
  const { project } = open({
    "a.tool.json": READER,
    "b.tool.json": large,
    "c.tool.json": large,
    "d.tool.json": READER,
  });
  const treeOf = (name) => project.document(`/project/${name}.tool.json`);
  const first = treeOf("b");
  treeOf("d");
  expect(treeOf("b") === first).toBe(true);
  for (const name of ["c", "d"]) treeOf(name);
  expect(treeOf("b") === first).toBe(false);
});
