import { entry } from "../collections";
import type { Place, Root } from "../model/dialect";
import type { Read, Step } from "../model/document";
import type { Rule } from "./rule";

interface ReadRule {
  readonly rule: Rule;
  readonly ask: NonNullable<Rule["read"]>;
}

/** Rules, sorted by when they are asked, so that a read meets only those that can be about it. */
export class Schedule {
  readonly stray: Rule[];
  readonly step: Rule[];
  readonly local: Rule[];
  /** The steps of which no local rule has anything to say. An edit leaves all steps but one as they are. */
  readonly quiet = new WeakSet<Step>();
  readonly tool: Rule[];
  readonly file: Rule[];
  private readonly byPlace = new Map<Place, Map<Root | undefined, ReadRule[]>>();

  constructor(private readonly rules: readonly Rule[]) {
    this.stray = rules.filter((rule) => rule.stray);
    this.step = rules.filter((rule) => rule.step && !rule.local);
    this.local = rules.filter((rule) => rule.step && rule.local);
    this.tool = rules.filter((rule) => rule.tool);
    this.file = rules.filter((rule) => rule.file);
  }

  read({ template: { place }, known }: Read): ReadRule[] {
    return this.byPlace.get(place)?.get(known) ?? this.plan(place, known);
  }

  private plan(place: Place, root: Root | undefined): ReadRule[] {
    const applies = ({ roots, parts, inCode }: Rule) =>
      (roots?.includes(root?.name ?? "") ?? true) &&
      (place.part === "code" ? inCode : (parts?.includes(place.part) ?? true));
    const planned = this.rules.filter(applies).flatMap((rule) => (rule.read ? { rule, ask: rule.read } : []));
    entry(this.byPlace, place, () => new Map()).set(root, planned);
    return planned;
  }
}
