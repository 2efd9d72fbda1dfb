// Runs the cases of suite/ inside VS Code's extension host.
import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { type Cases, runCases } from "./harness";
import { folder } from "./host";

/** The files to run, which the bundler fills in. */
declare const AREAS: string[];

export async function run(): Promise<void> {
  const cases: Cases = {};
  for (const area of AREAS) Object.assign(cases, (await import(`./suite/${area}.ts`)).cases);
  const summary = await runCases(cases);
  // An extension host that is killed exits with 0, so the runner also asks for this.
  writeFileSync(join(folder, "..", "summary.txt"), summary);
  assert.match(summary, / 0 failed$/);
}
