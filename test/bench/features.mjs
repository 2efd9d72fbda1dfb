// Every other feature, through the interface that users call.
import assert from "node:assert/strict";
import { join } from "node:path";
import { BIN, uriOf } from "../support/lsp-client.mjs";
import { inTurns, runNode, samplesOf, table, timed, withServer } from "./measure.mjs";
import { makeTool, writeProject } from "./tools.mjs";

const SIZES = [5000, 100_000, 1_000_000];
const withMistakes = (text) => text.replaceAll("{{vars.", "{{var.").replace("Asked with", "{{var.shop}} Asked with");

const requestsOf = (client, uri, key) => {
  const position = client.after(uri, key);
  const range = { start: position, end: position };
  return {
    "quick fixes": () => client.ask("codeAction", uri, { range, context: { diagnostics: [] } }),
    references: () => client.ask("references", uri, { position, context: { includeDeclaration: true } }),
    rename: () => client.ask("rename", uri, { position, newName: "renamed" }),
    hover: () => client.ask("hover", uri, { position }),
    completion: () => client.ask("completion", uri, { position }),
    outline: () => client.ask("documentSymbol", uri),
    folding: () => client.ask("foldingRange", uri),
    formatting: () => client.ask("formatting", uri, { options: { tabSize: 3, insertSpaces: true } }),
    preview: () => client.request("tooldef/preview", { uri, values: {} }),
    "fix-all": () => client.ask("codeAction", uri, { range, context: { diagnostics: [], only: ["source.fixAll"] } }),
  };
};

/** Each request follows a keystroke, so that none finds its work already done. */
async function timeRequests(client, folder, text, key) {
  const uri = uriOf(join(folder, "typed.tool.json"));
  client.open(uri, text);
  await client.codes(uri);
  const times = {};
  for (const name of Object.keys(requestsOf(client, uri, key))) {
    if (name === "fix-all") client.replace(uri, client.documents.get(uri).getText(), withMistakes(text));
    times[name] = await samplesOf(9, async () => {
      client.replace(uri, "Asked with", "Asked withx");
      assert.ok(await requestsOf(client, uri, key)[name]());
    });
  }
  return times;
}

function scenariosFor(text, count) {
  const tool = JSON.parse(text);
  const results = {};
  const addResults = (operations, prefix) =>
    operations.forEach(({ publish_fields, then, else: otherwise }, index) => {
      if (publish_fields)
        results[prefix + index] = { body: { data: { [publish_fields[0].path.slice("data.".length)]: "x" } } };
      if (then) addResults(then, `${prefix}${index}.then.`);
      if (otherwise) addResults(otherwise, `${prefix}${index}.else.`);
    });
  addResults(tool.operations, "");
  const args = Object.fromEntries(
    Object.entries(tool.json_schema.properties).map(([name, { type }]) => [name, type === "string" ? "tea" : 7]),
  );
  const scenario = (index) => ({
    name: `case ${index}`,
    given: { args, userdata: { tier: `t${index}` } },
    results,
    expect: { ok: true, userdata: { tier: `t${index}` } },
  });
  return JSON.stringify({ scenarios: Array.from({ length: count }, (_, index) => scenario(index)) });
}

export async function timeFeatures({ scratch, seeds: [seed], crowd }) {
  const texts = SIZES.map((bytes) => makeTool(seed, bytes));
  const folders = texts.map((text, index) =>
    writeProject(join(scratch, `size${index}`), {
      "typed.tool.json": text,
      "typed.scenarios.json": scenariosFor(text, 1),
    }),
  );

  const column = (folder, text, key) => withServer(folder, (client) => timeRequests(client, folder, text, key));
  const columns = [];
  for (const [index, text] of texts.entries()) columns.push(await column(folders[index], text, "{{args.a"));
  columns.push(await column(crowd, texts[0], "{{userdata.t"));
  const editor = table("Keystroke, then", "5 KB", "100 KB", "1 MB", "5 KB among 1,000");
  for (const name of Object.keys(columns[0])) editor.row(name, ...columns.map((times) => times[name]));

  const terminal = table("Command", "5 KB", "100 KB", "1 MB");
  // The mistakes are errors, so a run that leaves one fails.
  const fixing = await inTurns(texts, 5, (text) => {
    const folder = writeProject(join(scratch, "mistakes"), { "typed.tool.json": withMistakes(text) });
    return timed(() => runNode([BIN, "check", "--fix"], folder));
  });
  terminal.row("`check --fix`", ...fixing);
  for (const command of ["preview", "test", "export"]) {
    const samples = await inTurns(folders, 5, (folder) =>
      timed(() => runNode([BIN, command, "typed.tool.json"], folder)),
    );
    terminal.row(`\`${command}\``, ...samples);
  }

  const many = writeProject(join(scratch, "scenarios"), {
    "a.tool.json": texts[0],
    "a.scenarios.json": scenariosFor(texts[0], 1000),
  });
  table("Scenarios", "tooldef").row(
    "`test`, 1,000 scenarios of a 5 KB tool",
    await samplesOf(5, () => runNode([BIN, "test"], many)),
  );
}
