#!/usr/bin/env node
// Takes the arguments of the desktop executable, so that @vscode/test-electron can run the suite in code-server.
import { setTimeout } from "node:timers/promises";
import { parseArgs } from "node:util";
import { startWorkbench } from "./code-server";

const TIME_LIMIT_MS = 900_000;

async function launch(): Promise<number> {
  const {
    values,
    positionals: [folder = ""],
  } = parseArgs({ strict: false });
  const { page, host, visit, close } = await startWorkbench();
  try {
    let finish: (status: number) => void = () => {};
    const finished = new Promise<number>((resolve) => {
      finish = resolve;
    });
    await page.exposeFunction("codeAutomationExit", finish);
    await page.exposeFunction("codeAutomationLog", (_level: string, parts: unknown[]) => console.log(...parts));
    const payload = ["extensionDevelopmentPath", "extensionTestsPath"].map((name) => [
      name,
      `vscode-remote://${host}${values[name]}`,
    ]);
    await visit(folder, { payload: JSON.stringify(payload) });
    return await Promise.race([finished, setTimeout(TIME_LIMIT_MS, 1)]);
  } finally {
    await close();
  }
}

void launch().then(process.exit);
