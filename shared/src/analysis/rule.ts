// The hooks by which a rule finds something. Its code, severity and explanation are the model's `RuleInfo`.
import type { Root } from "../model/dialect";
import type { Read, Step, Template } from "../model/document";
import type { Problem, RuleInfo } from "../model/finding";
import type { Surroundings } from "../project/file-in-project";
import type { Span } from "../syntax/node";
import type { Scope } from "./scope";
import type { Usage } from "./usage";

export type Report = (problem: Problem) => void;

/** Without a `span`, the finding covers the whole read. */
export type ReadProblem = Omit<Problem, "span"> & { readonly span?: Span };

/** Several rules can share one code, by spreading the same `RuleInfo`. A rule without hooks is reported while lowering. */
export interface Rule extends RuleInfo {
  /** The rule's finding hides all other findings that start at the same place. */
  readonly masks?: boolean;
  /** The rule looks only at a token's own text, so it also runs while the file has a syntax error. */
  readonly textual?: boolean;
  /** The `step` hook looks only at the step's own text, so a step with no finding is skipped until it is edited. */
  readonly local?: boolean;
  /** For a `local` rule: the steps for which it looks beyond their own text, and which are therefore never skipped. */
  looksFurther?(step: Step): boolean;
  /** The kinds of step that the `step` hook is called for. In every dialect, a step that sends a request is `http`. */
  readonly kinds?: readonly string[];
  /** The `read` hook is also called for reads in code, where the finding is a warning. */
  readonly inCode?: boolean;
  /** The roots, and the parts of a request, whose reads the `read` hook is called for. Left out, all. */
  readonly roots?: readonly string[];
  readonly parts?: readonly Template["place"]["part"][];
  /** Chooses roots by their properties, and not by name. `root` is undefined for a word that is no root. */
  concerns?(root: Root | undefined): boolean | undefined;

  /** Rules are asked about a read in their order, until one finds an error that is shown. */
  read?(read: Read, scope: Scope): ReadProblem | undefined;
  /** Called for a string that holds something like a token, which is not substituted. */
  stray?(template: Template, scope: Scope, report: Report): void;
  step?(step: Step, scope: Scope, report: Report): void;
  /** Called after the tool's last step. */
  tool?(scope: Scope, report: Report, usage: Usage): void;
  file?(surroundings: Surroundings, report: Report): void;
}
