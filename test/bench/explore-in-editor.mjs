// Exploring in the editor: how soon a save brings its finding, and what it costs the server meanwhile and afterwards.
import assert from "node:assert/strict";
import { readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { setTimeout } from "node:timers/promises";
import { uriOf } from "../support/lsp-client.mjs";
import { projectToExplore } from "./explore.mjs";
import { median, peakMegabytes, timed, withServer } from "./measure.mjs";
import { writeProject } from "./tools.mjs";

const TOOL = "t3.tool.json";

/** In the system's ticks of 10 ms. */
function ticksOf({ process }) {
  const [user, system] = readFileSync(`/proc/${process.pid}/stat`, "utf8").split(" ").slice(13, 15);
  return Number(user) + Number(system);
}

export async function timeExploreInEditor({ scratch }) {
  const files = projectToExplore(15);
  const folder = writeProject(join(scratch, "explore-editor"), files);
  const uri = uriOf(join(folder, TOOL));
  await withServer(folder, async (client) => {
    client.open(uri, files[TOOL]);
    // Without its guard, the tool can send a URL with a gap in it.
    client.replace(uri, '"{{userdata.booking_0}}"', '"{{userdata.customer}}"');
    const [saves, during, after] = [[], [], []];
    const typedIn = uriOf(join(folder, "t0.tool.json"));
    client.open(typedIn, files["t0.tool.json"]);
    const isFound = async () => (await client.codes(uri)).includes("gap-in-text");
    const keystroke = () =>
      timed(async () => {
        client.edit(typedIn, 0, 0, " ");
        await client.codes(typedIn);
        client.edit(typedIn, 0, 1, "");
      });

    for (let round = 0; round < 8; round++) {
      client.replace(uri, "/bookings0/", `/bookings0/${round}/`);
      assert.ok(!(await isFound()));
      writeFileSync(join(folder, TOOL), client.documents.get(uri).getText());
      client.notify("textDocument/didSave", { textDocument: { uri } });
      const start = performance.now();
      while (!(await isFound())) {
        assert.ok(performance.now() - start < 60_000, "the finding must come");
        await setTimeout(20);
        if (round % 2 === 1 && performance.now() - start > 200) during.push(await keystroke());
      }
      if (round % 2 === 0) saves.push(performance.now() - start);
      await setTimeout(1000);
    }
    for (const _ of during) after.push(await setTimeout(20).then(keystroke));

    console.log("\n| Exploring in the editor, 15 tools and 3 agents | |\n|---|--:|");
    console.log(`| a save as the server starts, to its finding | ${Math.round(saves[0])} ms |`);
    console.log(`| each later save, to its finding | ${Math.round(median(saves.slice(1)))} ms |`);
    console.log(`| a keystroke during a search | ${median(during)?.toFixed(1)} ms |`);
    console.log(`| a keystroke with no search | ${median(after)?.toFixed(1)} ms |`);
    if (process.platform !== "linux") return;
    await setTimeout(10_000);
    const ticks = ticksOf(client);
    await setTimeout(5000);
    console.log(`| processor time in 5 idle seconds | ${(ticksOf(client) - ticks) * 10} ms |`);
    console.log(`| the server's peak memory | ${Math.round(peakMegabytes(client))} MB |`);
  });
}
