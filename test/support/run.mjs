// Dry runs in memory, with the built sandbox.
import { readFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename } from "node:path";
import { transformSync } from "esbuild";
import { dryRun, FileInProject, jsonText, runRecord, scenariosIn, setupOf, withOverrides, worldOf } from "#core";
import { open } from "./core.mjs";
import { textOf } from "./tools.mjs";

const require = createRequire(import.meta.url);
const ENTRY = transformSync(readFileSync("server/src/host/sandbox/index.ts", "utf8"), { loader: "ts", format: "cjs" });

/** The sandbox as the server gets it, from its real entry. `load` gives the parts that the entry requires. */
export function sandboxWith(load = (name) => require(`../../dist/sandbox-${name}.js`)) {
  const module = {};
  new Function("require", "module", ENTRY.code)((path) => load(basename(path)), module);
  return module.exports.sandbox;
}

export const HOST = { sandbox: sandboxWith() };

/** Runs the first tool of `a.tool.json`. `set` has what `--set` would, and `beside` the project's other files. */
export function runOf(content, scenario, { set = {}, beside = {}, world = {} } = {}) {
  const { inProject, project } = open({
    "a.scenarios.json": `{"scenarios":[${scenario ? textOf(scenario) : ""}]}`,
    "a.tool.json": content,
    ...beside,
  });
  const { dialect, tools } = inProject.subject;
  const setup = withOverrides(setupOf(scenariosIn(inProject.document)[0]), Object.entries(set), dialect, tools[0]);
  return dryRun(new FileInProject(inProject.subject, project), tools[0], setup, { ...worldOf(setup, HOST), ...world });
}

/** The run as `preview --format json` prints it. */
export const runText = async (...args) => jsonText(runRecord(await runOf(...args)));
export const run = async (...args) => JSON.parse(await runText(...args));
export const firstStep = async (content, given) => (await run(content, { given })).steps[0];

/** A world that gives these replies in turn, to any call but that of code. */
export const replying = (...replies) => ({
  world: {
    reply: ({ kind }) =>
      kind === "code" || replies.length === 0 ? undefined : { status: 200, headers: new Map(), ...replies.shift() },
  },
});
