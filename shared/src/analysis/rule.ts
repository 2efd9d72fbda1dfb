// How a finding is found. What it is, is the model's `RuleInfo`.
import type { Root } from "../model/dialect";
import type { Read, Step, Template } from "../model/document";
import type { Complaint, RuleInfo } from "../model/finding";
import type { Surroundings } from "../project/file-in-project";
import type { Span } from "../syntax/node";
import type { Scope } from "./scope";
import type { Usage } from "./usage";

export type Report = (complaint: Complaint) => void;

/** A complaint about a read covers the read, unless it says otherwise. */
export type ReadComplaint = Omit<Complaint, "span"> & { readonly span?: Span };

/** Several rules may find one code, each spreading its `RuleInfo`. One without hooks is reported while lowering. */
export interface Rule extends RuleInfo {
  /** What else is found where it stands shows only once it is mended. */
  readonly masks?: boolean;
  /** It rests on a token's own text, so it holds while the file has a syntax error. */
  readonly textual?: boolean;
  /** Its `step` hook looks only at a request or other text of the step, so a quiet step stays so until it is edited. */
  readonly local?: boolean;
  /** The only kinds of step that its `step` hook is asked about. In any dialect, a request's is `http`. */
  readonly kinds?: readonly string[];
  /** It also judges reads in code, as a warning. */
  readonly inCode?: boolean;
  /** The only roots, and parts of a request, whose reads it judges. */
  readonly roots?: readonly string[];
  readonly parts?: readonly Template["place"]["part"][];
  /** The same for roots that it knows by what they are like. Undefined is one that the dialect does not have. */
  concerns?(root: Root | undefined): boolean | undefined;

  /** Rules are asked about a read in their order, until one finds an error that is shown. */
  read?(read: Read, scope: Scope): ReadComplaint | undefined;
  /** Called for a string that holds something like a token, which is not substituted. */
  stray?(template: Template, scope: Scope, report: Report): void;
  step?(step: Step, scope: Scope, report: Report): void;
  /** Called after the tool's last step. */
  tool?(scope: Scope, report: Report, usage: Usage): void;
  file?(surroundings: Surroundings, report: Report): void;
}
