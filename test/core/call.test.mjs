// The call machine: the order of events, and who has which values.
import { describe, expect, test } from "vitest";
import { fromRecord, jsonText, setupOf, worldOf } from "#core";
import {
  actionsIn,
  CallMachine,
  historyOf,
  outcomeOfCall,
  performRun,
  Roster,
  runOfTurn,
} from "../../shared/src/dialects/talqing/call";
import { open } from "../support/core.mjs";
import { HOST } from "../support/run.mjs";
import { http, named, say, set } from "../support/tools.mjs";

const plain = (value) => JSON.parse(jsonText(fromRecord(value)));
const inline = (name, ...operations) => ({ tool: named(name, ...operations) });
const handoff = (target_agent_id) => ({ kind: "handoff", config: { target_agent_id } });
const transfer = (config, more) => ({ kind: "transfer", config: { destination: "+442079460123", ...config }, ...more });

/** Plays turns from the first file's agent. A turn is a tool's name, `[name, args]` or `{ user }`. */
async function play(files, turns = [], given = {}, replies = {}) {
  const { inProject } = open(files);
  const roster = new Roster(inProject);
  const machine = new CallMachine(roster);
  const perform = (pending) =>
    performRun(pending, worldOf({ ...setupOf(undefined), replies: fromRecord(replies) }, HOST));
  let state = await machine.start(roster.agentAt(inProject.document.path), fromRecord(given), perform);
  for (const each of turns) {
    const [name, args = {}] = [each].flat();
    const turn = each.user ? { kind: "user", text: each.user } : { kind: "tool", name, args: fromRecord(args) };
    state = await machine.step(state, turn, perform);
  }
  const last = state;
  state = await machine.step(state, { kind: "hang-up" }, perform);
  const outcome = plain(outcomeOfCall(state));
  const said = outcome.effects.flatMap(({ text, message }) => text ?? message ?? []);
  return { ...outcome, said, last, error: last.failure?.message };
}
const one = (agent, ...rest) => play({ "a.agent.json": { name: "A", ...agent } }, ...rest);

describe("the start", () => {
  test("the greeting sees what on_enter wrote, and the prompt does not", async () => {
    const on_enter = inline("enter", set("userdata", "name", "Ana"));
    const call = await one({
      prompt: "For {{userdata.name}}.",
      greeting: " Hi \n {{userdata.no}} {{userdata.name}}.",
      on_enter,
    });
    expect(call).toMatchObject({ prompt: "For .", effects: [{ kind: "greeting", text: "Hi Ana." }] });
  });

  test("there is no greeting in a chat, or after on_enter ended the call", async () => {
    expect((await one({ greeting: "Hi", channel: "text" })).effects).toEqual([]);
    const call = await one({
      greeting: "Hi",
      on_enter: inline("e", { kind: "end_call" }),
      on_exit: inline("x", say("Bye")),
    });
    expect(call.said).toEqual(["Bye"]);
  });

  test("a failing hook keeps its writes, and the call goes on", async () => {
    const on_enter = inline("enter", set("userdata", "a"), http(), set("userdata", "b"));
    const call = await one({ greeting: "Hi", on_enter }, [], {}, { "GET *": { status: 500 } });
    expect([call.userdata, call.said, call.error]).toEqual([{ a: 1 }, ["Hi"], undefined]);
  });

  test("the greeting reads the notice of a recording", async () => {
    const recording = { consent: "disclosure", consent_notice: "We record." };
    expect((await one({ greeting: "Hi. {{recording.notice}}", recording })).said).toEqual(["Hi. We record."]);
  });
});

describe("sessions", () => {
  const greeting = "[{{system_vars.direction}}]";
  test("only a phone call has phone keys", async () => {
    expect((await one({ greeting })).said).toEqual(["[inbound]"]);
    expect((await one({ greeting }, [], { session: "web", system_vars: { direction: "outbound" } })).said).toEqual([
      "[]",
    ]);
    expect((await one({ greeting, channel: "video" })).said).toEqual(["[]"]);
  });

  test("a session must fit the channel", async () => {
    expect((await one({ channel: "text" }, [], { session: "phone" })).error).toMatch(/cannot have a phone call/);
  });

  test.each([
    ["phone", transfer(), undefined, "transfer"],
    ["web", transfer(), "session", undefined],
    ["web", transfer({ on_failure: "end_call" }), "session", undefined],
    ["web", transfer({}, { on_error: "continue" }), undefined, undefined],
    ["phone", { kind: "frontend_rpc", config: { method: "m" } }, "session", undefined],
    ["web", { kind: "frontend_rpc", config: { method: "m" } }, undefined, undefined],
  ])("on %s, %j fails as %s and ends by %s", async (session, operation, kind, end) => {
    const { last } = await one({ tools: [inline("t", operation)] }, ["t"], { session });
    expect([last.failure?.kind, last.end]).toEqual([kind, end]);
  });

  test("a transfer that nobody answers ends the call only if it is set to", async () => {
    const endOf = async (config) =>
      (await one({ tools: [inline("t", transfer(config))] }, ["t"], {}, { transfer: { error: "busy" } })).last.end;
    expect([await endOf({}), await endOf({ on_failure: "end_call" })]).toEqual([undefined, "transfer"]);
  });
});

