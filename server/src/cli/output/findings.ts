// Findings with their lines and columns, as every format of `check` starts from them.
import { TextDocument } from "vscode-languageserver-textdocument";
import { type Finding, once, type RuleInfo, type Severity, safeFixOf } from "#core";
import type { FileError } from "../../host/files/files";
import type { Target } from "../target";
import { hide } from "../terminal";

/** Both start at 1. A column counts UTF-16 units. */
export interface Position {
  readonly line: number;
  readonly column: number;
}

export interface Located {
  readonly file: string;
  readonly rule: RuleInfo;
  readonly severity: Severity;
  readonly message: string;
  readonly start: Position;
  readonly end: Position;
  readonly fixable: boolean;
  /** The file's text, with credentials starred out, and where in it the finding is. */
  readonly source: { readonly hidden: () => string; readonly start: number; readonly end: number };
}

export interface CheckResult {
  readonly files: number;
  readonly findings: readonly Located[];
  readonly fixed: number;
  readonly unreadable: readonly FileError[];
}

export function positionsIn(text: string): (offset: number) => Position {
  const lines = TextDocument.create("", "", 0, text);
  return (offset) => {
    const { line, character } = lines.positionAt(offset);
    return { line: line + 1, column: character + 1 };
  };
}

export function locate(target: Target, findings: readonly Finding[]): Located[] {
  if (findings.length === 0) return [];
  const { name: file, text } = target;
  const positionOf = positionsIn(text);
  const hidden = once(() => hide(text));
  return findings.map((finding) => {
    const {
      rule,
      severity,
      message,
      span: { start, end },
    } = finding;
    const fixable = safeFixOf(finding, text) !== undefined;
    return {
      file,
      rule,
      severity,
      message,
      start: positionOf(start),
      end: positionOf(end),
      fixable,
      source: { hidden, start, end },
    };
  });
}

export const countOf = (findings: readonly Located[], wanted: Severity): number =>
  findings.filter(({ severity }) => severity === wanted).length;
