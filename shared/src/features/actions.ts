import { check } from "../analysis/check";
import type { Finding, Fix } from "../model/finding";
import type { Surroundings } from "../project/surroundings";
import { silencing } from "../rules/suppression";
import type { Span } from "../syntax/node";

/** A selection of the whole file must not ask for thousands of fixes. */
const MAX_FINDINGS = 50;

/** The fixes of the findings that a span touches, and then the ways to silence them. */
export function quickFixes(
  around: Surroundings,
  { start, end }: Span,
  findings = check(around),
): { finding: Finding; fix: Fix }[] {
  const touched = findings.filter(({ span }) => span.start <= end && start <= span.end).slice(0, MAX_FINDINGS);
  const { text } = around.document.syntax;
  const all = (fixesOf: (finding: Finding) => readonly Fix[]) =>
    touched.flatMap((finding) => fixesOf(finding).map((fix) => ({ finding, fix })));
  return [...all((finding) => finding.fixes?.(text) ?? []), ...all((finding) => silencing(around, finding))];
}
