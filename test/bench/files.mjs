// Code and prompts in files of their own: a keystroke, `extract`, and the edits that reach every such file.
import assert from "node:assert/strict";
import { join } from "node:path";
import { BIN, uriOf } from "../support/lsp-client.mjs";
import { code, file, tool } from "../support/tools.mjs";
import { inTurns, runNode, samplesOf, table, timed, withServer } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const lines = (count, line) => Array.from({ length: count }, (_, index) => line(index)).join("\n");

const CODE = `export default async function handler(input) {
${lines(148, (n) => `  const part${n} = Math.round(input.args.total * ${n}) / 100;\n  console.log("part", part${n});`)}
  return { note: "MARK", wrong: input.args.totl };
}`;
const HELPER = lines(30, (n) => `export const times${n} = (value: number) => value * ${n};`);
const PROMPT = `${lines(250, (n) => `${n}. When the guest asks about "{{vars.shop}}", answer in one short sentence, please.`)}\nMARK {{userdate.a}}`;

const withCode = (source) => JSON.stringify(tool({ total: { type: "number" } }, code(source)), null, 2);
const withPrompt = (prompt) => JSON.stringify({ name: "A", vars: [{ name: "shop" }], prompt }, null, 2);

/** Each row's projects: with the text in its string, and in a file. The first file is the one that is typed in. */
const ROWS = {
  "300 lines of code": [{ "a.tool.json": withCode(CODE) }, { "a.ts": CODE, "a.tool.json": withCode(file("./a.ts")) }],
  "the same, with a helper of 30 lines": [
    { "a.tool.json": withCode(`${HELPER.replaceAll("export ", "")}\n${CODE}`) },
    { "a.ts": `import { times1 } from "./lib";\n${CODE}`, "lib.ts": HELPER, "a.tool.json": withCode(file("./a.ts")) },
  ],
  "a prompt of 20 KB": [
    { "a.agent.json": withPrompt(PROMPT) },
    { "a.md": PROMPT, "a.agent.json": withPrompt(file("./a.md")) },
  ],
};

const keystrokes = ({ folder, files }) =>
  withServer(folder, async (client) => {
    const [[name, text]] = Object.entries(files);
    const uri = uriOf(join(folder, name));
    client.open(uri, text);
    const samples = await samplesOf(150, async () => {
      client.replace(uri, "MARK", "MARKx");
      assert.match((await client.codes(uri)).join(), /undeclared-arg|unknown-root/);
    });
    return samples.slice(50);
  });

const READER = "export default (input) =>\n  input.userdata.tier + input.args.total;";

/** Extracts the code of many tools, and then times the requests that reach all of those files. */
async function timeProject(scratch, count) {
  const tools = Array.from({ length: count }, (_, index) => [
    `t${index}.tool.json`,
    JSON.stringify({ ...tool({ total: { type: "number" } }, code(READER)), name: `t_${index}` }),
  ]);
  const folder = writeProject(join(scratch, `extract${count}`), Object.fromEntries(tools));
  const extract = [await timed(() => runNode([BIN, "extract"], folder))];
  return withServer(folder, async (client) => {
    const uri = uriOf(join(folder, "t0.ts"));
    client.open(uri, READER);
    const at = { position: client.after(uri, "userdata.t"), context: { includeDeclaration: true }, newName: "level" };
    const files = tools.map(([name]) => ({
      oldUri: uriOf(join(folder, name)),
      newUri: uriOf(join(folder, "in", name)),
    }));
    const reachingAll = (request) =>
      samplesOf(5, async () => {
        const answer = await request();
        assert.ok(Object.keys(answer.changes ?? answer).length >= count);
      });
    return {
      "`extract`": extract,
      "references of a key that all read": await reachingAll(() => client.ask("references", uri, at)),
      "renaming that key": await reachingAll(() => client.ask("rename", uri, at)),
      "moving every tool": await reachingAll(() => client.request("workspace/willRenameFiles", { files })),
    };
  });
}

export async function timeFiles({ scratch }) {
  const figures = table("Keystroke, then findings", "In the string", "In a file");
  for (const [row, [label, projects]] of Object.entries(ROWS).entries()) {
    const contenders = projects.map((files, index) => ({
      files,
      folder: writeProject(join(scratch, `files${row}${index}`), files),
    }));
    figures.row(label, ...(await inTurns(contenders, 3, keystrokes)).map((sessions) => sessions.flat()));
  }
  const columns = [await timeProject(scratch, 20), await timeProject(scratch, 1000)];
  const project = table("Code in files", "20 tools", "1,000 tools");
  for (const name of Object.keys(columns[0])) project.row(name, ...columns.map((times) => times[name]));
}
