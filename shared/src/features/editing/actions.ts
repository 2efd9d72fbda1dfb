import { silencing } from "../../analysis/suppression";
import { check } from "../../catalog/rules";
import type { Finding, Fix } from "../../model/finding";
import type { FileInProject } from "../../project/file-in-project";
import type { Span } from "../../syntax/node";

/** A selection of the whole file must not ask for thousands of fixes. */
const MAX_FIXED_AT_ONCE = 50;

/** The fixes of the findings that a span touches, and then the ways to silence them. */
export function quickFixes(
  file: FileInProject,
  { start, end }: Span,
  findings = check(file),
): { finding: Finding; fix: Fix }[] {
  const touched = findings.filter(({ span }) => span.start <= end && start <= span.end).slice(0, MAX_FIXED_AT_ONCE);
  const { text } = file.document.syntax;
  const all = (fixesOf: (finding: Finding) => readonly Fix[]) =>
    touched.flatMap((finding) => fixesOf(finding).map((fix) => ({ finding, fix })));
  return [...all((finding) => finding.fixes?.(text) ?? []), ...all((finding) => silencing(file, finding))];
}
