// tooldef as npm installs it, beside VS Code's JSON server, ajv-cli and Spectral. All run on this process's Node.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { LspClient, uriOf } from "../support/lsp-client.mjs";
import { inTurns, peakMegabytes, runNode, table, timed } from "./measure.mjs";
import { makeCodeTool, makeTool, randomFrom, writeProject } from "./tools.mjs";

const JSON_SERVER =
  process.env.JSON_SERVER ??
  (process.env.CODE_SERVER &&
    join(
      process.env.CODE_SERVER,
      "share/code-server/lib/vscode/extensions/json-language-features/server/dist/node/jsonServerMain.js",
    ));

/** Only the part of our schema that is about a whole Talqing tool, so that the peers do no work that they need not. */
function fairSchema() {
  const shipped = JSON.parse(readFileSync("dist/schemas/tool.schema.json", "utf8"));
  const find = (schema) =>
    schema &&
    (schema.required?.includes("name") && schema.properties.operations
      ? schema
      : (find(schema.then) ?? find(schema.else)));
  return { $schema: shipped.$schema, ...find(shipped), definitions: shipped.definitions };
}

/** The `dist/index.js` of @stoplight/spectral-cli. It has 240 dependencies, so it is not among ours. */
const { SPECTRAL } = process.env;

let bin;

function install(scratch) {
  const npm = (...args) => execFileSync("npm", [...args, "--ignore-scripts", "--silent"], { encoding: "utf8" });
  const tarball = npm("pack", "--pack-destination", scratch).trim().split("\n").at(-1);
  npm("install", "--prefix", join(scratch, "installed"), "--offline", "--no-audit", join(scratch, tarball));
  bin = join(scratch, "installed/node_modules/tooldef/dist/tooldef.js");
}

async function ours(folder) {
  const client = new LspClient([bin, "lsp", "--stdio"]);
  await client.start([folder]);
  return Object.assign(client, { language: "tool-definition" });
}

async function jsonServer(folder) {
  const client = new LspClient([JSON_SERVER, "--stdio"]);
  await client.start([folder], { initializationOptions: { handledSchemaProtocols: ["file"] } });
  client.notify("json/schemaAssociations", [
    { uri: uriOf(join(folder, "../schema.json")), fileMatch: ["*.tool.json"] },
  ]);
  return Object.assign(client, { language: "json" });
}

const SERVERS = JSON_SERVER ? [ours, jsonServer] : [ours];

