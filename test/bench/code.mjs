// The sandbox: its start, and a thousand runs.
import assert from "node:assert/strict";
import { join } from "node:path";
import { BIN, uriOf } from "../support/lsp-client.mjs";
import { handler, say, tool } from "../support/tools.mjs";
import { inTurns, runNode, samplesOf, table, timed, withServer } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const TOOL = tool(
  { cents: { type: "integer" } },
  {
    ...handler(`
      const price: string = (input.args.cents / 100).toLocaleString("en-US", { style: "currency", currency: "USD" });
      console.log("priced", input.args);
      return { price };`),
    publish_fields: [{ path: "price", store: "tooldata" }],
  },
  say("That is {{tooldata.price}}."),
);

const scenarios = (count) =>
  Array.from({ length: count }, (_, dollars) => ({
    name: `${dollars} dollars`,
    given: { args: { cents: dollars * 100 } },
    expect: { effects: [{ kind: "say", text: `That is $${dollars}.00.` }] },
  }));

const inEditor = (folder) =>
  withServer(folder, async (client) => {
    const [uri, scenarioFile] = ["a.tool.json", "a.scenarios.json"].map((name) => uriOf(join(folder, name)));
    client.open(uri, JSON.stringify(TOOL));
    const previews = await samplesOf(15, async () => {
      client.replace(uri, "priced", "pricedx");
      const { heard } = await client.request("tooldef/preview", { uri, values: { "args.cents": "250" } });
      assert.match(JSON.stringify(heard), /\$2\.50/);
    });
    const runs = await samplesOf(3, async () => {
      const { results } = await client.request("tooldef/runScenarios", { uri: scenarioFile });
      assert.deepEqual(results.at(-1).failures, []);
    });
    return { previews, runs };
  });

export async function timeCode({ scratch }) {
  const folders = [1, 1000].map((count) =>
    writeProject(join(scratch, `code${count}`), {
      "a.tool.json": JSON.stringify(TOOL),
      "a.scenarios.json": JSON.stringify({ scenarios: scenarios(count) }),
    }),
  );
  const samples = await inTurns(folders, 5, (folder) => timed(() => runNode([BIN, "test"], folder)));
  const figures = table("A tool with a code step", "1 scenario", "1,000 scenarios");
  figures.row("`test`", ...samples);
  const sessions = [await inEditor(folders[0]), await inEditor(folders[1])];
  figures.row("running them in the editor", ...sessions.map(({ runs }) => runs));
  figures.row("keystroke, then preview", ...sessions.map(({ previews }) => previews));
}
