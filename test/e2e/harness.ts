import { setTimeout } from "node:timers/promises";

export type Cases = Record<string, () => Promise<unknown>>;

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
export async function eventually<T>(attempt: () => T | PromiseLike<T>, milliseconds = 30_000): Promise<NonNullable<T>> {
  const deadline = Date.now() + milliseconds;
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
