// `tooldef explore` on the command line, on a small project and a large one.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { median, samplesOf } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const API = "https://api.example.com";
const say = (text) => ({ kind: "say", config: { text } });
const publishing = (store, ...keys) => ({
  silent: true,
  publish_fields: keys.map(([path, key]) => ({ path, key, store })),
});
const http = (method, path, more) => ({ kind: "http", config: { method, url: API + path }, ...more });
const code = (body, more) => ({
  kind: "code",
  config: { source_ts: `export default function handler(input) {\n${body}\n}` },
  ...more,
});
const guarded = (key, operations) => ({
  kind: "if",
  config: { left: `{{userdata.${key}}}`, op: "exists" },
  then: operations,
  else: [say("Not yet.")],
});

/** Tools come in fours: search, book, price and cancel, with keys of their own. Two have code. All need `customer`. */
function toolAt(index) {
  const group = Math.floor(index / 4);
  const [slots, booking] = [`slots_${group}`, `booking_${group}`];
  const kinds = [
    [
      http("GET", `/slots${group}/{{userdata.customer}}`, publishing("tooldata", ["slots", "slots"])),
      code(
        `const slots = input.tooldata.slots.filter((slot) => slot.size === input.args.size);\nreturn { slots, note: input.args.note ?? "" };`,
        publishing("userdata", ["slots", slots]),
      ),
    ],
    [
      guarded(slots, [
        http("POST", `/bookings${group}`, publishing("userdata", ["id", booking])),
        say("Booked, size {{args.size}}."),
      ]),
    ],
    [
      code(
        `const hour = Number(input.system_vars.now.slice(11, 13));\nreturn { price: (input.args.size === "large" ? 9 : 5) + (hour > 17 ? 2 : 0) + (input.userdata.${booking} ? 0 : ${group}) };`,
        publishing("tooldata", ["price", "price"]),
      ),
      say("It costs {{tooldata.price}} pounds."),
    ],
    [
      guarded(booking, [
        http("DELETE", `/bookings${group}/{{userdata.${booking}}}`),
        { kind: "set_variable", config: { key: booking, value: "", store: "userdata" } },
      ]),
    ],
  ];
  const properties = { size: { enum: ["small", "medium", "large"] }, note: { type: "string" } };
  const replies = {
    [`GET /slots${group}/*`]: {
      body: {
        slots: [
          { id: 1, size: "small" },
          { id: 2, size: "large" },
        ],
      },
    },
    [`POST /bookings${group}`]: { body: { id: `B${group}` } },
    [`DELETE /bookings${group}/*`]: {},
  };
  const own = Object.entries(replies).filter((_, at) => at === [0, 1, -1, 2][index % 4]);
  const userdata = { customer: "c1", [slots]: [{ id: 1 }], [booking]: "B" };
  const scenario = (size) => ({
    name: size,
    given: { args: { size, note: "Soon" }, userdata },
    replies: Object.fromEntries(own),
  });
  return [
    {
      name: `tool_${index}`,
      json_schema: { properties, required: ["size"] },
      operations: [guarded("customer", kinds[index % 4])],
    },
    { scenarios: [scenario("small"), scenario("large")] },
  ];
}

/** A correct project of three agents that share the tools out, and hand off to each other. */
export function projectToExplore(tools) {
  const files = {};
  for (let index = 0; index < tools; index++)
    [files[`t${index}.tool.json`], files[`t${index}.scenarios.json`]] = toolAt(index);
  const identify = { name: "identify", operations: [http("GET", "/me", publishing("userdata", ["id", "customer"]))] };
  const names = ["A", "B", "C"];
  for (const [at, name] of names.entries()) {
    const own = Array.from({ length: tools }, (_, index) => index).filter((index) => Math.floor(index / 4) % 3 === at);
    files[`${name}.agent.json`] = {
      name,
      timezone: "Europe/London",
      greeting: "Hello.",
      tools: [{ tool: identify }, ...own.map((index) => ({ tool_id: `tool_${index}` }))],
      handoffs: names
        .filter((other) => other !== name)
        .map((other) => ({ name: other, agent_id: other, description: "More." })),
    };
  }
  return Object.fromEntries(Object.entries(files).map(([name, content]) => [name, JSON.stringify(content, null, 2)]));
}

export async function timeExplore({ scratch }) {
  const probe = join(scratch, "memory.cjs");
  writeFileSync(probe, 'process.on("exit", () => process.stderr.write(String(process.resourceUsage().maxRSS)));');
  console.log(
    "\n| `tooldef explore`, 3 agents, half of the tools with code | Time | Memory | Runs |\n|---|--:|--:|--:|",
  );
  for (const [tools, rounds, ...options] of [
    [15, 5],
    [200, 1],
    [15, 1, "--save"],
    [200, 1, "--save"],
  ]) {
    const cwd = writeProject(join(scratch, `explore${tools}${options}`), projectToExplore(tools));
    let last;
    const samples = await samplesOf(rounds, () => {
      last = spawnSync(
        process.execPath,
        ["--require", probe, resolve("dist/tooldef.js"), "explore", "--format", "json", ...options],
        { cwd },
      );
    });
    const { findings, explored, unexplored } = JSON.parse(last.stdout);
    assert.deepEqual([findings, explored.tools], [[], tools + 3]);
    assert.ok(!unexplored.some(({ reason }) => reason.includes("its limit")), "the search must end by itself");
    const megabytes = Math.round(Number(last.stderr) / 1024);
    console.log(
      `| ${[`${tools} tools`, ...options].join(", ")} | ${Math.round(median(samples))} ms | ${megabytes} MB | ${explored.runs} |`,
    );
  }
}
