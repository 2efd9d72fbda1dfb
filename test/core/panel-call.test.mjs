// The transcript of a call in the panel: what it shows, how it is edited, and how it is saved.
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { applyEdits, loadTranscript, preview, runScenarios, saveScenario } from "#core";
import { nameOf, open } from "../support/core.mjs";
import { HOST } from "../support/run.mjs";
import { get, post, storing } from "../support/scenarios.mjs";
import { branch, named, say, set, textOf } from "../support/tools.mjs";

const { transcriptOf } = await loadTranscript();

const BOOK = {
  ...named(
    "book",
    say("One moment."),
    post("/bookings", { body: { n: "{{args.n}}" } }, storing("ref", "userdata")),
    say("It is {{userdata.ref}}."),
  ),
  json_schema: { properties: { n: { type: "integer", maximum: 9 } }, required: ["n"] },
};
const FILES = {
  "front.agent.json": {
    name: "Front",
    timezone: "UTC",
    greeting: "Hello {{userdata.name}}, it is {{system_vars.time}}.",
    on_enter: { tool: named("identify", get("/me", storing("name", "userdata"))) },
    on_exit: { tool: named("leave", set("userdata", "name", "gone")) },
    tools: [{ tool_id: "book" }, { tool_id: "cancel" }, { tool: named("bye", { kind: "end_call" }) }],
    handoffs: [{ name: "Billing", agent_id: "Billing", description: "Money", context: "summary", message: "Hold on." }],
  },
  "billing.agent.json": {
    name: "Billing",
    prompt: "Bill {{userdata.ref}}.",
    greeting: "Billing here.",
    tools: [{ tool_id: "cancel" }],
  },
  "book.tool.json": BOOK,
  "book.scenarios.json": {
    given: { userdata: { stale: 1 } },
    scenarios: [{ name: "books", given: { args: { n: 2 } }, replies: { "POST /bookings": { body: { ref: "A7" } } } }],
  },
  "cancel.tool.json": named(
    "cancel",
    branch("{{userdata.ref}}", "exists", undefined, { then: [post("/bookings/{{userdata.ref}}/cancel")] }),
  ),
};
const SCENARIO = {
  name: "s",
  given: { now: "2027-03-11T16:00:00Z" },
  replies: { "GET /me": { body: { name: "Ana" } } },
  call: [
    { user: "A table" },
    { tool: "book", like: "books" },
    { tool: "handoff_to_billing", args: { summary: "Pays" } },
    {
      tool: "cancel",
      replies: { "POST /bookings/*/cancel": { status: 204 } },
      expect: { requests: [{ method: "POST" }] },
    },
  ],
};
const ALL = { ...FILES, "front.scenarios.json": { scenarios: [SCENARIO] } };

const text = (pieces) => pieces.map((piece) => piece.text).join("");
const locate = ({ path, ...span }) => ({ uri: nameOf(path), ...span });
const shown = (choice, files = ALL) =>
  transcriptOf(open(files).inProject, { scenario: "s", values: {}, ...choice }, HOST, locate);
const draft = (...turns) => turns.map(({ values = {}, ...turn }) => ({ written: JSON.stringify(turn), values }));
const field = ({ turns }, position, label) =>
  turns[position].groups.flatMap(({ inputs }) => inputs).find((each) => each.label === label);

function linesOf(event) {
  if (event.kind === "agent") return `${event.agent} ${event.verb}${event.prompt ? `: ${text(event.prompt)}` : ""}`;
  if (event.kind !== "run") return event.kind === "speech" ? `“${text(event.text)}”` : event.text;
  const { name, args, steps, changes } = event;
  return [
    `${name}(${args.map(({ label, pieces }) => `${label} ${text(pieces)}`)})`,
    ...steps.flatMap(({ heard, statuses, rows }) => [
      ...statuses.map((status) => `${text(rows[0].pieces).replace(/.*\.com/, "")} ${status}`),
      ...heard.map(({ pieces }) => `“${text(pieces)}”`),
    ]),
    ...changes.map(({ key, before, after }) => `${key}: ${before ? text(before) : "nothing"} to ${text(after)}`),
  ];
}
const story = ({ turns }) =>
  turns.map(({ said, events, error }) => [said ?? [], events.flatMap(linesOf), error ?? []].flat());

/** The scenario file's new text, or the refusal. */
async function saved(choice, files = ALL, name = "new") {
  const answer = await saveScenario(open(files).inProject, { scenario: "s", values: {}, ...choice }, name, HOST);
  return answer.edits ? applyEdits(textOf(files["front.scenarios.json"] ?? ""), answer.edits) : answer;
}

async function failuresOf(file) {
  const { results } = await runScenarios(open({ "front.scenarios.json": file, ...FILES }).inProject, HOST);
  return results.at(-1).failures.map(({ message }) => message);
}

