import { describe, expect, test } from "vitest";
import { applyEdits, check, complete, definitions, hover } from "#core";
import { findings, fixes, messages, nameOf, open, severities } from "../support/core.mjs";
import { API, handler, named, say, set, tool } from "../support/tools.mjs";

const id = (last) => `00000000-0000-4000-8000-00000000000${last}`;
const inline = (name, ...operations) => ({ tool: named(name, ...(operations.length > 0 ? operations : [say("Hi")])) });
const stored = (last, name, ...operations) => ({ id: id(last), ...inline(name, ...operations).tool });
const agent = (config, beside) => ({ "a.agent.json": { name: "Desk", ...config }, ...beside });
const task = (config) => ({
  name: "ask",
  description: "Asks.",
  task: { name: "Ask", output: [{ name: "answer" }], ...config },
});
const handoff = (name, agent_id = id(9)) => ({ name, agent_id, description: "For that." });
const firstFix = (input) => JSON.parse(Object.values(fixes(input))[0]);

describe("fields", () => {
  test("an agent needs a name, bare or under `config`", () => {
    const found = (agent) => findings({ "a.agent.json": agent });
    expect(found({ prompt: "Hi" })).toEqual(["missing-field {"]);
    expect(severities({ "a.agent.json": { prompt: "Hi" } })).toEqual(["info"]);
    expect(found({ config: { prompt: "Hi" } })).toEqual([expect.stringMatching(/^missing-field "config"/)]);
    expect(found({ name: " ", prompt: "Hi" })).toEqual(['invalid-value " "']);
    expect(found({ nmae: "Desk", prompt: "Hi" })).toEqual(['unknown-field "nmae"']);
  });

  test("an agent as the API returns it is quiet", () => {
    const unset = [
      "timezone",
      "greeting",
      "on_enter",
      "on_exit",
      "on_user_turn_completed",
      "realtime",
      "avatar",
      "stt",
    ];
    const config = {
      ...Object.fromEntries(unset.map((name) => [name, null])),
      name: "Desk",
      channel: "voice",
      prompt: "Help.",
      llm: { model: "any" },
      tts: { voice: "any" },
      language: "en",
      languages: ["en"],
      sts: null,
      max_steps: 5,
      min_steps: 1,
      guardrails: { on: true },
      recording: { consent: "none" },
      voicemail_detection: null,
      vars: [{ name: "shop", description: null, default: null, required: false, scope: "call" }],
      tools: [{ tool_id: id(1), tool_version: null, tool: null }],
      tasks: [{ name: "ask", task_id: id(2), task: null, description: "Asks.", message: null }],
      handoffs: [{ ...handoff("Billing"), summary_prompt: null, context: "transcript" }],
      mcps: [{ integration_id: id(3), mcp: null }],
    };
    const files = { "a.agent.json": { id: id(8), config, published_version: 3 }, "b.tool.json": stored(1, "book") };
    expect(findings(files, { all: true })).toEqual([]);
  });

  test.each([
    [{ channel: "phone" }, 'invalid-value "phone"'],
    [{ vars: {} }, 'invalid-value "vars"'],
    [{ vars: [{ name: "my-key" }] }, 'invalid-value "my-key"'],
    [{ vars: [{ name: "n", default: 7 }] }, "invalid-value 7"],
    [{ vars: [{ name: "n" }, { name: "n" }] }, 'invalid-value "n"'],
    [{ vars: [{ nmae: "n" }] }, 'unknown-field "nmae"'],
    [{ vars: [{ name: "n", defualt: "" }] }, 'unknown-field "defualt"'],
    [{ on_entr: null }, 'unknown-field "on_entr"'],
    [{ on_enter: null, on_entr: inline("a") }, 'unknown-field "on_entr"'],
    [{ prompt: "Help.", promt: "Be brief." }, 'unknown-field "promt"'],
    [{ tools: [], tool: [] }, 'unknown-field "tool"'],
    [{ max_step: 3 }, 'unknown-field "max_step"'],
    [{ tools: [{ toolId: id(1) }] }, 'unknown-field "toolId"'],
    [{ tools: [{}] }, "invalid-value {"],
    [{ tools: [id(1)] }, `invalid-value "${id(1)}"`],
    [{ tools: [{ tool_id: "t", ...inline("a") }] }, 'invalid-value "tool"'],
    [{ tools: [{ tool_id: "t" }, { tool_id: "t" }] }, 'invalid-value "t"'],
    [{ on_exit: inline("a").tool }, 'invalid-value {"name":"a"'],
    [{ tools: [{ tool_id: "5f0c" }] }, 'invalid-value "5f0c"'],
    [{ handoffs: [handoff("B", "billing")] }, 'invalid-value "billing"'],
    [{ handoffs: [handoff("B"), handoff("B", id(7))] }, 'invalid-value "B"'],
    [{ handoffs: [handoff("B", null)] }, 'team-only-handoff "B"'],
    [{ handoffs: [handoff("B", "")] }, 'team-only-handoff "B"'],
    [{ handoffs: [{ name: "B", description: "For that.", agentId: id(9) }] }, 'unknown-field "agentId"'],
    [{ tasks: [{ name: "a", task_id: "t" }] }, 'invalid-value "t"'],
    [{ tasks: [{ ...task(), task_id: id(1) }] }, 'invalid-value "task"'],
    [{ tasks: [{ name: "a", taskid: id(1) }] }, 'unknown-field "taskid"'],
    [{ mcps: [{ integration_id: "crm" }] }, 'invalid-value "crm"'],
    [{ mcps: [{ integration_id: id(1), mcp: {} }] }, 'invalid-value "mcp"'],
    [{ realtime: {}, on_user_turn_completed: { tool_id: "t" } }, 'hook-conflict "on_user_turn_completed"'],
  ])("%j has one finding", (config, finding) =>
    expect(findings(agent(config, { "t.tool.json": { id: "t", ...named("t", say("Hi")) } }))).toEqual([finding]),
  );

  test("a tool may be both called and a hook, and other hooks go with a realtime model", () => {
    const link = { tool_id: id(1) };
    const beside = { "t.tool.json": stored(1, "t") };
    expect(findings(agent({ realtime: {}, tools: [link], on_enter: link, on_exit: link }, beside))).toEqual([]);
    expect(findings(agent({ realtime: null, on_user_turn_completed: link }, beside))).toEqual([]);
  });

  test("a near field is a warning, whose fix makes no duplicate", () => {
    expect(severities(agent({ greting: "Hi" }))).toEqual(["warning"]);
    expect(firstFix(agent({ greting: "Hi" })).greeting).toBe("Hi");
    expect(Object.keys(fixes(agent({ greeting: null, greting: "Hi" })))).not.toContain("Change to `greeting`");
  });

  test("a bare tool is wrapped, and a misspelt name or id is mended", () => {
    expect(firstFix(agent({ tools: [inline("a").tool] })).tools).toEqual([inline("a")]);
    for (const [tool_id, meant] of [
      ["bok", "book"],
      [id(1).slice(1), id(1)],
    ])
      expect(firstFix(agent({ tools: [{ tool_id }] }, { "b.tool.json": stored(1, "book") })).tools).toEqual([
        { tool_id: meant },
      ]);
  });

  test.each(["Europe/London", "Asia/Kolkata", "Asia/Calcutta", "US/Eastern", "UTC", "Etc/GMT+5", "CET", "Japan", ""])(
    "%j is a timezone",
    (timezone) => expect(findings(agent({ timezone }))).toEqual([]),
  );

  test.each([
    ["America/Chicgo", "America/Chicago"],
    ["europe/london", "Europe/London"],
    ["Europe/LONDON", "Europe/London"],
    ["New York", "America/New_York"],
    ["America/Lisbon", "Europe/Lisbon"],
    ["Asia/Kolkatta", "Asia/Kolkata"],
    ["PST", "Give an IANA name"],
    ["+05:30", "Give an IANA name"],
  ])("%j is none", (timezone, advice) =>
    expect(messages(agent({ timezone, prompt: "{{system_vars.date}}" }))).toEqual([expect.stringContaining(advice)]),
  );
});

