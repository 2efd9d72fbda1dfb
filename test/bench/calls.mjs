// Whole calls in `test` and in the panel: two agents, hooks, a handoff and a tool with code, ten turns in each call.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, uriOf } from "../support/lsp-client.mjs";
import { API, handler, http, named, say, set } from "../support/tools.mjs";
import { runNode, samplesOf, table, withServer } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const storing = (path) => ({ publish_fields: [{ path, store: "userdata" }] });
const taking = (name, type, tool) => ({ ...tool, json_schema: { properties: { [name]: { type } } } });
const listed = (...names) => names.map((tool_id) => ({ tool_id }));
const BOOKING = `${API}/bookings/{{userdata.ref}}`;

const TOOLS = [
  named("find_guest", http({ url: `${API}/guests` }, storing("name"))),
  taking("user_message", "string", named("note", set("userdata", "last", "{{args.user_message}}"))),
  taking(
    "guests",
    "integer",
    named(
      "book",
      http({ method: "POST", url: `${API}/bookings`, body: "{{args.guests}}" }, storing("ref")),
      say("Booked."),
    ),
  ),
  taking(
    "guests",
    "integer",
    named("quote", { ...handler("return { sum: input.args.guests * 25 };"), ...storing("sum") }),
  ),
  named("pay", http({ method: "POST", url: `${BOOKING}/payments`, body: "{{userdata.sum}}" }), say("Paid.")),
  named("cancel", http({ method: "DELETE", url: BOOKING })),
];

const AGENTS = {
  "front.agent.json": {
    name: "Front",
    greeting: "Hello {{userdata.name}}.",
    on_enter: { tool_id: "find_guest" },
    on_user_turn_completed: { tool_id: "note" },
    tools: listed("book", "quote"),
    handoffs: [{ name: "Billing", agent_id: "Billing", description: "Money" }],
  },
  "billing.agent.json": { name: "Billing", prompt: "Help {{userdata.name}}.", tools: listed("pay", "cancel") },
};

const callFor = (guests) => ({
  name: `${guests} guests`,
  replies: { "GET /guests": { body: { name: "Ana" } } },
  call: [
    { user: "A table, please" },
    { tool: "book", args: { guests }, replies: { "POST /bookings": { body: { ref: `R${guests}` } } } },
    { user: "What will it cost?" },
    { tool: "quote", args: { guests } },
    { user: "I will pay now" },
    { tool: "handoff_to_billing" },
    { user: "By card" },
    { tool: "pay", expect: { requests: [{ url: { $contains: `/R${guests}/` } }] } },
    { user: "No, cancel it" },
    { tool: "cancel" },
  ],
  expect: { agent: "Billing", userdata: { sum: guests * 25 } },
});

const CALL_FILES = { ...AGENTS, ...Object.fromEntries(TOOLS.map((tool) => [`${tool.name}.tool.json`, tool])) };

const write = (folder, files) =>
  writeProject(
    folder,
    Object.fromEntries(Object.entries(files).map(([name, content]) => [name, JSON.stringify(content, null, 2)])),
  );

/** More tools, each of which reads a key that the one before writes. The settings attach each ten to an agent. */
function crowdOf(count) {
  const [files, attach] = [{}, {}];
  for (let at = 0; at < count; at++) {
    const team = `team${Math.floor(at / 10)}`;
    files[`t${at}.tool.json`] = named(`t${at}`, set("userdata", `k${at + 1}`, `{{userdata.k${at}}}`));
    files[`${team}.agent.json`] = { name: team };
    attach[`${team}.agent.json`] = [...(attach[`${team}.agent.json`] ?? []), `t${at}.tool.json`];
  }
  return { ...files, "tooldef.json": { attach } };
}

async function timeAgentPanel(folder, tools, turns) {
  const { call, ...scenario } = callFor(2);
  const talk = Array.from({ length: turns - call.length }, (_, at) => call[at % 2]);
  const scenarios = [{ ...scenario, call: [...talk, ...call] }];
  write(folder, { ...CALL_FILES, ...crowdOf(tools), "front.scenarios.json": { scenarios } });
  const inEditor = await withServer(folder, async (client) => {
    const uri = uriOf(join(folder, "front.agent.json"));
    client.open(uri, JSON.stringify(AGENTS["front.agent.json"]));
    const afterKeystroke = (method, params) =>
      samplesOf(15, async () => {
        client.replace(uri, "Hello", "Hellox");
        assert.equal((await client.request(method, { uri, ...params })).refusal, undefined);
      });
    return {
      "keystroke, then the transcript": await afterKeystroke("tooldef/preview", {
        scenario: scenario.name,
        values: {},
      }),
      "keystroke, then the map": await afterKeystroke("tooldef/map"),
    };
  });
  const run = (...args) => samplesOf(3, () => runNode([BIN, ...args], folder));
  return {
    ...inEditor,
    "`preview` of the call": await run("preview", "front.agent.json", "--scenario", scenario.name),
    "`map`": await run("map"),
  };
}

const timeTyping = (folder) =>
  withServer(folder, (client) => {
    const path = join(folder, "front.scenarios.json");
    const uri = uriOf(path);
    client.open(uri, readFileSync(path, "utf8"));
    return samplesOf(9, async () => {
      client.replace(uri, "A table", "A table!");
      const offered = await client.ask("completion", uri, { position: client.after(uri, '"tool": "') });
      assert.ok((offered.items ?? offered).some(({ label }) => label === "quote"));
      assert.deepEqual(await client.codes(uri), []);
    });
  });

export async function timeCalls({ scratch }) {
  const [few, many] = [100, 1000].map((count) => {
    const scenarios = Array.from({ length: count }, (_, index) => callFor(index + 1));
    return write(join(scratch, `calls${count}`), { ...CALL_FILES, "front.scenarios.json": { scenarios } });
  });
  const timeTest = (folder) => samplesOf(3, () => runNode([BIN, "test"], folder));
  const ofFile = table("Whole calls", "100 calls", "1,000 calls");
  ofFile.row("`test`, ten turns in each", await timeTest(few), await timeTest(many));
  ofFile.row("keystroke in a turn, with completion", await timeTyping(few), await timeTyping(many));

  const columns = [
    await timeAgentPanel(join(scratch, "short"), 0, 10),
    await timeAgentPanel(join(scratch, "long"), 0, 100),
    await timeAgentPanel(join(scratch, "crowded"), 1000, 10),
  ];
  const figures = table("One call", "10 turns", "100 turns", "10 turns, among 1,000 tools");
  for (const name of Object.keys(columns[0])) figures.row(name, ...columns.map((times) => times[name]));
}
