// Findings as plain data, with their lines and columns. Every format of `check` and `explore` starts from these.
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Finding, type Severity, type Span, safeFixOf } from "#core";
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

export function locate(job: Job, target: Target, findings: readonly Finding[]): Located[] {
  if (findings.length === 0) return [];
  const { name: file, text } = target;
  const positionOf = positionsIn(text);
  // An excerpt may cut a credential in two, so the whole text is cleaned first.
  const hidden = job.hide(text);
  return findings.map((finding) => {
    const { rule, severity, message, span } = finding;
    const [start, end] = [positionOf(span.start), positionOf(span.end)];
    const fixable = safeFixOf(finding, text) !== undefined;
    const excerpt = excerptOf(hidden, span, start.column);
    return { file, code: rule.code, severity, message, start, end, fixable, excerpt };
  });
}

export const countOf = (findings: readonly Located[], wanted: Severity): number =>
  findings.filter(({ severity }) => severity === wanted).length;