test("tools under `items` or `tools` are a list of tools", () => {
  const tools = [named("a", say("{{args.x}}")), named("b", say("Hi"))];
  for (const list of [{ items: tools, has_more: false, limit: 200, offset: 0 }, { tools }])
    expect(findings(list)).toEqual(["undeclared-arg {{args.x}}"]);
  expect(findings({ items: [], has_more: false })).toEqual([]);
  expect(findings({ items: [{ price: 1 }] })).toEqual(["unknown-document {"]);
});

describe("the greeting", () => {
  const recording = { consent: "disclosure" };

  test("of a text agent is not judged", () => {
    const greeting = "{{args.a}} {{vars.b}} {{nope}} {{system_vars.date}} {{userdata.c";
    expect(findings(agent({ channel: "text", greeting, recording }))).toEqual([]);
    expect(findings(agent({ channel: "video", greeting }))).toHaveLength(5);
  });

  test.each([
    [undefined, "{{recording.notice}}"],
    [null, "{{recording.notice}}"],
    ["Hello.", "Hello. {{recording.notice}}"],
  ])("%j gets the notice", (greeting, mended) => {
    expect(findings(agent({ recording, greeting }))).toEqual(['missing-notice "consent":"disclosure"']);
    expect(firstFix(agent({ recording, greeting })).greeting).toBe(mended);
  });

  test("with a notice that is only mistyped has that one finding", () => {
    for (const config of [{ greeting: "{{consent.notice}}" }, { greeting: "{{recording.notice}" }, { greting: "Hi" }])
      expect(findings(agent({ recording, ...config }))).toEqual([expect.not.stringContaining("missing-notice")]);
  });
});

