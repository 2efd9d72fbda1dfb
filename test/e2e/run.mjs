// Tests tooldef.vsix in real VS Code: in code-server where CODE_SERVER names its folder, and else in a download.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { runTests } from "@vscode/test-electron";
import AdmZip from "adm-zip";
import { bundle, load } from "./bundle.mjs";

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tooldef-e2e-")));
const copyOfExamples = (name) => {
  cpSync("examples", join(scratch, name), { recursive: true });
  return join(scratch, name);
};

try {
  new AdmZip("tooldef.vsix").extractAllTo(scratch);
  await runTests({
    vscodeExecutablePath: process.env.CODE_SERVER && (await bundle("launcher")),
    extensionDevelopmentPath: join(scratch, "extension"),
    extensionTestsPath: await bundle("suite"),
    launchArgs: [copyOfExamples("suite")],
  });
  assert.match(readFileSync(join(scratch, "summary.txt"), "utf8"), /^[1-9]\d* passed, 0 failed$/);

  if (process.env.CODE_SERVER) {
    const { runOnScreen } = await load("screen");
    assert.match(await runOnScreen(resolve("tooldef.vsix"), copyOfExamples("examples")), / 0 failed$/);
  } else console.log("The tests that look at the screen need CODE_SERVER, and were not run.");
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
