// The table of kinds, and the typed operations that follow from it.
import type { Report, Rule } from "../../../analysis/rule";
import type { Scope } from "../../../analysis/scope";
import type { Step } from "../../../model/document";
import type { Kind, OperationOf } from "./kind";
import * as kinds from "./kinds";

export type KindName = keyof typeof kinds;

/** An operation of one of some kinds, by default of any. Testing its `kind` narrows the type of its `config`. */
export type Operation<Name extends KindName = KindName> = {
  [Each in Name]: OperationOf<(typeof kinds)[Each]["shape"]> & { readonly kind: Each };
}[Name];

const BY_NAME: Record<KindName, Kind> = kinds;
const MOST_USED: readonly KindName[] = ["http", "code", "if", "set_variable", "say", "generate_reply"];

/** In the order that completion and messages list them: the most used, and then the rest by name. */
export const KINDS: ReadonlyMap<string, Kind> = new Map(
  [...MOST_USED, ...(Object.keys(BY_NAME) as KindName[]).sort()].map((name) => [name, BY_NAME[name]]),
);

const NAMES = new Map([...KINDS.keys()].map((name) => [name, name as KindName]));

/** A kind's name, typed so that the compiler checks comparisons. It is the table's own string, which compares fastest. */
export const kindNamed = (text: string | undefined): KindName | undefined => NAMES.get(text ?? "");

export const kindsWhere = (holds: (kind: Kind) => unknown): string[] =>
  [...KINDS].flatMap(([name, kind]) => (holds(kind) ? name : []));

/** False for an agent's prose, and for a step whose `kind` is missing or unknown. */
export const isOperation = (step: Step | undefined): step is Operation =>
  (step as Partial<OperationOf> | undefined)?.definition !== undefined;

export const isKind = <Name extends KindName>(step: Step | undefined, name: Name): step is Operation<Name> & Step =>
  step?.kind === name;

/** The part of a rule that has it asked about each operation of one kind. */
export const forKind = <Name extends KindName>(
  name: Name,
  check: (operation: Operation<Name>, scope: Scope, report: Report) => void,
): Pick<Rule, "kinds" | "step"> => ({ kinds: [name], step: check as Rule["step"] });
