import type { Scope } from "../analysis/scope";
import type { Usage } from "../analysis/usage";
import type { Surroundings } from "../project/surroundings";
import type { Edit } from "../syntax/edits";
import type { Span } from "../syntax/node";
import type { Read, Step, Template } from "./document";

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
}

/** What a rule says about one place. */
export interface Complaint {
  readonly span: Span;
  readonly message: string;
  /** Where it differs from the rule's. */
  readonly severity?: Severity;
  readonly related?: readonly (Location & { readonly message: string })[];
  /** Called only when the fixes are wanted, with the file's text. */
  readonly fixes?: (text: string) => readonly Fix[];
}

export interface Finding extends Complaint {
  readonly rule: Rule;
  readonly severity: Severity;
}

export type Report = (complaint: Complaint) => void;

/** A complaint about a read covers the read, unless it says otherwise. */
export type ReadComplaint = Omit<Complaint, "span"> & { readonly span?: Span };

/** A file that has the finding, and the same file without it. The tests run both. */
export interface Example {
  readonly wrong: string;
  readonly right: string;
  /** The file's name, if not `a.tool.json`. */
  readonly file?: string;
  /** Other files of the project, by name. */
  readonly beside?: Readonly<Record<string, string>>;
  /** Files that only the right one has beside it. */
  readonly besideRight?: Readonly<Record<string, string>>;
}

/** A finding's code, and all that goes with it. A rule without hooks is reported while lowering. */
export interface Rule {
  readonly code: string;
  readonly severity: Severity;
  /** Markdown. Its first sentence stands alone as a summary. */
  readonly explanation: string;
  readonly example: Example;
  /** It rests on a token's own text, so it holds while the file has a syntax error. */
  readonly textual?: boolean;
  /** It also judges reads in code, as a warning. */
  readonly inCode?: boolean;
  /** Some of its fixes are safe. */
  readonly autofix?: boolean;
  /** It is shown by fading the text. */
  readonly faded?: boolean;
  /** The only roots, and parts of a request, whose reads it judges. */
  readonly roots?: readonly string[];
  readonly parts?: readonly Template["place"]["part"][];

  /** Rules are asked about a read in their order, until one finds an error. */
  read?(read: Read, scope: Scope): ReadComplaint | undefined;
  /** Called for a string that holds something like a token, which is not substituted. */
  stray?(template: Template, scope: Scope, report: Report): void;
  step?(step: Step, scope: Scope, report: Report): void;
  /** Called after the tool's last step. */
  tool?(scope: Scope, report: Report, usage: Usage): void;
  file?(surroundings: Surroundings, report: Report): void;
}

/** No one reads more of one file's findings, and millions of them would fill the memory. */
export const MAX_FINDINGS = 100_000;

export function findingOf(rule: Rule, { span, message, severity = rule.severity, related, fixes }: Complaint): Finding {
  return { rule, span, message, severity, related, fixes };
}
