// What all the tests in VS Code share, inside its extension host and outside.
import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { setTimeout } from "node:timers/promises";

export type Cases = Record<string, () => Promise<unknown>>;

/** How long any wait may take. It is long, since a loaded machine is slow to start TypeScript's server or a search. */
export const PATIENCE_MS = 90_000;

/** Runs the cases in order, and returns the summary line. */
export async function runCases(cases: Cases, onFailure?: (name: string) => Promise<unknown>): Promise<string> {
  let failed = 0;
  for (const [name, run] of Object.entries(cases)) {
    const start = Date.now();
    try {
      await run();
      console.log(`ok   ${name} (${Date.now() - start} ms)`);
    } catch (error) {
      failed++;
      console.log(`FAIL ${name}\n${(error as Error).stack}`);
      await onFailure?.(name);
    }
  }
  const summary = `${Object.keys(cases).length - failed} passed, ${failed} failed`;
  console.log(summary);
  return summary;
}

/** Tries until `attempt` gives something truthy without throwing. */
export async function eventually<T>(attempt: () => T | PromiseLike<T>): Promise<NonNullable<T>> {
  const deadline = Date.now() + PATIENCE_MS;
  let cause: unknown;
  while (Date.now() < deadline) {
    try {
      const result = await attempt();
      if (result) return result;
    } catch (error) {
      cause = error;
    }
    await setTimeout(100);
  }
  throw new Error(`never came true: ${attempt} ${cause ?? ""}`);
}

/** Repeats an action, or an assertion, until it does not throw. */
export async function retry(action: () => unknown): Promise<void> {
  await eventually(async () => {
    await action();
    return true;
  });
}

export interface Files {
  read(path: string): string;
  /** Anything but a string is written as JSON. */
  write(path: string, content: unknown): void;
}

export const filesIn = (folder: string): Files => ({
  read: (path) => readFileSync(join(folder, path), "utf8"),
  write(path, content) {
    mkdirSync(dirname(join(folder, path)), { recursive: true });
    writeFileSync(join(folder, path), typeof content === "string" ? content : JSON.stringify(content, null, 2));
  },
});