describe("links", () => {
  test("a handoff stays on its channel", () => {
    const to = (own, channel) =>
      findings(
        agent({ channel: own, handoffs: [handoff("B")] }, { "b.agent.json": { id: id(9), config: { channel } } }),
      );
    expect(to(undefined, "text")).toEqual([`handoff-mismatch "${id(9)}"`]);
    expect([to("voice", undefined), to("text", "text"), to("voice", "fax")]).toEqual([[], [], []]);
  });

  test("a generated tool's name must be free", () => {
    const beside = { "b.tool.json": stored(1, "ask") };
    const clashes = [
      { tasks: [task()], tools: [{ tool_id: id(1) }] },
      { tasks: [task(), task()] },
      { handoffs: [handoff("Front desk")], tools: [inline("handoff_to_front_desk")] },
      { handoffs: [handoff("Front desk"), handoff("front-desk")] },
    ];
    expect(clashes.map((config) => findings(agent(config, beside)).join())).toEqual(
      ["ask", "ask", "Front desk", "front-desk"].map((name) => `duplicate-name "${name}"`),
    );
    const handoffs = [handoff("Счета 1"), handoff("Приём 2")];
    expect(findings(agent({ tasks: [task()], on_enter: { tool_id: id(1) }, handoffs }, beside))).toEqual([]);
  });

  test("`attach` stands in for the id of a tool, but not of a hook or of a task's tool", () => {
    const config = {
      tools: [{ tool_id: id(1) }],
      on_enter: { tool_id: id(2) },
      tasks: [task({ tools: [{ tool_id: id(3) }] })],
    };
    expect(findings(agent(config, { "tooldef.json": { attach: { "a.agent.json": ["*.tool.json"] } } }))).toEqual(
      [2, 3].map((last) => `unlinked-tool "${id(last)}"`),
    );
  });

  describe("unused-tool", () => {
    const levels = (beside) =>
      check(
        open({ "a.tool.json": stored(1, "load", set("userdata", "tier"), say("{{userdata.tier}}")), ...beside })
          .inProject,
      )
        .filter(({ rule }) => rule.code === "unused-tool")
        .map(({ severity }) => severity);
    const linking = (config) => agent({ tools: [{ tool_id: id(2) }], ...config });
    const prompt = "{{userdata.tier}}";

    test("is a warning only where a reader depends on the tool", () => {
      expect(levels(linking())).toEqual(["hint"]);
      expect(levels(linking({ prompt }))).toEqual(["warning"]);
      expect(levels({ ...linking({ prompt }), "tooldef.json": { userdata: ["tier"] } })).toEqual(["hint"]);
      expect(levels({ ...linking({ prompt }), "b.tool.json": set("userdata", "tier") })).toEqual(["hint"]);
    });

    test.each([
      ["no agent links by id", agent({})],
      ["a hook has it", linking({ on_exit: { tool_id: id(1) } })],
      ["a task has it", linking({ tasks: [task({ tools: [{ tool_id: id(1) }] })] })],
      ["it is attached", { ...linking(), "tooldef.json": { attach: { "a.agent.json": ["a.tool.json"] } } }],
      ["its agent is half typed", { ...linking(), "b.agent.json": `{ "tools": [{ "tool_id": "${id(1)}" }], "pro` }],
    ])("is quiet where %s", (_, beside) => expect(levels(beside)).toEqual([]));
  });

  describe("ids", () => {
    const beside = {
      "b.tool.json": { ...stored(1, "book"), description: "Books *now*." },
      "b.agent.json": { id: id(9), config: { name: "Billing" } },
    };
    const places = [
      [(text) => agent({ on_enter: { tool_id: text } }, beside), 1, "book", "b.tool.json"],
      [(text) => agent({ tasks: [task({ tools: [{ tool_id: text }] })] }, beside), 1, "book", "b.tool.json"],
      [(text) => agent({ handoffs: [handoff("B", text)] }, beside), 9, "Billing", "b.agent.json"],
      [
        (text) => ({ "a.tool.json": { kind: "handoff", config: { target_agent_id: text } }, ...beside }),
        9,
        "Billing",
        "b.agent.json",
      ],
    ];

    test.each(places)("complete by name, hover, and lead to their files: %#", (files, last, name, file) => {
      const blank = open(files("▮"));
      const offered = complete(blank.inProject, blank.cursor);
      expect(offered.map(({ label }) => label)).toEqual([name]);
      const { inProject, project, cursor } = open(files(`▮${id(last)}`));
      expect(applyEdits(blank.text, [{ ...offered[0].span, text: offered[0].text }])).toBe(open(files(name)).text);
      expect(hover(inProject, cursor).markdown).toContain(
        `\`${name}\`, in \`${file}\`.${last === 1 ? "\n\nBooks \\*now" : ""}`,
      );
      expect(
        definitions(inProject, cursor).map(({ path, start, end }) => [
          nameOf(path),
          project.text(path).slice(start, end),
        ]),
      ).toEqual([[file, `"${name}"`]]);
    });
  });
});

