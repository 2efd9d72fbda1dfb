// A folder and a stand-in for Talqing, with the built command line between them.
import { execFile } from "node:child_process";
import { readdirSync, statSync } from "node:fs";
import { onTestFinished } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { KEY, StandIn } from "../support/talqing.mjs";
import { say } from "../support/tools.mjs";

export const saying = (name, text, more = {}) => ({ name, operations: [say(text)], ...more });
export const textIn = (tool) => tool.operations[0].config.text;
export const WRITES = /^PATCH|^POST (?!.*validate)/;

export async function standIn(...tools) {
  const talqing = await new StandIn().start();
  onTestFinished(() => talqing.stop());
  for (const tool of tools) talqing.save(tool);
  return talqing;
}

export function checkoutOf(talqing, files = {}) {
  const folder = folderWith(files);
  const runWith = (environment, args, cwd = folder.root) =>
    new Promise((resolve) => {
      const env = { ...process.env, TALQING_BASE_URL: talqing.url, TALQING_API_KEY: KEY, ...environment };
      execFile(process.execPath, [BIN, ...args], { cwd, env }, (error, stdout, stderr) =>
        resolve({ status: error?.code ?? 0, stdout, stderr, output: stdout + stderr }),
      );
    });
  const names = () =>
    readdirSync(folder.root, { recursive: true })
      .filter((name) => statSync(folder.path(name)).isFile())
      .sort();
  return {
    ...folder,
    talqing,
    runWith,
    run: (...args) => runWith({}, args),
    json: (name) => JSON.parse(folder.read(name)),
    edit: (name, before, after) => folder.write(name, folder.read(name).replace(before, after)),
    /** Those of the user's, without `.tooldef/`. */
    files: () => names().filter((name) => !name.startsWith(".tooldef")),
    /** The text of every file whose path starts so. */
    everything: (start = "") =>
      names()
        .filter((name) => name.startsWith(start))
        .map(folder.read)
        .join("\n"),
  };
}

/** A checkout that is in step with these tools, and whose requests so far are forgotten. */
export async function pulled(...tools) {
  const checkout = checkoutOf(await standIn(...tools));
  await checkout.run("pull");
  checkout.talqing.requests.length = 0;
  return checkout;
}
