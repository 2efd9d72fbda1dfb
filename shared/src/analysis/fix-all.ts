import { lower } from "../lowering/lower";
import type { Finding, Fix } from "../model/finding";
import { Surroundings } from "../project/surroundings";
import { applyEdits, type Edit } from "../syntax/edits";
import { check } from "./check";

/** One fix may bring the next to light, as quoting a token shows its misspelt root. */
const MAX_PASSES = 10;

export const safeFixOf = (finding: Finding, text: string): Fix | undefined =>
  finding.rule.autofix ? finding.fixes?.(text).find(({ safe }) => safe) : undefined;

/** The file's text with every safe fix applied, and how many those were. */
export function fixAll(start: Surroundings): { text: string; count: number } {
  let around = start;
  let count = 0;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const { path, syntax } = around.document;
    const edits: Edit[] = [];
    let free = 0;
    for (const finding of check(around)) {
      const fix = finding.span.start >= free ? safeFixOf(finding, syntax.text) : undefined;
      if (!fix) continue;
      edits.push(...fix.edits);
      free = finding.span.end;
      count++;
    }
    if (edits.length === 0) break;
    around = new Surroundings(lower(path, applyEdits(syntax.text, edits)), around.project);
  }
  return { text: around.document.syntax.text, count };
}
