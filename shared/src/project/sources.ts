// From spans that may point into a JSON file's sources to real files, and back. See `syntax/sources.ts`.
import { entry } from "../collections";
import { type Change, type Finding, SEVERITIES, safeFixOf } from "../model/finding";
import type { Edit } from "../syntax/edits";
import { lineEndOf } from "../syntax/lines";
import type { Span } from "../syntax/node";
import { offsetOfSource, placeOf, type Source, sourceIndexAt } from "../syntax/sources";
import type { Project } from "./project";

/** Knows the sources of the file at hand, and of the others in its project. */
export interface SourceLookup {
  readonly document: { readonly path: string };
  sourcesAt(path: string): readonly Source[] | undefined;
}

/** One `$file` that leads to a source, directly or through imports. */
export interface SourceUse {
  /** The JSON file that has the `$file`. */
  readonly user: string;
  /** What the source's first character is in that file's offsets. */
  readonly offset: number;
}

export const usesIn = (user: string, sources: readonly Source[] = [], path: string): SourceUse[] =>
  sources.flatMap((each, index) =>
    (each.path === path || each.asked === path) && each.text !== undefined
      ? { user, offset: offsetOfSource(index) }
      : [],
  );

export const usesOfSource = (project: Project, path: string): SourceUse[] =>
  project.usersOf(path).flatMap((user) => usesIn(user, project.sourcesOf(user), path));

/** The same changes, each for one real file and in that file's own offsets and line ends. An edit that recurs counts once. */
export function changesByFile(lookup: SourceLookup, changes: readonly Change[]): Required<Change>[] {
  const files = new Map<string, Edit[]>();
  const seen = new Set<string>();
  for (const { path = lookup.document.path, edits } of changes) {
    if (edits.length === 0) entry(files, path, () => []);
    for (const edit of edits) {
      const { source, start, end } = placeOf(lookup.sourcesAt(path), edit);
      const text =
        source && edit.text.includes("\n") ? edit.text.replace(/\r?\n/g, lineEndOf(source.text ?? "")) : edit.text;
      const key = source && JSON.stringify([source.path, start, end, text]);
      if (key && seen.has(key)) continue;
      if (key) seen.add(key);
      entry(files, source?.path ?? path, () => []).push({ start, end, text });
    }
  }
  return [...files].map(([path, edits]) => ({ path, edits }));
}

/** A use of a source, with the findings of the whole JSON file. */
export interface CheckedUse extends SourceUse {
  readonly findings: readonly Finding[];
}

/** A finding that stands in a source. */
export interface SourceFinding {
  /** As the first use that has it found it. Its offsets, and those of its fixes, are that JSON file's. */
  readonly finding: Finding;
  readonly user: string;
  /** In the source's own offsets. */
  readonly span: Span;
  /** The edits of its safe fix, in the source's own offsets, if every use of the source wants the same ones. */
  safeEdits(): Edit[] | undefined;
}

/** The findings that stand in a source, each once however many tools share the source. */
export function findingsInSource(
  uses: readonly CheckedUse[],
  textOf: (user: string) => string | undefined,
): SourceFinding[] {
  const groups = new Map<string, { finding: Finding; use: SourceUse }[]>();
  const local = <S extends Span>(span: S, { offset }: SourceUse): S => ({
    ...span,
    start: span.start - offset,
    end: span.end - offset,
  });
  const isIn = ({ start }: Span, { offset }: SourceUse) => sourceIndexAt(start) === sourceIndexAt(offset);
  for (const use of uses)
    for (const finding of use.findings.filter(({ span }) => isIn(span, use)))
      entry(groups, `${finding.rule.code} ${finding.span.start - use.offset}`, () => []).push({ finding, use });

  const found = [...groups.values()].flatMap((group): SourceFinding | [] => {
    // Settings may give a code another level for each tool, and the gravest one counts.
    const [first] = group.toSorted(
      (a, b) => SEVERITIES.indexOf(a.finding.severity) - SEVERITIES.indexOf(b.finding.severity),
    );
    if (!first) return [];
    const safeEdits = () => {
      const [edits, ...others] = group.map(({ finding, use }) => {
        const all = safeFixOf(finding, textOf(use.user) ?? "")?.edits;
        return all?.every((edit) => isIn(edit, use)) ? all.map((edit) => local(edit, use)) : undefined;
      });
      const agree =
        group.length === uses.length && others.every((each) => JSON.stringify(each) === JSON.stringify(edits));
      return agree ? edits : undefined;
    };
    const { start, end } = local(first.finding.span, first.use);
    return { finding: first.finding, user: first.use.user, span: { start, end }, safeEdits };
  });
  return found.sort((a, b) => a.span.start - b.span.start);
}
