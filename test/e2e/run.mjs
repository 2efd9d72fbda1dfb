// Tests tooldef.vsix in real VS Code: in code-server where CODE_SERVER names its folder, and else in a download.
// Arguments name the files of suite/ and screen/ to run. With none, all run.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readdirSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runTests } from "@vscode/test-electron";
import AdmZip from "adm-zip";
import { bundle, load } from "./bundle.mjs";

const wanted = process.argv.slice(2);
const areasIn = (folder) =>
  readdirSync(`test/e2e/${folder}`)
    .map((name) => name.replace(/\.ts$/, ""))
    .filter((area) => wanted.length === 0 || wanted.includes(area));

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tooldef-e2e-")));
const copyOfExamples = (name) => {
  cpSync("examples", join(scratch, name), { recursive: true });
  return join(scratch, name);
};

try {
  new AdmZip("tooldef.vsix").extractAllTo(scratch);
  const [inHost, onScreen] = [areasIn("suite"), areasIn("screen")];
  assert.ok(inHost.length + onScreen.length > 0, `There are no tests for ${wanted}.`);
  if (inHost.length > 0) {
    await runTests({
      vscodeExecutablePath: process.env.CODE_SERVER && (await bundle("launcher")),
      extensionDevelopmentPath: join(scratch, "extension"),
      extensionTestsPath: await bundle("in-host", { AREAS: JSON.stringify(inHost) }),
      launchArgs: [copyOfExamples("suite")],
    });
    assert.match(readFileSync(join(scratch, "summary.txt"), "utf8"), /^[1-9]\d* passed, 0 failed$/);
  }

  if (!process.env.CODE_SERVER) console.log("The tests that look at the screen need CODE_SERVER, and were not run.");
  else if (onScreen.length > 0) {
    const { runOnScreen } = await load("on-screen");
    const summaries = await runOnScreen(resolve("tooldef.vsix"), onScreen, (area) =>
      copyOfExamples(`${area}/examples`),
    );
    for (const summary of summaries) assert.match(summary, / 0 failed$/);
  }
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
