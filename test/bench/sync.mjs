// The sync commands, against the stand-in on loopback. So the figures have no network in them.
import assert from "node:assert/strict";
import { execFile } from "node:child_process";
import { mkdtempSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { BIN } from "../support/lsp-client.mjs";
import { KEY, StandIn } from "../support/talqing.mjs";
import { http, named, say, textOf } from "../support/tools.mjs";
import { inTurns, table, timed } from "./measure.mjs";
import { makeTool, writeProject } from "./tools.mjs";

/** Gives `work` a stand-in, a function that runs a command in a project of these files, and its folder. */
async function withWorkspace(scratch, files, work) {
  const talqing = await new StandIn().start();
  const cwd = writeProject(mkdtempSync(join(scratch, "sync")), { "tooldef.json": "{}", ...files });
  const env = { ...process.env, TALQING_BASE_URL: talqing.url, TALQING_API_KEY: KEY };
  const run = (args, expected = 0) =>
    new Promise((resolve, reject) =>
      execFile(process.execPath, [BIN, ...args], { cwd, env, maxBuffer: 2 ** 30 }, (error, stdout) =>
        (error?.code ?? 0) === expected ? resolve(stdout) : reject(error ?? new Error(`${args[0]} did not fail`)),
      ),
    );
  try {
    return await work(talqing, run, cwd);
  } finally {
    talqing.stop();
  }
}

export const timeSync = ({ scratch, seeds: [seed] }) =>
  withWorkspace(scratch, {}, async (talqing, run, folder) => {
    for (let index = 0; index < 200; index++)
      talqing.publish(talqing.save({ ...JSON.parse(makeTool(seed + index, 5000)), name: `tool${index}` }));
    for (let index = 0; index < 20; index++) {
      const tools = talqing.tools.slice(index * 10, index * 10 + 10).map(({ id }) => ({ tool_id: id }));
      talqing.publish(talqing.saveAgent({ name: `Desk ${index}`, timezone: "Europe/London", tools }));
    }
    assert.match(await run(["pull"]), /200 created.*20 created/);
    const figures = table("200 unchanged tools of 5 KB, and 20 agents", "tooldef");
    for (const args of [["diff"], ["pull"], ["push"], ["deploy", "--yes"]])
      figures.row(`\`${args[0]}\``, ...(await inTurns([args], 5, () => timed(() => run(args)))));
    assert.deepEqual(talqing.lines(/^(?!GET)/), []);

    const path = join(folder, "tools/tool0.tool.json");
    const deployEdit = () => {
      const tool = JSON.parse(readFileSync(path, "utf8"));
      writeFileSync(path, JSON.stringify({ ...tool, description: `${tool.description} More.` }));
      return timed(async () => assert.match(await run(["deploy", "--yes"]), /Saved 1 draft, and published 2/));
    };
    figures.row("`deploy`, after an edit of one tool", ...(await inTurns([deployEdit], 3, (work) => work())));
  });

/** Times a command on one file of `count` tools, each of which has changed on Talqing. */
export function timeChangedTools(scratch, count, args) {
  const toolsThat = (text) => Array.from({ length: count }, (_, index) => named(`tool${index}`, say(text), http()));
  return withWorkspace(scratch, { "all.tool.json": textOf(toolsThat("Old")) }, async (talqing, run) => {
    for (const tool of toolsThat("Old")) talqing.save(tool);
    await run(["pull"]);
    for (const tool of toolsThat("New")) talqing.save(tool);
    return timed(() => run(args, args[0] === "diff" ? 1 : 0));
  });
}
