// `test` on whole calls: two agents, hooks, a handoff and a tool with code, ten turns in each call.
import { join } from "node:path";
import { BIN } from "../support/lsp-client.mjs";
import { API, handler, http, named, say, set } from "../support/tools.mjs";
import { runNode, samplesOf, table } from "./measure.mjs";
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

export async function timeCalls({ scratch }) {
  function time(count) {
    const scenarios = Array.from({ length: count }, (_, index) => callFor(index + 1));
    const files = [
      ...TOOLS.map((tool) => [`${tool.name}.tool.json`, tool]),
      ...Object.entries({ ...AGENTS, "front.scenarios.json": { scenarios } }),
    ];
    const texts = files.map(([name, content]) => [name, JSON.stringify(content, null, 2)]);
    const folder = writeProject(join(scratch, `calls${count}`), Object.fromEntries(texts));
    return samplesOf(3, () => runNode([BIN, "test"], folder));
  }
  table("Whole calls", "100 calls", "1,000 calls").row("`test`, ten turns in each", await time(100), await time(1000));
}
