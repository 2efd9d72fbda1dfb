// Which steps a scenario runs, as far as can be told without running it, and given that it passes.
import type { Dialect } from "../model/dialect";
import type { Step, Tool } from "../model/document";
import { bare, dig, type Fields, fieldsOf, listIn, type Value } from "../model/value";
import { ABSENT } from "./matching";
import type { Setup } from "./setup";
import { replyOf } from "./world";

export type Reachability = "surely" | "maybe" | "never";

function isFailure(written: Value): boolean {
  const { error, status } = replyOf(written);
  return error !== undefined || status >= 400;
}

export function reachOf(
  tool: Tool,
  dialect: Dialect,
  { results, replies }: Setup,
  expect: Fields,
): Map<string, Reachability> {
  const paths = listIn(expect.get("paths"));
  const named = [...fieldsOf(expect.get("steps"))].flatMap(([path, step]) => (step === ABSENT ? [] : [`${path}.`]));
  const isNamed = (path: string) => named.some((each) => each.startsWith(`${path}.`));
  const fails = (path: string) => isFailure(results.get(path) ?? null);
  const hasBadReply = [...(replies?.values() ?? [])].flat().some(isFailure);
  const lacksValue = ({ writes }: Step, path: string) =>
    writes.some(({ from }) => from !== undefined && dig(results, [path, "body", ...from.split(".")]) === undefined);
  const mayStopAt = (step: Step, path: string) =>
    expect.get("ok") !== true && (results.has(path) ? lacksValue(step, path) : step.hasResult && hasBadReply);

  const isToFail = expect.get("ok") === false || expect.get("model") === "error" || Boolean(bare(expect.get("error")));
  // A failure that no reply accounts for could come anywhere.
  const start = isToFail && !hasBadReply && ![...results.keys()].some(fails) ? "maybe" : "surely";
  const reach = new Map<string, Reachability>();

  function walk(steps: readonly Step[], prefix: string, before: Reachability): void {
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
      else if (state === "surely" && mayStopAt(step, path)) state = "maybe";
    }
  }

  walk(tool.steps, "", start);
  return reach;
}
