// `send`, against a server on loopback. So the figures have no network in them.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { once } from "node:events";
import { createServer } from "node:http";
import { join } from "node:path";
import { promisify } from "node:util";
import { BIN } from "../support/lsp-client.mjs";
import { handler, http, named, textOf } from "../support/tools.mjs";
import { samplesOf, table } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const ROUNDS = 5;
const FETCHES = 10;
const guests = (count) => JSON.stringify(Array.from({ length: count }, (_, id) => ({ id, name: `Guest ${id}` })));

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
  const env = { SECRET_KEY: "a-value-for-the-benchmark" };
  const figures = table("`send`, on loopback", "tooldef");
  try {
    for (const [work, operation, requests] of [
      ["one request", get("/small"), 1],
      [`one request, with a reply of ${Math.round(replies["/large"].length / 1000)} KB`, get("/large"), 1],
      [`code that fetches ${FETCHES} times with a secret`, handler(loop), FETCHES],
    ]) {
      const cwd = writeProject(join(scratch, "send"), { "a.tool.json": textOf(named("a", operation)) });
      const args = [BIN, "send", "a.tool.json", "--yes"];
      received = 0;
      figures.row(
        work,
        await samplesOf(ROUNDS, () => promisify(execFile)(process.execPath, args, { cwd, env, maxBuffer: 2 ** 30 })),
      );
      assert.equal(received, ROUNDS * requests);
    }
  } finally {
    server.close();
  }
}