/** Types into a fresh pair of servers, at a new place each time. */
async function typing(folder, text, { strokes, at = /"text": "/g, alsoAsks = false }) {
  const uri = uriOf(join(folder, "typed.tool.json"));
  const clients = await Promise.all(SERVERS.map((start) => start(folder)));
  for (const client of clients) {
    // Each must see a mistake, or it is not doing the work.
    client.open(uri, text.replace('"kind": "', '"kind": "x'), client.language);
    assert.notDeepEqual(await client.codes(uri), []);
    client.replace(uri, '"kind": "x', '"kind": "');
    assert.deepEqual(await client.codes(uri), []);
    // In a large project the first answers come early. This waits for all of it, so that each keystroke gets a whole check.
    if (client.language === "tool-definition") await client.request("workspace/symbol", { query: "none" });
  }
  const { pick } = randomFrom(text.length);
  const places = [...text.matchAll(at)].map(({ index, 0: opening }) => index + opening.length);
  // From the end of the file to its start, so that a keystroke moves no place that is still to come.
  const offsets = Array.from({ length: strokes }, () => pick(places)).sort((a, b) => b - a);
  const samples = await inTurns(clients, strokes, (client, round) => {
    const position = client.documents.get(uri).positionAt(offsets[round]);
    const inToken = client.after(uri, "{{args.");
    return timed(async () => {
      client.notify("textDocument/didChange", {
        textDocument: { uri, version: 10 + round },
        contentChanges: [{ range: { start: position, end: position }, text: "x" }],
      });
      await client.ask("diagnostic", uri);
      if (alsoAsks) for (const method of ["completion", "hover"]) await client.ask(method, uri, { position: inToken });
    });
  });
  const memory = process.platform === "linux" ? clients.map((client) => [peakMegabytes(client)]) : [];
  for (const client of clients) client.stop();
  return { samples, memory };
}

const pooled = (runs) => SERVERS.map((_, index) => runs.flatMap((run) => run[index] ?? []));

/** Node writes its compile cache when a process ends by itself, as the server does when an editor closes. */
async function useServersOnce(folder, text) {
  for (const start of SERVERS) {
    const client = await start(folder);
    client.open(uriOf(join(folder, "typed.tool.json")), text, client.language);
    await client.codes(uriOf(join(folder, "typed.tool.json")));
    client.process.stdin.end();
    await once(client.process, "exit");
    client.stop();
  }
}

async function compareInEditor({ scratch, seeds, crowd }) {
  const alone = writeProject(join(scratch, "alone"), {});
  const small = makeTool(seeds[0], 5000);
  await useServersOnce(alone, small);
  async function overSeeds(folder, bytes, options) {
    const runs = [];
    for (const seed of seeds) runs.push(await typing(folder, makeTool(seed, bytes), options));
    return { samples: pooled(runs.map(({ samples }) => samples)), memory: pooled(runs.map(({ memory }) => memory)) };
  }

  if (!JSON_SERVER) console.log("\nSet CODE_SERVER or JSON_SERVER to run VS Code's JSON server beside tooldef.");
  const editor = table("In the editor", "tooldef", "JSON server", "Ratio");
  const medium = await overSeeds(alone, 100_000, { strokes: 100 });
  editor.versus("keystroke to diagnostics, 100 KB tool", medium.samples);
  editor.versus(
    "the same, with a completion and a hover",
    (await overSeeds(alone, 100_000, { strokes: 100, alsoAsks: true })).samples,
  );
  editor.versus("keystroke, 1 MB tool", (await overSeeds(alone, 1_000_000, { strokes: 20 })).samples);
  editor.versus("keystroke, 5 KB tool", (await overSeeds(alone, 5000, { strokes: 200 })).samples);
  editor.versus("keystroke, 5 KB tool in a project of 1,000", (await overSeeds(crowd, 5000, { strokes: 200 })).samples);
  editor.versus(
    "keystroke that leaves a syntax error, 100 KB tool",
    (await overSeeds(alone, 100_000, { strokes: 40, at: /"config": \{/g })).samples,
  );
  editor.versus(
    "keystroke in 300 lines of code",
    (await typing(alone, makeCodeTool(300), { strokes: 200, at: /\\"tax/g })).samples,
  );

  const starting = (folder) =>
    inTurns(SERVERS, 21, async (start) => {
      let client;
      const time = await timed(async () => {
        client = await start(folder);
        client.open(uriOf(join(folder, "typed.tool.json")), small, client.language);
        await client.codes(uriOf(join(folder, "typed.tool.json")));
      });
      client.stop();
      return time;
    });
  editor.versus("process start to first diagnostics", await starting(alone));
  editor.versus("the same, in a project of 1,000", await starting(crowd));
  if (medium.memory[0].length > 0) editor.versus("peak memory, editing the 100 KB tool", medium.memory, "MB");
}

async function compareOnCommandLine({ scratch, seeds, crowd }) {
  const tools = (count, bytes = 5000) =>
    writeProject(
      join(scratch, `check-${count}-${bytes}`),
      Object.fromEntries(
        Array.from({ length: count }, (_, at) => [`tool${at}.tool.json`, makeTool(seeds[0] + 100 + at, bytes)]),
      ),
    );
  const rows = [
    ["one file of 5 KB", tools(1)],
    ["50 files of 5 KB", tools(50)],
    ["200 files of 5 KB", tools(200)],
    ["1,000 files of 5 KB", crowd],
    ["one file of 1 MB", tools(1, 1_000_000)],
  ];
  const ajv = [
    resolve("node_modules/ajv-cli/dist/index.js"),
    "validate",
    "--strict=false",
    "-s",
    "../schema.json",
    "-d",
  ];
  const peers = [{ name: "ajv-cli", args: [...ajv, "*.tool.json"], rows, rounds: 11 }];
  if (SPECTRAL) {
    const then = { function: "schema", functionOptions: { schema: fairSchema(), allErrors: true } };
    writeFileSync(
      join(scratch, "ruleset.json"),
      JSON.stringify({ rules: { tool: { given: "$", severity: "error", then } } }),
    );
    const args = [SPECTRAL, "lint", "--ruleset", "../ruleset.json", "*.tool.json"];
    // It takes seconds, so it gets fewer rounds and not the largest rows.
    peers.push({ name: "Spectral", args, rows: rows.slice(0, 3), rounds: 3 });
  } else console.log("\nSet SPECTRAL to run Spectral beside tooldef.");

  const wrong = writeProject(join(scratch, "wrong"), {
    "a.tool.json": makeTool(seeds[0], 5000).replace('"kind": "', '"kind": "x'),
  });
  for (const { name, args, rows, rounds } of peers) {
    const commands = [[bin, "check"], args];
    // Each must see a mistake, or it is not doing the work. This run also fills Node's compile cache.
    for (const command of commands) runNode(command, wrong, 1);
    const terminal = table("On the command line", "tooldef", name, "Ratio");
    for (const [work, folder] of rows)
      terminal.versus(
        `\`check\`, ${work}`,
        await inTurns(commands, rounds, (command) => timed(() => runNode(command, folder))),
      );
  }
}

export async function comparePeers(inputs) {
  install(inputs.scratch);
  writeFileSync(join(inputs.scratch, "schema.json"), JSON.stringify(fairSchema()));
  await compareInEditor(inputs);
  await compareOnCommandLine(inputs);
}