test("a prompt is not pointed to a hook, which its model cannot call", () => {
  const config = { prompt: "Call find_order.", tools: [inline("hang_up")], on_enter: inline("load_caller") };
  expect(messages(agent(config))).toEqual([expect.stringMatching(/The model has `hang_up`\.$/)]);
});

describe("an inline task", () => {
  test("with no name of its own is called by its entry's", () => {
    expect(messages(agent({ tasks: [task({ name: undefined, prompt: "{{vars.city}}" })] }))[0]).toContain(
      "the task `ask`",
    );
  });

  test("has its own variables, timezone and names, and the agent's channel", () => {
    const prompt = "{{vars.own}} {{vars.outer}} {{system_vars.date}} {{system_vars.direction}}";
    const inner = task({
      vars: [{ name: "own" }],
      prompt,
      tools: [inline("same", say("{{vars.own}} {{vars.outer}}"))],
    });
    const config = { channel: "text", timezone: "UTC", vars: [{ name: "outer" }], tools: [inline("same")] };
    expect(findings(agent({ ...config, tasks: [inner], prompt: "{{vars.own}} {{vars.outer}}" }))).toEqual([
      "undeclared-var {{vars.outer}}",
      "clock-needs-timezone {{system_vars.date}}",
      "always-empty {{system_vars.direction}}",
      "undeclared-var {{vars.outer}}",
      "undeclared-var {{vars.own}}",
    ]);
    expect(firstFix(agent({ tasks: [task({ prompt: "{{vars.city}}" })] })).tasks[0].task.vars).toEqual([
      { name: "city" },
    ]);
  });

  test("has its fields, hooks and prompt judged", () => {
    const inner = task({ timezone: "Mars", promt: "", on_enter: inline("a", say("{{args.a}}")) });
    expect(findings(agent({ tasks: [inner] }))).toEqual([
      'invalid-value "Mars"',
      'unknown-field "promt"',
      "hook-conflict {{args.a}}",
    ]);
    expect(findings(agent({ tools: [inline("find_slots")], tasks: [task({ prompt: "Call find_slots." })] }))).toEqual([
      "unknown-tool-name find_slots",
    ]);
  });

  test("may not hand off, in its own tools or in files", () => {
    const leaving = { kind: "handoff", config: { target_agent_id: id(9) } };
    expect(findings(agent({ tasks: [task({ tools: [inline("a", leaving)] })] }))).toEqual(['invalid-value "handoff"']);
    const file = { "t.tool.json": stored(1, "t", leaving) };
    const tools = [{ tool_id: id(1) }];
    expect(messages({ ...file, ...agent({ tasks: [task({ tools })] }) })).toEqual([
      expect.stringContaining("the task `Ask`"),
    ]);
    expect(findings({ ...file, ...agent({ tools, tasks: [task()] }) })).toEqual([]);
  });
});

