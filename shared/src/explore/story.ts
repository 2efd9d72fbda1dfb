// Puts into words how a run came about.
import { ARGUMENTS } from "../model/dialect";
import { jsonText } from "../model/print";
import { fieldsOf } from "../model/value";
import { capitalised, clip, join, sentences, tick } from "../text/words";
import type { Change, Fault, Outcome } from "./outcome";

/** A change as a clause, such as "the model leaves out `gate`". */
export function clauseOfChange(change: Change): string {
  switch (change.kind) {
    case "left-out":
      return `the model leaves out ${tick(change.path.join("."))}`;
    case "choice":
      return `${tick(change.path.join("."))} is ${tick(jsonText(change.value))}`;
    case "fails":
      return `${tick(change.key)} fails`;
    case "empty":
      return `${tick(change.key)} gives an empty ${change.path.length > 0 ? tick(change.path.join(".")) : "list"}`;
    case "given":
      return change.clause;
    default:
      return `it is ${change.label}`;
  }
}

/** A comma keeps clauses apart that have an "and" of their own. */
const joinClauses = (clauses: readonly string[]): string =>
  clauses.some((clause) => clause.includes(" and ")) ? clauses.join(", and ") : join(clauses);

/** Clauses as a scenario's name. */
export const nameFrom = (clauses: readonly string[]): string => clip(joinClauses(clauses).replaceAll("`", ""), 120);

export const nameOfRun = ({ changes, sample }: Outcome): string =>
  nameFrom(changes.map(clauseOfChange)) || (sample === undefined ? "usual values" : `like ${sample}`);

/** "If A and B, this happens. Do that." `opening` stands first, and `always` stands in where there is no condition. */
export function messageOf(
  { what, advice }: Fault,
  conditions: readonly string[],
  always?: string,
  opening?: string,
): string {
  const condition = conditions.length > 0 ? `if ${joinClauses(conditions)}` : opening ? undefined : always;
  const story = capitalised([opening, condition, what].filter(Boolean).join(", "));
  return sentences(/[.!?]”$/.test(story) ? story : `${story}.`, advice);
}

/** What a message says of a run that has no change. */
export function plainRunText({ sample, given, isHook }: Outcome): string | undefined {
  if (sample !== undefined) return `with the values of the scenario ${tick(sample)}`;
  return !isHook && fieldsOf(given.get(ARGUMENTS)).size > 0
    ? "with arguments that were made from the schema"
    : undefined;
}
