import { check } from "../../catalog/rules";
import { safeFixOf } from "../../model/finding";
import { FileInProject } from "../../project/file-in-project";
import type { Project } from "../../project/project";
import { findingsInSource, usesIn } from "../../project/sources";
import { applyEdits, type Edit } from "../../syntax/edits";
import type { Span } from "../../syntax/node";
import { isInSource, type ReadSource, readerOf } from "../../syntax/sources";

/** One fix may bring the next to light, as quoting a token shows its misspelt root. */
const MAX_PASSES = 10;

/** A file's text with every safe fix applied, and how many fixes that took. */
export interface Fixed {
  readonly text: string;
  readonly count: number;
}

/** A finding, in the order of the text. */
interface Fixable {
  readonly span: Span;
  safeEdits(): readonly Edit[] | undefined;
}

function fixInPasses(start: string, findingsIn: (text: string) => readonly Fixable[]): Fixed {
  let text = start;
  let count = 0;
  for (let pass = 0; pass < MAX_PASSES; pass++) {
    const edits: Edit[] = [];
    let free = 0;
    for (const { span, safeEdits } of findingsIn(text)) {
      const more = span.start >= free ? safeEdits() : undefined;
      if (!more) continue;
      edits.push(...more);
      free = span.end;
      count++;
    }
    if (edits.length === 0) break;
    text = applyEdits(text, edits);
  }
  return { text, count };
}

/** Fixes a JSON file. The files that it names with `$file` are left to `fixAllInSource`. */
export function fixAll(start: FileInProject): Fixed {
  const { project, document } = start;
  const read = readerOf(document.syntax.sources);
  return fixInPasses(document.syntax.text, (text) => {
    const file =
      text === document.syntax.text ? start : new FileInProject(project.lower(document.path, text, { read }), project);
    const own = check(file).filter(({ span }) => !isInSource(span.start));
    return own.map((finding) => ({ span: finding.span, safeEdits: () => safeFixOf(finding, text)?.edits }));
  });
}

/** Fixes a file of code or a prompt, where every tool or agent that uses the file wants the same fix. */
export function fixAllInSource(project: Project, path: string, start: string): Fixed {
  return fixInPasses(start, (text) => {
    const read: ReadSource = (asked) => {
      const source = project.readSource(asked);
      return (source.path ?? asked) === path ? { path, text } : source;
    };
    const uses = project.usersOf(path).flatMap((user) => {
      const document = project.lower(user, project.text(user) ?? "", { read });
      const findings = check(new FileInProject(document, project));
      return usesIn(user, document.syntax.sources, path).map((use) => ({ ...use, findings }));
    });
    return findingsInSource(uses, (user) => project.text(user));
  });
}
