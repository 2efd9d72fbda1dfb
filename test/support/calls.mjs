// A small project of two agents and a task, for tests of whole calls.
import { applyEdits, runScenarios, updateScenarios } from "#core";
import { open } from "./core.mjs";
import { HOST } from "./run.mjs";
import { fileOf, get, post, storing } from "./scenarios.mjs";
import { API, http, named, say, set } from "./tools.mjs";

const taking = (properties, tool) => ({ ...tool, json_schema: { properties } });

export const PROJECT = {
  "front.agent.json": {
    name: "Front",
    timezone: "Europe/Oslo",
    vars: [{ name: "desk", default: "front" }],
    greeting: "Hello {{userdata.name}}, this is {{vars.desk}}.",
    on_enter: { tool: named("look_up", get("/guest", { silent: true, ...storing("name", "userdata") })) },
    on_user_turn_completed: {
      tool: taking({ user_message: {} }, named("note", set("userdata", "last", "{{args.user_message}}"))),
    },
    tools: [{ tool_id: "book" }, { tool_id: "cancel" }, { tool: named("bye", { kind: "end_call" }) }],
    handoffs: [{ name: "Billing", agent_id: "Billing", description: "Money" }],
    tasks: [
      {
        name: "verify",
        description: "Checks who calls",
        task: {
          name: "Verify",
          prompt: "Ask for {{vars.what}}.",
          vars: [{ name: "what" }],
          output: [{ name: "passed", type: "boolean", description: "Whether it fits", required: true }],
          tools: [{ tool: named("send_code", post("/codes")) }],
        },
      },
    ],
  },
  "billing.agent.json": {
    name: "Billing",
    prompt: "Help {{userdata.name}}.",
    tools: [
      { tool: taking({ sum: { type: "integer" } }, named("refund", post("/refunds", { body: "{{args.sum}}" }))) },
    ],
  },
  "book.tool.json": taking(
    { guests: { type: "integer" } },
    named("book", post("/bookings", { body: { n: "{{args.guests}}" } }, storing("ref", "userdata")), say("Booked.")),
  ),
  "book.scenarios.json": {
    given: { args: { guests: 2 }, userdata: { ref: "OLD" } },
    scenarios: [{ name: "books", replies: { "POST /bookings": { body: { ref: "A7" } } }, expect: { ok: true } }],
  },
  "cancel.tool.json": named("cancel", http({ method: "DELETE", url: `${API}/bookings/{{userdata.ref}}` })),
};

export const GUEST = { "GET /guest": { body: { name: "Ana" } } };
export const BOOK = { tool: "book", like: "books" };

/** The files of the project, with a file of one call first. */
export const withCall = (call, more, files) => ({
  "front.scenarios.json": fileOf({ replies: GUEST, call, ...more }),
  ...PROJECT,
  ...files,
});

export const callReport = (files) => runScenarios(open(files).inProject, HOST);

export const callFailures = async (files) =>
  (await callReport(files)).results.flatMap(({ failures }) => failures.map(({ message }) => message));

/** The project after an update of its first file. */
export async function callUpdated(files) {
  const { inProject, text } = open(files);
  const { updates, edits } = await updateScenarios(inProject, HOST);
  const after = applyEdits(text, edits);
  return { updates, scenario: JSON.parse(after).scenarios[0], files: { ...files, [Object.keys(files)[0]]: after } };
}