test("a transcript has what is said, sent and stored, and who takes over, in order", async () => {
  expect(story(await shown())).toEqual([
    ["Front answers", "identify()", "/me 200", 'name: nothing to "Ana"', "“Hello Ana, it is 4:00 PM.”"],
    ["A table"],
    ["book(n 2)", "“One moment.”", "/bookings 200", "“It is A7.”", 'ref: nothing to "A7"'],
    [
      'handoff_to_billing(summary "Pays")',
      "“Hold on.”",
      "leave()",
      'name: "Ana" to "gone"',
      "Billing takes over: Bill A7.",
      "“Billing here.”",
    ],
    ["cancel()", "/bookings/A7/cancel 204"],
    ["The person hangs up"],
  ]);
});

test("each turn offers the tools of whoever has the call, and none once it has ended", async () => {
  const { turns } = await shown();
  expect(turns[0].next.offers.map(({ turn }) => JSON.parse(turn))).toEqual([
    { tool: "book", like: "books" },
    { tool: "cancel" },
    { tool: "bye" },
    { tool: "handoff_to_billing" },
  ]);
  expect(turns[3].next).toMatchObject({ agent: "Billing", offers: [{ name: "cancel" }] });
  const ended = await shown({ turns: draft({ tool: "bye" }, { tool: "cancel" }) });
  expect([ended.turns[1].next, ended.turns[2].error]).toEqual([undefined, expect.stringMatching(/end/)]);
});

test("the words, arguments and replies of a turn, and the start of the call, can be changed", async () => {
  const first = await shown();
  const edits = [{ user: "Two" }, { "args.n": "3", [field(first, 2, "ref").name]: "B1" }, { "args.summary": "12" }, {}];
  const turns = first.draft.map((turn, at) => ({ ...turn, values: edits[at] }));
  const values = { now: "2027-03-11T09:00:00Z", [field(first, 0, "name").name]: "Bo" };
  const choice = { turns, values };
  const lines = story(await shown(choice)).flat();
  const expected = [
    "“Hello Bo, it is 9:00 AM.”",
    "Two",
    "book(n 3)",
    'handoff_to_billing(summary "12")',
    "/bookings/B1/cancel 204",
  ];
  expect(lines).toEqual(expect.arrayContaining(expected));

  const file = await saved(choice);
  expect(JSON.parse(file).scenarios[1]).toMatchObject({
    given: { now: values.now },
    replies: { "GET /me": { body: { name: "Bo" } } },
    call: [
      { user: "Two" },
      { like: "books", args: { n: 3 }, replies: { "POST /bookings": { body: { ref: "B1" } } } },
      {},
      SCENARIO.call[3],
    ],
  });
  expect(await failuresOf(file)).toEqual([]);
});

test("a turn opens as its tool's run, with the call's values and not those of the tool's scenarios", async () => {
  const { turns, runs, places } = await shown();
  const { id } = turns[2].events[0];
  const { inProject } = open({ [runs[id].uri]: BOOK, ...ALL });
  const run = await preview(inProject, { tool: runs[id].tool, unsaved: runs[id].scenario, values: {} }, HOST);
  const names = run.groups.flatMap(({ inputs }) => inputs.map(({ name }) => name));
  expect(run.heard.map(({ pieces }) => text(pieces))).toEqual(["One moment.", "It is A7."]);
  expect([names.includes("userdata.name"), names.includes("userdata.stale")]).toEqual([true, false]);
  expect(textOf(BOOK).slice(places[id].start, places[id].end)).toBe('"book"');
});

test("says where the scenario's `expect` does not hold, until the call is edited", async () => {
  const files = {
    ...FILES,
    "front.scenarios.json": { scenarios: [{ ...SCENARIO, expect: { userdata: { ref: "Z" } } }] },
  };
  const unmet = async (choice) => (await shown(choice, files)).turns.flatMap((turn) => turn.unmet);
  expect(await unmet()).toEqual(['The scenario expects "Z" at `userdata.ref`, but the call has "A7".']);
  expect(await unmet({ turns: [] })).toEqual([]);
});

test("a task is started with its arguments, offers its own tools, and hands the call back", async () => {
  const task = {
    name: "Survey",
    prompt: "Ask about {{vars.topic}}.",
    vars: [{ name: "topic" }],
    output: [{ name: "stars", type: "integer" }],
  };
  const files = { "front.agent.json": { name: "Front", tasks: [{ name: "survey", description: "Asks", task }] } };
  const turns = draft(
    { tool: "survey", values: { "args.topic": "tea" } },
    { tool: "submit_result", values: { "args.stars": "5" } },
  );
  const call = await shown({ turns }, files);
  expect(story(call).slice(1, 3)).toEqual([
    ['survey(topic "tea")', "Survey starts, as a task: Ask about tea."],
    ["submit_result(stars 5)", "Front goes on"],
  ]);
  expect(call.turns[1].next.offers.map(({ name }) => name)).toEqual(["submit_result", "finish_without_result"]);
});

