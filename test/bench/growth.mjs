// Whether ten times the input costs about ten times as much, on input that is meant to hurt.
import { join } from "node:path";
import { BIN, LspClient, uriOf } from "../support/lsp-client.mjs";
import { API, handler, http, named, say, set, textOf, tool } from "../support/tools.mjs";
import { inTurns, runNode, table, timed } from "./measure.mjs";
import { timeChangedTools } from "./sync.mjs";
import { writeProject } from "./tools.mjs";

const times = (count, make) => Array.from({ length: count }, (_, index) => make(index));
const fields = (count, value) => Object.fromEntries(times(count, (index) => [`key_${index}`, value]));

/** Each makes a file of about `n` hundred bytes, and says how `check` ends on it. */
const INPUTS = {
  "opening braces": [(n) => say("{".repeat(n * 100)), 0],
  "unclosed tokens": [(n) => say("{{args.a and so on, ".repeat(n * 5)), 1],
  escapes: [(n) => say(`${"\n".repeat(45)}{{nope}}`.repeat(n)), 1],
  "misspelt arguments": [
    (n) => ({ ...tool(fields(199, {})), operations: times(n * 2, (index) => say(`{{args.kye_${index}}}`)) }),
    1,
  ],
  "misspelt fields": [(n) => ({ kind: "say", config: fields(n * 7, 1) }), 1],
  "keys written and misread": [
    (n) => times(n, (index) => [set("tooldata", `key_${index}`), say(`{{tooldata.kye_${index}}}`)]).flat(),
    1,
  ],
  "tokens without quotes": [(n) => `{"url":"${API}","body":[${times(n * 10, () => "{{user}}")}]}`, 1],
  "syntax errors": [(n) => `{"url":"${API}","body":[${'"a" x } '.repeat(n * 12)}]}`, 1],
  "tokens in one URL": [
    (n) => http({ url: `${API}?${times(n * 4, (index) => `key${index}={{args.word}}`).join("&")}` }),
    0,
  ],
  credentials: [(n) => times(n, (index) => http({ headers: { Cookie: `session=0123456789-${index}` } })), 0],
  "reads in code": [(n) => tool({}, handler(times(n * 4, (index) => `void(input.args.key_${index});`).join("\n"))), 0],
};

const tools = (count) => times(count, (index) => [`${index}.tool.json`, named(`tool_${index}`, say("{{vars.shop}}"))]);

/** Each makes the files of a project. Ten times `n` is about ten times their bytes. */
const PROJECTS = {
  "`check`, N agents that each attach N tools (N = 40, 126, 400)"(n) {
    const count = Math.round(Math.sqrt(n * 80));
    const agents = times(count, (index) => [
      `${index}.agent.json`,
      { name: `Desk ${index}`, vars: [{ name: "shop" }] },
    ]);
    const paths = tools(count).map(([path]) => path);
    const attach = Object.fromEntries(agents.map(([path]) => [path, paths]));
    return [...tools(count), ...agents, ["tooldef.json", { attach }]];
  },
  "`check`, N tools that each name a lost tool, ten to an agent"(n) {
    const described = tools(n).map(([path, each], index) => [path, { ...each, description: `Call lost_${index}.` }]);
    const agents = times(n / 10, (index) => [
      `${index}.agent.json`,
      {
        name: `Desk ${index}`,
        vars: [{ name: "shop" }],
        tools: times(10, (at) => ({ tool_id: `tool_${index * 10 + at}` })),
      },
    ]);
    return [...described, ...agents];
  },
  "`check`, N tools of one agent that all name the same lost tool"(n) {
    const described = tools(n).map(([path, each]) => [path, { ...each, description: "Call lost_tool." }]);
    const links = times(n, (index) => ({ tool_id: `tool_${index}` }));
    return [...described, ["desk.agent.json", { name: "Desk", vars: [{ name: "shop" }], tools: links }]];
  },
  "`check`, N tools with an override each"(n) {
    const overrides = tools(n).map(([path]) => ({ files: [path], rules: { "unused-arg": "off" } }));
    return [...tools(n), ["tooldef.json", { overrides }]];
  },
};

/** The tool sends half as many entries as its scenario expects, and none of them is the same. */
const differingList = (n) => [
  ["a.tool.json", http({ method: "POST", url: API, body: times(n * 2.5, (id) => ({ id })) })],
  [
    "a.scenarios.json",
    { scenarios: [{ name: "s", expect: { requests: [{ body: times(n * 5, (id) => ({ id: -1 - id })) }] } }] },
  ],
];

/** The server hears that files of no concern to it have gone, as when a build's output is cleared, and answers. */
async function timeDeletions(folder, count) {
  const client = new LspClient();
  await client.start([folder]);
  await client.request("workspace/symbol", { query: "none" });
  const changes = times(count, (index) => ({ uri: uriOf(join(folder, `build/${index}/a.js`)), type: 3 }));
  const time = await timed(() => {
    client.notify("workspace/didChangeWatchedFiles", { changes });
    return client.request("workspace/symbol", { query: "none" });
  });
  client.stop();
  return time;
}

async function timeProjects(scratch, crowd) {
  const sizes = [20, 200, 2000];
  const growth = table("In a project", ...sizes.map((n) => `N = ${n}`));
  const row = async (name, inputs, time) => growth.row(name, ...(await inTurns(inputs, 1, time)));
  const written = (name, make) =>
    sizes.map((n) =>
      writeProject(join(scratch, name + n), Object.fromEntries(make(n).map(([path, each]) => [path, textOf(each)]))),
    );
  for (const [index, [name, make]] of Object.entries(PROJECTS).entries())
    await row(name, written(`project${index}-`, make), (folder) => timed(() => runNode([BIN, "check"], folder)));
  await row("4N delete events, among 1,000 tools", sizes, (n) => timeDeletions(crowd, 4 * n));
  await row("`test`, an expected list of 5N that differs", written("list", differingList), (folder) =>
    timed(() => runNode([BIN, "test"], folder, 1)),
  );
  for (const command of [["pull"], ["diff", "--format", "json"]])
    await row(`\`${command.join(" ")}\`, N/2 changed tools in one file`, sizes, (n) =>
      timeChangedTools(scratch, n / 2, command),
    );
  const numbers = (n) => [["a.tool.json", { method: "POST", url: API, body: Array(n * 4000).fill(0) }]];
  await row("`export` of 8N KB of numbers", written("export", numbers), (folder) =>
    timed(() => runNode([BIN, "export", "a.tool.json"], folder)),
  );
}

export async function timeGrowth({ scratch, crowd }) {
  await timeProjects(scratch, crowd);
  const growth = table("`check` on nothing but", "20 KB", "200 KB", "2 MB");
  for (const [name, [make, status]] of Object.entries(INPUTS)) {
    const folders = [200, 2000, 20_000].map((n) =>
      writeProject(join(scratch, `growth${n}`), { "a.tool.json": textOf(make(n)) }),
    );
    growth.row(
      name,
      ...(await inTurns(folders, 1, (folder) =>
        timed(() => runNode([BIN, "check", "--format", "json"], folder, status)),
      )),
    );
  }
}
