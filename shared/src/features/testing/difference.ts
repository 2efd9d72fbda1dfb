import { jsonText } from "../../model/print";
import type { Value } from "../../model/value";
import type { Discrepancy } from "../../protocol/testing";
import type { Mismatch } from "../../scenarios/expectation";
import { ABSENT } from "../../scenarios/matching";
import { laidOut } from "../../scenarios/writing";
import type { Hide } from "../../text/credentials";

const NOTHING = "nothing";

export function differenceOf({ path, expected, actual }: Mismatch, hide: Hide): Discrepancy {
  // A short credential is known only under its name.
  const label = `${JSON.stringify(path.at(-1))}: `;
  const shown = (value: Value, print: (value: Value) => string) =>
    value === ABSENT ? NOTHING : hide(label + print(value)).slice(label.length);
  const inLines = (value: Value) => laidOut(value, "\n", "  ", 0);
  return {
    path: hide(path.join(".")),
    expected: shown(expected, jsonText),
    actual: shown(actual, jsonText),
    lines: { expected: shown(expected, inLines), actual: shown(actual, inLines) },
  };
}
