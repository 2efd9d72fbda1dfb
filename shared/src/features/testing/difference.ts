// Two values that differ, as text that holds no credential.
import { inLines } from "../../model/laid-out";
import { jsonText } from "../../model/print";
import type { Value } from "../../model/value";
import { type Discrepancy, NO_VALUE } from "../../protocol/testing";
import { ABSENT } from "../../scenarios/judging/matching";
import type { ValueChange } from "../../scenarios/writing/recording";
import { hiddenUnder } from "../../scenarios/writing/redaction";
import type { Hide } from "../../text/credentials";

export function differenceOf({ turn, path, expected, actual }: ValueChange, hide: Hide): Discrepancy {
  const shown = (value: Value, print: (value: Value) => string) =>
    value === ABSENT ? NO_VALUE : hiddenUnder(path.at(-1) as string, print(value), hide);
  return {
    ...(turn && { turn }),
    path: hide(path.join(".")),
    expected: shown(expected, jsonText),
    actual: shown(actual, jsonText),
    lines: { expected: shown(expected, inLines), actual: shown(actual, inLines) },
  };
}
