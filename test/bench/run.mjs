// `npm run bench -- [--seed N] [PART…]`. docs/performance.md has the method.
import { mkdtempSync, realpathSync, rmSync } from "node:fs";
import { cpus, tmpdir } from "node:os";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { timeCalls } from "./calls.mjs";
import { timeClosedFiles } from "./closed-files.mjs";
import { timeCode } from "./code.mjs";
import { timeExplore } from "./explore.mjs";
import { timeExploreInEditor } from "./explore-in-editor.mjs";
import { timeFeatures } from "./features.mjs";
import { timeFiles } from "./files.mjs";
import { timeGrowth } from "./growth.mjs";
import { timeImport } from "./import.mjs";
import { timeThePanel } from "./panel.mjs";
import { comparePeers } from "./peers.mjs";
import { timeSamples } from "./samples.mjs";
import { timeSend } from "./send.mjs";
import { timeSync } from "./sync.mjs";
import { makeTool, writeProject } from "./tools.mjs";
import { timeUpdate } from "./update.mjs";

const PARTS = {
  peers: comparePeers,
  features: timeFeatures,
  samples: timeSamples,
  closed: timeClosedFiles,
  code: timeCode,
  files: timeFiles,
  update: timeUpdate,
  calls: timeCalls,
  explore: timeExplore,
  "explore-in-editor": timeExploreInEditor,
  panel: timeThePanel,
  import: timeImport,
  send: timeSend,
  growth: timeGrowth,
  sync: timeSync,
};
const { values, positionals } = parseArgs({
  options: { seed: { type: "string", default: "1" } },
  allowPositionals: true,
});
const seeds = [0, 1, 2].map((index) => Number(values.seed) * 10_000 + index);

console.log(
  `Node ${process.version} on ${cpus().length} cores of ${cpus()[0].model}, seed ${values.seed}. Each figure is a median.`,
);
const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tooldef-bench-")));
try {
  const others = Array.from({ length: 1000 }, (_, index) => [
    `tool${index}.tool.json`,
    makeTool(seeds[0] + 100 + index, 5000),
  ]);
  const crowd = writeProject(join(scratch, "crowd"), Object.fromEntries(others));
  for (const name of positionals.length > 0 ? positionals : Object.keys(PARTS))
    await PARTS[name]({ scratch, seeds, crowd });
} finally {
  rmSync(scratch, { recursive: true, force: true });
}
