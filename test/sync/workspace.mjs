// A folder and a stand-in for Talqing, with the built command line or a job between them.
import { execFile, execFileSync } from "node:child_process";
import { existsSync, readdirSync, rmSync, statSync } from "node:fs";
import { join } from "node:path";
import { onTestFinished } from "vitest";
import { accountIn, sync } from "../../server/src/service/sync";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { KEY, StandIn } from "../support/talqing.mjs";
import { say } from "../support/tools.mjs";

/** A developer's own Talqing variables must not lead a test to a real workspace. */
const INHERITED = Object.fromEntries(Object.entries(process.env).filter(([name]) => !name.startsWith("TALQING_")));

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
      const env = { ...INHERITED, TALQING_BASE_URL: talqing.url, TALQING_API_KEY: KEY, ...environment };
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
    ...gitIn(folder.root),
    talqing,
    job: (job, options, at = talqing) => jobIn(folder.root, at, { job, ...options }),
    /** Makes it a fresh checkout, as CI has. */
    forget: () => rmSync(folder.path(".tooldef"), { recursive: true, force: true }),
    runWith,
    run: (...args) => runWith({}, args),
    json: (name) => JSON.parse(folder.read(name)),
    edit: (name, before, after) => folder.write(name, folder.read(name).replace(before, after)),
    /** Those of the user's, without `.tooldef/`. */
    files: () => names().filter((name) => !/^\.(?:tooldef|git)\//.test(name)),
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
  await checkout.job("pull");
  checkout.talqing.requests.length = 0;
  return checkout;
}

/** Runs a job in this process, which is much cheaper than the command line. `output` has every message. */
export async function jobIn(root, talqing, request) {
  const account = accountIn({ TALQING_BASE_URL: talqing.url, TALQING_API_KEY: talqing.key });
  const result = await sync({ request: { paths: [], ...request }, account }, { folder: root });
  const lines = [
    ...result.messages.flatMap(({ text, advice }) => [text, advice]),
    result.stop?.message,
    result.summary,
  ];
  return { ...result, output: lines.filter(Boolean).join("\n") };
}

/** Runs git in a folder, whatever the user's own git settings say. */
export function gitIn(root) {
  const env = { ...process.env, GIT_CONFIG_GLOBAL: "/dev/null", GIT_CONFIG_NOSYSTEM: "1" };
  const identity = ["-c", "user.name=Test", "-c", "user.email=test@example.com", "-c", "init.defaultBranch=main"];
  const git = (...args) =>
    execFileSync("git", [...identity, ...args], { cwd: root, env, encoding: "utf8", stdio: "pipe" });
  function commit() {
    if (!existsSync(join(root, ".git"))) git("init");
    git("add", "--all");
    git("commit", "--allow-empty", "--message", "Change");
  }
  return { git, commit };
}