test("a call that is in no file is shown, over the file's shared `given`", async () => {
  const files = { ...FILES, "front.scenarios.json": { given: SCENARIO.given, scenarios: [] } };
  const call = await shown({ unsaved: JSON.stringify({ replies: SCENARIO.replies, call: [{ user: "Hi" }] }) }, files);
  expect([call.scenario, story(call)[0].at(-1), story(call)[1]]).toEqual([
    undefined,
    "“Hello Ana, it is 4:00 PM.”",
    ["Hi"],
  ]);
});

test("a new call takes its hooks' replies from their scenarios, and saves only those that it asks for", async () => {
  const replies = { "GET /me": { body: { name: "Cy" } }, "GET /other": {} };
  const files = { ...FILES, "front.scenarios.json": { scenarios: [{ name: "knows", tool: "identify", replies }] } };
  expect(story(await shown({}, files))[0].at(-1)).toMatch(/Hello Cy/);
  expect(Object.keys(JSON.parse(await saved({}, files)).scenarios[1].replies)).toEqual(["GET /me"]);
});

test("a tool that is half typed stops the transcript from changing", async () => {
  const files = { ...ALL, "book.tool.json": textOf(BOOK).slice(0, -1) };
  expect(await shown({}, files)).toEqual({ refusal: "book.tool.json has a syntax error." });
});

test("a credential of one tool is starred out where another passes it on", async () => {
  const key = "9f8e7d6c5b4a3210";
  const book = named(
    "book",
    set("userdata", "auth", { api_key: key }),
    set("userdata", "ref", "{{userdata.auth.api_key}}"),
  );
  const { turns, curlOf } = await shown(
    { turns: draft({ tool: "book" }, { tool: "cancel" }) },
    { ...ALL, "book.tool.json": book },
  );
  expect(JSON.stringify(turns)).not.toContain(key);
  expect(curlOf(turns[2].events[0].steps[1].id)).toMatch(/bookings\/.*CREDENTIAL_/);
  expect(story({ turns })[2][1]).toContain("*".repeat(key.length));
});

describe("saving a call", () => {
  test("is refused at the turn that lacks a value, or that cannot happen", async () => {
    const turns = draft({ user: "Hi" }, { tool: "book", args: { n: 1 } });
    const call = await shown({ turns });
    expect(call.turns[2].isGuess).toBe(true);
    expect(await saved({ turns })).toEqual({
      refusal: "This call cannot be saved: in turn 2, `ref` in the reply to `POST /bookings` needs a value.",
      fields: [field(call, 2, "ref").name],
      turn: 2,
    });
    expect(await saved({ turns: draft({ tool: "nope" }) })).toMatchObject({
      refusal: expect.stringMatching(/turn 1.*nope/),
      turn: 1,
    });
  });

  test("over its scenario changes only what was edited", async () => {
    const turns = (await shown()).draft.slice(1);
    const [scenario] = JSON.parse(await saved({ turns, replace: true }, ALL, "s")).scenarios;
    expect(scenario).toMatchObject({ ...SCENARIO, call: SCENARIO.call.slice(1) });
  });

  test("gives a scenario that passes, and that shows as the call did", async () => {
    const first = await shown();
    const reply = first.turns[2].groups.at(-1).id;
    const bookingEdits = fc.record(
      {
        "args.n": fc.constantFrom("1", "10", null),
        [`${reply}body.ref`]: fc.constantFrom("B 1", "7", "null"),
        [`${reply}status`]: fc.constantFrom("201", "409", "no answer"),
      },
      { requiredKeys: [] },
    );
    const anyTurn = fc.oneof(
      fc.record({ user: fc.string() }),
      fc.record({ tool: fc.constant("book"), like: fc.constant("books"), values: bookingEdits }),
      fc.constant({ tool: "cancel", replies: SCENARIO.call[3].replies }),
      fc.constant({ tool: "cancel" }),
    );
    const ending = fc.constantFrom(
      [],
      [{ tool: "bye" }],
      [{ tool: "handoff_to_billing", values: { "args.summary": "x" } }, { tool: "cancel" }],
    );
    // A request that needs no reply is saved with an empty one, whose status is 200.
    const told = (call) => story(call).map((lines) => lines.map((line) => line.replace(/cancel $/, "cancel 200")));
    await fc.assert(
      fc.asyncProperty(fc.array(anyTurn, { maxLength: 5 }), ending, async (turns, last) => {
        const unsaved = JSON.stringify({ replies: SCENARIO.replies, call: [] });
        const choice = { unsaved, turns: draft(...turns, ...last), now: Date.UTC(2020, 0, 2) };
        const file = await saved(choice);
        expect(file).toBeTypeOf("string");
        expect(await failuresOf(file)).toEqual([]);
        expect(told(await shown({ scenario: "new" }, { ...FILES, "front.scenarios.json": file }))).toEqual(
          told(await shown(choice)),
        );
      }),
      { seed: 24, numRuns: 40 },
    );
  });
});
