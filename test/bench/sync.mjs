// `pull`, `diff` and `push`, against the stand-in on loopback. So the figures have no network in them.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { join } from "node:path";
import { promisify } from "node:util";
import { BIN } from "../support/lsp-client.mjs";
import { KEY, StandIn } from "../support/talqing.mjs";
import { inTurns, table, timed } from "./measure.mjs";
import { makeTool, writeProject } from "./tools.mjs";

export async function timeSync({ scratch, seeds: [seed] }) {
  const talqing = await new StandIn().start();
  for (let index = 0; index < 200; index++)
    talqing.save({ ...JSON.parse(makeTool(seed + index, 5000)), name: `tool${index}` });
  const cwd = writeProject(join(scratch, "sync"), { "tooldef.json": "{}" });
  const env = { ...process.env, TALQING_BASE_URL: talqing.url, TALQING_API_KEY: KEY };
  // Any status but 0 throws.
  const run = (command) => promisify(execFile)(process.execPath, [BIN, command], { cwd, env });
  try {
    assert.match((await run("pull")).stdout, /200 created/);
    const figures = table("200 unchanged tools of 5 KB", "tooldef");
    for (const command of ["diff", "pull", "push"])
      figures.row(`\`${command}\``, ...(await inTurns([command], 5, () => timed(() => run(command)))));
  } finally {
    talqing.stop();
  }
}
