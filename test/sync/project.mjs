// A project of tools, a task and two agents, to deploy to a stand-in.
import { expect } from "vitest";
import { named } from "../support/tools.mjs";
import { checkoutOf, saying, standIn, textIn } from "./workspace.mjs";

const handoffTo = (name) => ({ name, description: `For ${name}.`, agent_id: name });

/** No file has an id. The two agents hand off to each other, and a tool of one hands off too. */
export const PROJECT = {
  "tooldef.json": { environments: { staging: { vars: { host: "staging.example.com" } }, production: {} } },
  "book.tool.json": saying("book", "Booked"),
  "note.tool.json": saying("note", "Noted"),
  "escalate.tool.json": named("escalate", { kind: "handoff", config: { target_agent_id: "Billing" } }),
  "collect.task.json": {
    name: "Collect",
    prompt: "Ask.",
    tools: [{ tool_id: "note" }],
    output: [{ name: "email", type: "string", description: "Their address.", required: true }],
  },
  "front.agent.json": {
    name: "Front",
    prompt: "Greet.",
    vars: [{ name: "host", default: "api.example.com" }],
    tools: [{ tool_id: "book" }, { tool_id: "escalate" }],
    handoffs: [handoffTo("Billing")],
  },
  "billing.agent.json": {
    config: {
      name: "Billing",
      prompt: "Bill.",
      tasks: [{ name: "collect", description: "Collects.", task_id: "Collect" }],
      handoffs: [handoffTo("Front")],
    },
  },
};

/** What calls run, in short. */
export function liveIn(talqing) {
  const toolsOf = ({ tools }) => tools.map((tool) => `${tool.name}: ${textIn(tool) ?? "hands off"}`);
  const entries = talqing.agents
    .filter((agent) => agent.published_version)
    .map((agent) => talqing.running(agent))
    .map((live) => [live.name, [live.prompt, ...toolsOf(live), ...live.tasks.flatMap(toolsOf), ...live.handoffs]]);
  return Object.fromEntries(entries);
}
export const LIVE = {
  Front: ["Greet.", "book: Booked", "escalate: hands off", "Billing"],
  Billing: ["Bill.", "note: Noted", "Front"],
};

export async function project() {
  const checkout = checkoutOf(await standIn(), PROJECT);
  const deploy = (options, at) => checkout.job("deploy", { env: "staging", approved: true, ...options }, at);
  return { ...checkout, deploy };
}

export async function deployed() {
  const checkout = await project();
  expect((await checkout.deploy()).status).toBe("ok");
  checkout.talqing.requests.length = 0;
  return checkout;
}
