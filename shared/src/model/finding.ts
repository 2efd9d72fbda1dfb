import type { Edit } from "../syntax/edits";
import { unlessBlocked } from "../syntax/insert";
import type { Span } from "../syntax/node";

export const SEVERITIES = ["error", "warning", "info", "hint"] as const;
export type Severity = (typeof SEVERITIES)[number];

export interface Location extends Span {
  /** Left out for the file at hand. */
  readonly path?: string;
}

export interface Change {
  /** Left out for the file at hand. A file that is not there is created. */
  readonly path?: string;
  readonly edits: readonly Edit[];
}

export interface Fix extends Change {
  readonly title: string;
  /** The fix is the one clear answer, so `--fix` and fix-all apply it. */
  readonly safe?: boolean;
  /** A change to another file that goes with the fix. Such a fix is never safe. */
  readonly alongside?: Change;
}

/** What a rule says about one place. */
export interface Problem {
  readonly span: Span;
  readonly message: string;
  /** Given only if it differs from the rule's severity. */
  readonly severity?: Severity;
  readonly related?: readonly (Location & { readonly message: string })[];
  /** Another finding about the same mistake. This problem is shown only if that finding is not shown. */
  readonly coveredBy?: { readonly code: string; readonly span: Span };
  /** Called only when the fixes are wanted, with the file's text. */
  readonly fixes?: (text: string) => readonly Fix[];
}

export interface Finding extends Problem {
  readonly rule: RuleInfo;
  readonly severity: Severity;
}

/** A file that has the finding, and the same file without it. The tests run both. */
export interface Example {
  /** Markdown: what a common rule means on this example's platform. */
  readonly note?: string;
  readonly wrong: string;
  readonly right: string;
  /** The file's name, if not `a.tool.json`. */
  readonly file?: string;
  /** Other files of the project, by name. */
  readonly beside?: Readonly<Record<string, string>>;
  /** Files that only the right example has beside it. */
  readonly besideRight?: Readonly<Record<string, string>>;
}

/** Describes one finding code, whether lowering or a `Rule` reports it. */
export interface RuleInfo {
  readonly code: string;
  readonly severity: Severity;
  /** Markdown. Its first sentence stands alone as a summary. */
  readonly explanation: string;
  /**
   * A rule that all dialects share has no example here: each dialect gives its own. It is a function, so that it is
   * built only when shown.
   */
  readonly example?: () => Example;
  /** Some of the rule's fixes are safe. */
  readonly autofix?: boolean;
  /** Editors show the finding by fading the text. */
  readonly faded?: boolean;
  /** Whether `only` `explore` reports the code, or `explore` reports it `also`, as well as `check`. */
  readonly explored?: "only" | "also";
}

/** The most findings for one file. Nobody reads more, and millions would fill the memory. */
export const MAX_FINDINGS = 100_000;

export function findingOf(
  rule: RuleInfo,
  { span, message, severity = rule.severity, related, coveredBy, fixes }: Problem,
): Finding {
  return {
    rule,
    span,
    message,
    severity,
    related,
    coveredBy,
    fixes: fixes && ((text) => unlessBlocked(() => fixes(text)) ?? []),
  };
}

export const safeFixOf = (finding: Finding, text: string): Fix | undefined =>
  finding.rule.autofix ? finding.fixes?.(text).find(({ safe }) => safe) : undefined;

export const summaryOf = ({ explanation }: RuleInfo): string => explanation.split(/(?<=\.) (?=[A-Z`])/, 1)[0] as string;
