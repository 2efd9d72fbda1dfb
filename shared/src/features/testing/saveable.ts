// What the panel shows, a tool's run or a whole call, in the form that saving it as a scenario needs.
import type { Fields } from "../../model/value";
import type { Unsaved } from "../../protocol/testing";
import { holdsStandIn } from "../../run/pieces";
import { identical } from "../../scenarios/judging/matching";
import type { Scenario } from "../../scenarios/scenario";
import type { TestRun } from "../../scenarios/test-run";
import type { Hide } from "../../text/credentials";
import { tick } from "../../text/words";

export interface Saveable {
  /** The word for it in a message that refuses to save. */
  readonly noun: "run" | "call";
  readonly hide: Hide;
  /** The scenarios among which its name must be unique. */
  readonly scenarios: readonly Scenario[];
  /** Why the run or call cannot be saved, such as a value that is only a stand-in. */
  readonly obstacle: Unsaved | undefined;
  /** The scenario without its name. Its `expect` says no more than that it fails, if it does. */
  parts(): Fields;
  /** How the run of that scenario differs from what is shown. */
  difference(test: TestRun): Unsaved | undefined;
}

/** Compares two outcomes. The stand-in that the model gets for an empty reply is no difference. */
export function firstDifference(shown: Fields = new Map(), saved: Fields = new Map()): Unsaved | undefined {
  const [part] =
    [...shown].find(
      ([name, value]) => name !== "steps" && !holdsStandIn(value) && !identical(value, saved.get(name)),
    ) ?? [];
  return part === undefined
    ? undefined
    : {
        refusal: `its ${tick(part)} would differ in a scenario, which takes the file's shared \`given\` and has no stand-ins`,
      };
}
