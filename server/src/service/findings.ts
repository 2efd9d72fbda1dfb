// Findings as plain data, with their lines and columns. Every format of `check` and `explore` starts from these.
import { TextDocument } from "vscode-languageserver-textdocument";
import {
  entry,
  type Finding,
  groupBy,
  isSourceName,
  once,
  placeOf,
  SEVERITIES,
  type Severity,
  type Source,
  type Span,
  safeFixOf,
} from "#core";
import type { Job } from "./job";
import type { Target } from "./target";

/** Both start at 1. A column counts UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

/** The line on which a finding starts, cut to a readable length. */
export interface Excerpt {
  readonly before: string;
  readonly marked: string;
  readonly after: string;
}

export interface Located {
  readonly file: string;
  readonly code: string;
  readonly severity: Severity;
  readonly message: string;
  readonly start: Position;
  readonly end: Position;
  readonly fixable: boolean;
  readonly excerpt: Excerpt;
}

/** How much of a line an excerpt has on each side of the fault, and of the fault itself. */
const [CONTEXT, MOST_MARKED] = [80, 60];

export function positionsIn(text: string): (offset: number) => Position {
  const lines = TextDocument.create("", "", 0, text);
  return (offset) => {
    const { line, character } = lines.positionAt(offset);
    return { line: line + 1, column: character + 1 };
  };
}

function excerptOf(text: string, { start, end }: Span, column: number): Excerpt {
  const lead = column - 1 > CONTEXT ? CONTEXT / 2 : column - 1;
  const length = Math.min(end - start, MOST_MARKED);
  const [rest = ""] = text.slice(start, start + length + CONTEXT + 1).split(/[\r\n]/, 1);
  const after = rest.slice(length);
  return {
    before: (lead < column - 1 ? "…" : "") + text.slice(start - lead, start),
    marked: rest.slice(0, length),
    after: after.length > CONTEXT ? `${after.slice(0, CONTEXT / 2)}…` : after,
  };
}

/** What is needed to locate the findings that stand in one file: the target itself, or one of its sources. */
function fileOf(job: Job, target: Target, source: Source | undefined) {
  const text = source?.text ?? target.text;
  if (source) job.secrets.addText(text);
  const shared = once(() => groupBy(source ? target.findingsInSource(source.path) : [], ({ span }) => `${span.start}`));
  return {
    name: source ? job.shownPath(source.path) : target.name,
    positionOf: positionsIn(text),
    // An excerpt may cut a credential in two, so the whole text is cleaned first.
    hidden: job.hide(text),
    mayFixAt: (start: number) => !source || (shared().get(`${start}`) ?? []).some((each) => each.safeEdits()),
  };
}

/** A finding in code or a prompt that has a file of its own is located in that file. */
export function locate(job: Job, target: Target, findings: readonly Finding[]): Located[] {
  const files = new Map<string | undefined, ReturnType<typeof fileOf>>();
  return findings.map((finding) => {
    const { rule, severity, message } = finding;
    const { source, ...span } = placeOf(target.sources, finding.span);
    const { name, positionOf, hidden, mayFixAt } = entry(files, source?.path, () => fileOf(job, target, source));
    const [start, end] = [positionOf(span.start), positionOf(span.end)];
    const fixable = safeFixOf(finding, target.text) !== undefined && mayFixAt(span.start);
    const excerpt = excerptOf(hidden, span, start.column);
    return { file: name, code: rule.code, severity, message, start, end, fixable, excerpt };
  });
}

/** Tools that share a file of code each have the findings in it. This keeps the gravest of each. */
export function withoutRepeats<T extends Located>(findings: readonly T[]): T[] {
  const kept = new Map<string | T, T>();
  for (const finding of findings) {
    const { file, code, start, severity } = finding;
    const key = isSourceName(file) ? `${code} ${start.line}:${start.column} ${file}` : finding;
    const earlier = kept.get(key);
    if (!earlier || SEVERITIES.indexOf(severity) < SEVERITIES.indexOf(earlier.severity)) kept.set(key, finding);
  }
  return [...kept.values()];
}

export const countOf = (findings: readonly Located[], wanted: Severity): number =>
  findings.filter(({ severity }) => severity === wanted).length;
