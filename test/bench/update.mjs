// `test --update`: recording a thousand scenarios, and mending them after a change of the tool.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { BIN, uriOf } from "../support/lsp-client.mjs";
import { API, http, say, tool } from "../support/tools.mjs";
import { inTurns, runNode, samplesOf, table, timed, withServer } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const booking = (words) =>
  tool(
    { guests: { type: "integer" } },
    http(
      { method: "POST", url: `${API}/bookings`, body: { guests: "{{args.guests}}" } },
      { publish_fields: [{ path: "reference", store: "userdata" }] },
    ),
    say(`${words} {{userdata.reference}}.`),
  );

const scenarios = (count) =>
  Array.from({ length: count }, (_, guests) => ({
    name: `${guests} guests`,
    given: { args: { guests } },
    replies: { "POST /bookings": { body: { reference: `R${guests}` } } },
  }));

export async function timeUpdate({ scratch }) {
  function project(count, words, file = JSON.stringify({ scenarios: scenarios(count) }, null, 2)) {
    const files = { "a.tool.json": JSON.stringify(booking(words)), "a.scenarios.json": file };
    return writeProject(join(scratch, `update${count}`), files);
  }

  /** The time of an update, and the file that it leaves. */
  async function update(count, words, file) {
    const folder = project(count, words, file);
    const time = await timed(() => runNode([BIN, "test", "--update"], folder));
    const text = readFileSync(join(folder, "a.scenarios.json"), "utf8");
    assert.equal(text.split(words).length - 1, count);
    return { time, text };
  }

  const record = (count) => update(count, "Booked as");
  const mend = async (count) => update(count, "Your reference is", (await record(count)).text);
  const figures = table("`test --update`", "100 scenarios", "1,000 scenarios");
  for (const [label, work] of Object.entries({ "writing each `expect`": record, "mending one text in each": mend }))
    figures.row(label, ...(await inTurns([100, 1000], 5, async (count) => (await work(count)).time)));

  function inEditor(count) {
    const folder = project(count, "Booked as");
    const uri = uriOf(join(folder, "a.scenarios.json"));
    return withServer(folder, (client) =>
      samplesOf(5, async () => assert.ok((await client.request("tooldef/updateScenarios", { uri })).edits)),
    );
  }
  figures.row("writing each `expect`, in the editor", await inEditor(100), await inEditor(1000));
}
