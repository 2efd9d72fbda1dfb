import { entry } from "../collections";
import type { Place, Root } from "../model/dialect";
import type { Read, Step } from "../model/document";
import type { Rule } from "./rule";

interface ReadRule {
  readonly rule: Rule;
  readonly ask: NonNullable<Rule["read"]>;
}

interface StepRule {
  readonly rule: Rule;
  readonly ask: NonNullable<Rule["step"]>;
  readonly looksFurther: Rule["looksFurther"];
}

interface StepRules {
  readonly always: readonly StepRule[];
  readonly local: readonly StepRule[];
}

function stepRulesOf(rules: readonly Rule[]): StepRules {
  const all = rules.flatMap((rule) => (rule.step ? { rule, ask: rule.step, looksFurther: rule.looksFurther } : []));
  return { always: all.filter(({ rule }) => !rule.local), local: all.filter(({ rule }) => rule.local) };
}

/** Rules, indexed by kind of step and by root and place, so that a step or a read meets only the rules that apply to it. */
export class Schedule {
  readonly stray: Rule[];
  readonly tool: Rule[];
  readonly file: Rule[];
  private readonly byKind = new Map<string, StepRules>();
  private readonly anyKind: StepRules;
  private readonly byPlace = new Map<Place, Map<Root | undefined, ReadRule[]>>();

  constructor(private readonly rules: readonly Rule[]) {
    this.stray = rules.filter((rule) => rule.stray);
    this.tool = rules.filter((rule) => rule.tool);
    this.file = rules.filter((rule) => rule.file);
    this.anyKind = stepRulesOf(rules.filter(({ kinds }) => !kinds));
    for (const kind of new Set(rules.flatMap(({ kinds = [] }) => kinds)))
      this.byKind.set(kind, stepRulesOf(rules.filter(({ kinds }) => kinds?.includes(kind) ?? true)));
  }

  step({ kind }: Step): StepRules {
    return this.byKind.get(kind) ?? this.anyKind;
  }

  read({ template: { place }, known }: Read): ReadRule[] {
    return this.byPlace.get(place)?.get(known) ?? this.plan(place, known);
  }

  private plan(place: Place, root: Root | undefined): ReadRule[] {
    const applies = ({ roots, concerns, parts, inCode }: Rule) =>
      (!concerns || concerns(root)) &&
      (roots?.includes(root?.name ?? "") ?? true) &&
      (place.part === "code" ? inCode : (parts?.includes(place.part) ?? true));
    const planned = this.rules.filter(applies).flatMap((rule) => (rule.read ? { rule, ask: rule.read } : []));
    entry(this.byPlace, place, () => new Map()).set(root, planned);
    return planned;
  }
}