describe("handoffs", () => {
  const files = {
    "a.agent.json": {
      id: "a",
      name: "A",
      vars: [
        { name: "desk", default: "front" },
        { name: "own", default: "x" },
      ],
      tools: [inline("note", set("userdata", "n", "late")), inline("go", handoff("b"))],
      handoffs: [{ name: "B desk", agent_id: "b", description: "d", message: "Over [{{userdata.n}}]" }],
      on_exit: inline("exit", say("exit {{vars.desk}}"), set("userdata", "n", "exit")),
    },
    "b.agent.json": {
      id: "b",
      name: "B",
      vars: [{ name: "desk", default: "back" }],
      prompt: "{{userdata.n}} {{vars.desk}} [{{vars.own}}] {{vars.sent}}",
      greeting: "Hi {{userdata.n}}",
      on_enter: inline("enter", say("enter")),
      tools: [inline("pay", say("paid"))],
    },
  };

  test.each([
    ["handoff_to_b_desk", ["Over []"]],
    ["go", []],
  ])("%s fills the prompt in before on_exit, with the target's variables", async (tool, message) => {
    const call = await play(files, ["note", tool], { vars: { sent: "s" } });
    expect(call).toMatchObject({ agent: "B", prompt: "late back [] s" });
    expect(call.said).toEqual([...message, "exit front", "enter", "Hi exit"]);
    expect(call.effects[0]).toMatchObject({ kind: "handoff", target_agent_id: "b" });
    expect([...actionsIn(call.last).keys()]).toEqual(["pay"]);
    expect(plain(runOfTurn(call.last).stores.get("userdata"))).toEqual({ n: "exit" });
  });

  test("a step leaves the state before it as it was", async () => {
    const [start, noted] = historyOf((await play(files, ["note", "go"])).last);
    expect([plain(start.userdata), plain(noted.userdata), noted.agent.agent.name]).toEqual([{}, { n: "late" }, "A"]);
  });

  test("a tool that is not there yet says how to get to it", async () => {
    expect((await play(files, ["pay"])).error).toMatch(/belongs to `B`. Hand off first, with `handoff_to_b_desk`/);
    expect((await play(files, ["nate"])).error).toMatch(/Did you mean `note`/);
    expect((await play(files, ["exit"])).error).toMatch(/hook `on_exit`/);
  });

  test("hooks that hand off in a circle stop at the 26th", async () => {
    const call = await one({ id: "a", on_enter: inline("again", handoff("a")) });
    expect([call.error, call.last.handoffs]).toEqual([expect.stringMatching(/only 25 times/), 25]);
  });

  test("no turn follows a handoff out of the project, or the end", async () => {
    const tools = [inline("go", handoff("z")), inline("bye", { kind: "end_call" })];
    expect((await one({ tools }, ["go", "bye"])).error).toMatch(/gone to `z`/);
    expect((await one({ tools }, ["bye", { user: "Wait" }])).error).toMatch(/already ended/);
  });
});

describe("tasks", () => {
  const task = {
    prompt: "{{vars.a}} {{vars.b}} {{vars.c}}",
    vars: [
      { name: "a", default: "task" },
      { name: "b", default: "task" },
      { name: "c", required: true },
    ],
    output: [{ name: "zip", type: "string", required: true }],
    tools: [inline("check", say("check {{vars.a}}"))],
    on_enter: inline("in", say("in")),
    on_exit: inline("out", say("out")),
    on_user_turn_completed: inline("heard", say("{{args.user_message}}!")),
  };
  const agent = {
    greeting: "Hi",
    vars: [{ name: "a", default: "agent" }],
    tools: [inline("own", say("own"))],
    tasks: [{ name: "address", description: "d", message: "Now", task }],
    on_exit: inline("bye", say("bye")),
  };
  const start = ["address", { c: 7 }];

  test("pause the agent, and lie under its variables", async () => {
    expect((await one(agent, [start])).prompt).toBe("agent task 7");
    const call = await one(agent, [start, { user: "Yes" }, "check", ["submit_result", { zip: "1" }], "own"]);
    expect(call.said).toEqual(["Hi", "Now", "in", "Yes!", "check agent", "out", "own", "bye"]);
    expect(call.agent).toBe("A");
  });

  test.each([
    [["address"], /needs `c`/],
    [[["address", { a: "1", c: "1" }]], /no argument `a`/],
    [["check"], /Start that first, with `address`/],
    [[start, "own"], /Finish the task first/],
    [[start, "submit_result"], /needs `zip`/],
  ])("%j is refused", async (turns, message) => {
    expect((await one(agent, turns)).error).toMatch(message);
  });
});