test("an inline MCP server reads secrets, and nothing else", () => {
  const mcp = {
    url: `${API}/{{vars.a}}`,
    headers: { Authorization: "Bearer {{secrets.KEY}}", B: "{{userdata.b}} {{secrets.KY}}" },
  };
  expect(findings(agent({ mcps: [{ mcp }] }, { "tooldef.json": { secrets: ["KEY"] } }))).toEqual([
    "root-not-allowed {{vars.a}}",
    "root-not-allowed {{userdata.b}}",
    "unknown-secret {{secrets.KY}}",
  ]);
});

describe("a tool's name in the prompt", () => {
  const book = {
    ...tool({ slot_id: { enum: ["in_person"] } }, handler("return { next_free: input.args.slot_id };")),
    id: id(1),
    name: "book_slot",
    description: "Call old_name first.",
  };
  const beside = {
    "b.tool.json": book,
    "b.scenarios.json": { scenarios: [{ name: "s", results: { 0: { body: { order_ref: 1 } } } }] },
    "c.tool.json": named("not_mine", set("userdata", "last_visit")),
  };
  const config = {
    tools: [{ tool_id: id(1) }, inline("hang_up")],
    tasks: [{ ...task(), name: "take_address" }],
    handoffs: [handoff("FrontDesk")],
    vars: [{ name: "shop_name" }],
  };
  const unknown = (prompt, more, files) =>
    findings(agent({ ...config, prompt, ...more }, { ...beside, ...files }))
      .filter((each) => each.startsWith("unknown-tool-name"))
      .map((each) => each.split(" ")[1]);

  test("is reported after call, use and run", () => {
    expect(unknown('Call book_slots. Then use `not_mine`,\nor RUN "old_name" or run **handoff_to_sales**.')).toEqual([
      "book_slots",
      "not_mine",
      "old_name",
      "handoff_to_sales",
    ]);
    expect(firstFix(agent({ ...config, prompt: "É\ncall book_slots." }, beside)).prompt).toBe("É\ncall book_slot.");
  });

  test.each([
    ...["book_slot", "hang_up", "take_address", "handoff_to_frontdesk", "get_faq_answers"],
    ...["slot_id", "in_person", "next_free", "order_ref", "shop_name", "last_visit", "human_phone_number"],
    ...[
      "jo_doe@example.com",
      "my_file.pdf",
      "en_US",
      "snake_case",
      "a_{{vars.shop_name}}",
      "the other_thing",
      "mi_café",
    ],
  ])("is not %s", (word) => expect(unknown(`Use ${word} now, because_of recall a_b.`)).toEqual([]));

  test("is no word of a scenario file, in whatever case that is named", () => {
    const files = {
      "a.agent.json": { name: "Desk", prompt: "Use order_ref.", tools: [{ tool_id: id(1) }] },
      "b.tool.json": book,
    };
    expect(findings(files)).toEqual(["unknown-tool-name order_ref"]);
    expect(findings({ ...files, "B.Scenarios.JSON": beside["b.scenarios.json"] })).toEqual([]);
  });

  test("is judged only where all tools are known", () => {
    const attach = { "tooldef.json": { attach: { "a.agent.json": ["c.tool.json"] } } };
    const [one, two] = [[{ tool_id: id(5) }], [{ tool_id: id(5) }, { tool_id: id(6) }]];
    const prompt = "Call not_mine, or call find_slots.";
    expect(unknown(prompt, { mcps: [{ integration_id: id(4) }] })).toEqual([]);
    expect(unknown(prompt, { tools: one })).toEqual([]);
    expect(unknown(prompt, { tools: [{ toolid: id(1) }] })).toEqual([]);
    expect(unknown(prompt, { tools: undefined, tool: one })).toEqual([]);
    expect(unknown(prompt, { tools: two }, attach)).toEqual([]);
    expect(unknown(prompt, { tools: one }, attach)).toEqual(["find_slots"]);
    expect(unknown(prompt, { tools: undefined })).toEqual(["find_slots"]);
    expect(unknown(prompt, { tools: [] })).toEqual(["not_mine", "find_slots"]);
  });
});
