// The end of `npm start`: shows tooldef at work in the terminal, and then in VS Code if that is here.
import { spawnSync } from "node:child_process";
import { resolve } from "node:path";

console.log("\n$ tooldef check examples/mistakes.tool.json\n");
const { status } = spawnSync(process.execPath, ["dist/tooldef.js", "check", "examples/mistakes.tool.json"], {
  stdio: "inherit",
});
// That file is meant to have errors, which is status 1.
if (status !== 1) process.exit(1);

// On Windows `code` is a batch file, which only a shell runs.
const shell = process.platform === "win32";
const args = [`--extensionDevelopmentPath=${resolve()}`, resolve("examples"), resolve("examples/mistakes.tool.json")];
const opened =
  spawnSync("code", shell ? args.map((each) => `"${each}"`) : args, { shell, stdio: "ignore", timeout: 30_000 })
    .status === 0;

console.log(
  opened
    ? "\nOpened examples/ in VS Code, with the extension loaded."
    : "\nVS Code could not be started by `code`. It is at https://code.visualstudio.com.",
);
console.log(
  'To install the extension, run `code --install-extension tooldef.vsix`, or "Extensions: Install from VSIX…" in VS Code.',
);
