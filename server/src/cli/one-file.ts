// For the commands that work on one file.
import { absolute } from "../host/files/files";
import { locate } from "./output/findings";
import { findingText } from "./output/text";
import type { Target } from "./target";
import { Targets } from "./targets";
import { inform } from "./terminal";

/** Undefined once the user has been told why not. */
export function oneTarget(operand: string): Target | undefined {
  const targets = new Targets([operand]);
  const target = targets.add(absolute(operand));
  return targets.incomplete ? undefined : target;
}

export function showErrors(target: Target): void {
  for (const finding of locate(target, target.errors)) inform(findingText(finding));
}
