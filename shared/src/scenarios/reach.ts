// Which steps a scenario runs, as far as can be told without running it, and given that it passes.
import type { Dialect } from "../model/dialect";
import type { Step, Tool } from "../model/document";
import { bare, dig, type Fields, fieldsOf, listIn } from "../model/value";
import { ABSENT } from "./matching";
import { replyOf } from "./world";

export type Reach = "surely" | "maybe" | "never";

export function reachOf(tool: Tool, dialect: Dialect, results: Fields, expect: Fields): Map<string, Reach> {
  const paths = listIn(expect.get("paths"));
  const named = [...fieldsOf(expect.get("steps"))].flatMap(([path, step]) => (step === ABSENT ? [] : [`${path}.`]));
  const isNamed = (path: string) => named.some((each) => each.startsWith(`${path}.`));
  const fails = (path: string) => {
    const { error, status } = replyOf(results.get(path) ?? null);
    return error !== undefined || status >= 400;
  };
  const mayFail = expect.get("ok") === false || expect.get("model") === "error" || Boolean(bare(expect.get("error")));
  // A failure that no reply accounts for could come anywhere.
  const start = mayFail && ![...results.keys()].some(fails) ? "maybe" : "surely";
  const reach = new Map<string, Reach>();

  function walk(steps: readonly Step[], prefix: string, before: Reach): void {
    let state = before;
    for (const [index, step] of steps.entries()) {
      const path = prefix + index;
      if (paths) state = paths.includes(path) ? "surely" : "never";
      else if (isNamed(path)) state = "surely";
      reach.set(path, state);
      const taken =
        dig(expect, ["steps", path, "branch"]) ?? step.branches.find(({ name }) => isNamed(`${path}.${name}`))?.name;
      for (const { name, steps } of step.branches) {
        const isOut = state === "never" || (typeof taken === "string" && taken !== name);
        walk(steps, `${path}.${name}.`, isOut ? "never" : taken === name ? state : "maybe");
      }
      if (fails(path) && !dialect.scenarios.survivesFailure?.(step)) state = "never";
    }
  }

  walk(tool.steps, "", start);
  return reach;
}
