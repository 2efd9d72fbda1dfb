// Findings for the files that are not open, each of which has one mistake.
import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { BIN, uriOf } from "../support/lsp-client.mjs";
import { inTurns, runNode, samplesOf, table, timed, withServer } from "./measure.mjs";
import { makeTool, writeProject } from "./tools.mjs";

const PATIENCE_MS = 60_000;

/** Waits until the server has sent the diagnostics of so many files, with findings or without. */
async function told(client, count, withFindings) {
  const isWanted = ({ params }) => params?.diagnostics && params.diagnostics.length > 0 === withFindings;
  for (const end = Date.now() + PATIENCE_MS; client.received.filter(isWanted).length < count; await sleep(2))
    if (Date.now() > end) throw new Error(`The server did not tell of ${count} files.`);
}

async function timeSession(folder, count) {
  const start = performance.now();
  return withServer(folder, async (client) => {
    await told(client, count, true);
    const listing = performance.now() - start;
    const settings = JSON.stringify({ userdata: ["tier", "plan"], secrets: ["KEY"] });
    client.open(uriOf(join(folder, "tooldef.json")), settings);
    return { listing, clearing: await timed(() => told(client, count, false)) };
  });
}

export async function timeClosedFiles({ scratch, seeds: [seed] }) {
  const columns = [];
  for (const count of [50, 1000]) {
    const files = Array.from({ length: count }, (_, index) => [
      `tool${index}.tool.json`,
      makeTool(seed + 100 + index, 5000).replace("{{userdata.tier}}", "{{userdata.plan}}"),
    ]);
    const folder = writeProject(join(scratch, `closed${count}`), Object.fromEntries(files));
    const [sessions] = await inTurns([folder], 3, () => timeSession(folder, count));
    columns.push({ sessions, checking: await samplesOf(3, () => runNode([BIN, "check"], folder)) });
  }
  const figures = table("A finding in each closed file", "50 files", "1,000 files");
  const ofSessions = (part) => columns.map(({ sessions }) => sessions.map((each) => each[part]));
  figures.row("process start to all of them listed", ...ofSessions("listing"));
  figures.row("an edit of the settings, to all of them gone", ...ofSessions("clearing"));
  figures.row("`check`, printing them", ...columns.map(({ checking }) => checking));
}
