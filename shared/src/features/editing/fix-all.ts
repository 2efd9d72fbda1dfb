import { lower } from "../../catalog/formats";
import { check } from "../../catalog/rules";
import { safeFixOf } from "../../model/finding";
import { FileInProject } from "../../project/file-in-project";
import { applyEdits, type Edit } from "../../syntax/edits";

/** One fix may bring the next to light, as quoting a token shows its misspelt root. */
const MAX_PASSES = 10;

/** The file's text with every safe fix applied, and how many those were. */
export function fixAll(start: FileInProject): { text: string; count: number } {
  let file = start;
  let count = 0;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const { path, syntax } = file.document;
    const edits: Edit[] = [];
    let free = 0;
    for (const finding of check(file)) {
      const fix = finding.span.start >= free ? safeFixOf(finding, syntax.text) : undefined;
      if (!fix) continue;
      edits.push(...fix.edits);
      free = finding.span.end;
      count++;
    }
    if (edits.length === 0) break;
    file = new FileInProject(lower(path, applyEdits(syntax.text, edits)), file.project);
  }
  return { text: file.document.syntax.text, count };
}
