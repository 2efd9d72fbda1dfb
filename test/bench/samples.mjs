// Completion of what the replies in a tool's scenarios hold.
import assert from "node:assert/strict";
import { join } from "node:path";
import { uriOf } from "../support/lsp-client.mjs";
import { API, http, named, say } from "../support/tools.mjs";
import { samplesOf, table, withServer } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const fetching = http(
  { method: "GET", url: `${API}/order` },
  { publish_fields: [{ path: "order", store: "userdata" }] },
);
const telling = say("It is {{userdata.order.field0}}");

function scenarios(count, fields) {
  const order = (at) => Object.fromEntries(Array.from({ length: fields }, (_, index) => [`field${index}`, `v${at}`]));
  const scenario = (at) => ({ name: `case ${at}`, replies: { "GET /order": { body: { order: order(at) } } } });
  return { scenarios: Array.from({ length: count }, (_, at) => scenario(at)) };
}

export async function timeSamples({ scratch }) {
  function completing(typed, count, fields) {
    const tools = { writer: named("writer", fetching, telling), reader: named("reader", telling) };
    const folder = writeProject(join(scratch, "samples"), {
      "writer.tool.json": JSON.stringify(tools.writer),
      "writer.scenarios.json": JSON.stringify(scenarios(count, fields), null, 2),
    });
    return withServer(folder, (client) => {
      const uri = uriOf(join(folder, `${typed}.tool.json`));
      client.open(uri, JSON.stringify(tools[typed], null, 2));
      return samplesOf(15, async () => {
        client.replace(uri, "It is", "It isx");
        const answer = await client.ask("completion", uri, { position: client.after(uri, "{{userdata.order.") });
        assert.equal((answer.items ?? answer).length, fields);
      });
    });
  }

  const figures = table("Keystroke, then completion from samples", "1 reply of 10 fields", "1,000 replies of 50");
  for (const [label, typed] of Object.entries({ "in the tool that has them": "writer", "in another tool": "reader" }))
    figures.row(label, await completing(typed, 1, 10), await completing(typed, 1000, 50));
}
