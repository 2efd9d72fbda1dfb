// For the commands that work on one file.
import { check, type Finding } from "#core";
import { absolute } from "../workspace/files";
import { locate } from "./output/findings";
import { findingText } from "./output/text";
import { surroundingsOf, type Target, Targets } from "./targets";
import { inform } from "./terminal";

/** Undefined once the user has been told why not. */
export function oneTarget(operand: string): Target | undefined {
  const targets = new Targets([operand]);
  const target = targets.add(absolute(operand));
  return targets.incomplete ? undefined : target;
}

export const errorsOf = (target: Target): Finding[] =>
  check(surroundingsOf(target)).filter(({ severity }) => severity === "error");

export function showErrors({ name, document }: Target, errors: readonly Finding[]): void {
  for (const finding of locate(name, document.syntax.text, errors)) inform(findingText(finding));
}
