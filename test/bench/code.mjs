// The sandbox: its start, and a thousand runs.
import { join } from "node:path";
import { BIN } from "../support/lsp-client.mjs";
import { handler, say, tool } from "../support/tools.mjs";
import { inTurns, runNode, table, timed } from "./measure.mjs";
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

export async function timeCode({ scratch }) {
  const folders = [1, 1000].map((count) =>
    writeProject(join(scratch, `code${count}`), {
      "a.tool.json": JSON.stringify(TOOL),
      "a.scenarios.json": JSON.stringify({ scenarios: scenarios(count) }),
    }),
  );
  const samples = await inTurns(folders, 5, (folder) => timed(() => runNode([BIN, "test"], folder)));
  table("Code", "1 scenario", "1,000 scenarios").row("`test` of a tool with a code step", ...samples);
}
