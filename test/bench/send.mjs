// `send`, against a server on loopback. So the figures have no network in them.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { BIN, uriOf } from "../support/lsp-client.mjs";
import { handler, http, named, textOf } from "../support/tools.mjs";
import { inTurns, samplesOf, table, timed, withServer } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const ROUNDS = 5;
const FETCHES = 10;
const SECRET = "a-value-for-the-benchmark";
const guests = (count) => JSON.stringify(Array.from({ length: count }, (_, id) => ({ id, name: `Guest ${id}` })));

/** A session's first press of **Send**. The user agrees at once. */
const sendFromPanel = (folder, text) =>
  withServer(folder, (client) => {
    const uri = uriOf(join(folder, "a.tool.json"));
    client.connection.onRequest("tooldef/approveSend", () => [[SECRET]]);
    client.open(uri, text);
    return timed(() => client.request("tooldef/send", { uri, values: {} }));
  });

export async function timeSend({ scratch }) {
  const replies = { "/small": guests(3), "/large": guests(25_000) };
  let received = 0;
  const server = createServer(({ url }, response) => {
    received++;
    response.end(replies[url]);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  const address = `http://127.0.0.1:${server.address().port}`;
  const get = (path) => http({ url: address + path, headers: { "X-Key": "{{secrets.KEY}}" } });
  const loop = `for (let n = 0; n < ${FETCHES}; n++) await fetch("${address}/small", { headers: { "X-Key": input.secrets.KEY } });`;
  const env = { SECRET_KEY: SECRET };
  const figures = table("`send`, on loopback", "command line", "panel");
  try {
    for (const [work, operation, requests] of [
      ["one request", get("/small"), 1],
      [`one request, with a reply of ${Math.round(replies["/large"].length / 1000)} KB`, get("/large"), 1],
      [`code that fetches ${FETCHES} times with a secret`, handler(loop), FETCHES],
    ]) {
      const text = textOf(named("a", operation));
      const cwd = writeProject(join(scratch, "send"), { "a.tool.json": text });
      const args = [BIN, "send", "a.tool.json", "--yes"];
      received = 0;
      figures.row(
        work,
        await samplesOf(ROUNDS, () => promisify(execFile)(process.execPath, args, { cwd, env, maxBuffer: 2 ** 30 })),
        ...(await inTurns([text], ROUNDS, () => sendFromPanel(cwd, text))),
      );
      assert.equal(received, 2 * ROUNDS * requests);
    }
  } finally {
    server.close();
  }
}
