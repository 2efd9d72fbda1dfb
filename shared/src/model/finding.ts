import type { Edit } from "../syntax/edits";
import { unlessMisfit } from "../syntax/insert";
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
  /** It is the one clear answer, so `--fix` and fix-all apply it. */
  readonly safe?: boolean;
  /** What must change with it in another file. Such a fix is never safe. */
  readonly alongside?: Change;
}

/** What a rule says about one place. */
export interface Complaint {
  readonly span: Span;
  readonly message: string;
  /** Where it differs from the rule's. */
  readonly severity?: Severity;
  readonly related?: readonly (Location & { readonly message: string })[];
  /** Another finding on the same mistake. This one is shown only if that one is not. */
  readonly coveredBy?: { readonly code: string; readonly span: Span };
  /** Called only when the fixes are wanted, with the file's text. */
  readonly fixes?: (text: string) => readonly Fix[];
}

export interface Finding extends Complaint {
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
  /** Files that only the right one has beside it. */
  readonly besideRight?: Readonly<Record<string, string>>;
}

/** What a finding is, whoever finds it: lowering, or the hooks of a `Rule`. Each code has one. */
export interface RuleInfo {
  readonly code: string;
  readonly severity: Severity;
  /** Markdown. Its first sentence stands alone as a summary. */
  readonly explanation: string;
  /** A rule that is common to the dialects has none, and gets theirs. It is built only to be shown. */
  readonly example?: () => Example;
  /** Some of its fixes are safe. */
  readonly autofix?: boolean;
  /** It is shown by fading the text. */
  readonly faded?: boolean;
  /** `explore` finds it: `only`, or `also` beside `check`. */
  readonly explored?: "only" | "also";
}

/** No one reads more of one file's findings, and millions of them would fill the memory. */
export const MAX_FINDINGS = 100_000;

export function findingOf(
  rule: RuleInfo,
  { span, message, severity = rule.severity, related, coveredBy, fixes }: Complaint,
): Finding {
  return {
    rule,
    span,
    message,
    severity,
    related,
    coveredBy,
    fixes: fixes && ((text) => unlessMisfit(() => fixes(text)) ?? []),
  };
}

export const safeFixOf = (finding: Finding, text: string): Fix | undefined =>
  finding.rule.autofix ? finding.fixes?.(text).find(({ safe }) => safe) : undefined;

export const summaryOf = ({ explanation }: RuleInfo): string => explanation.split(/(?<=\.) (?=[A-Z`])/)[0] as string;
