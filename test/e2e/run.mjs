// Tests tooldef.vsix in real VS Code: in code-server where CODE_SERVER names its folder, and else in a download.
import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, realpathSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join, resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { runTests } from "@vscode/test-electron";
import AdmZip from "adm-zip";
import { build } from "esbuild";

const built = resolve(".vscode-test/e2e");
await build({
  entryPoints: ["launcher", "suite", "screen"].map((name) => `test/e2e/${name}.ts`),
  bundle: true,
  platform: "node",
  packages: "external",
  outdir: built,
});

const scratch = realpathSync(mkdtempSync(join(tmpdir(), "tooldef-e2e-")));
const copyOfExamples = (name) => {
  cpSync("examples", join(scratch, name), { recursive: true });
  return join(scratch, name);
};

try {
  new AdmZip("tooldef.vsix").extractAllTo(scratch);
  await runTests({
    vscodeExecutablePath: process.env.CODE_SERVER && join(built, "launcher.js"),
    extensionDevelopmentPath: join(scratch, "extension"),
    extensionTestsPath: join(built, "suite.js"),
    launchArgs: [copyOfExamples("suite")],
  });
  assert.match(readFileSync(join(scratch, "summary.txt"), "utf8"), /^[1-9]\d* passed, 0 failed$/);

  if (process.env.CODE_SERVER) {
    const { runOnScreen } = await import(pathToFileURL(join(built, "screen.js")).href);
    assert.match(await runOnScreen(resolve("tooldef.vsix"), copyOfExamples("examples")), / 0 failed$/);
  } else console.log("The tests that look at the screen need CODE_SERVER, and were not run.");
} finally {
  rmSync(scratch, { recursive: true, force: true, maxRetries: 5 });
}
