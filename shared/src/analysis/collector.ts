// Collects a file's findings, with the levels of its settings and without those that its comments silence.
import { limit, TOO_MANY_FINDINGS } from "../lowering/limit";
import { type Finding, findingOf, MAX_FINDINGS, type Problem, type RuleInfo } from "../model/finding";
import type { Surroundings } from "../project/file-in-project";
import type { Settings } from "../project/settings";
import type { Report, Rule } from "./rule";
import { Suppressions, unusedIgnore } from "./suppression";

class TooMany extends Error {}

/** One mistake gives one finding. A finding hides another only while it is shown itself. */
export class FindingCollector {
  /** How many problems there have been, shown or not. */
  reported = 0;
  private readonly findings: Finding[] = [];
  private readonly covered: Finding[] = [];
  private readonly masked = new Set<number>();
  private readonly levels: ReturnType<Settings["levelsFor"]>;
  private readonly suppressions: Suppressions;

  /** `explored` has the codes that `explore` can find. */
  constructor(
    { settings, document }: Surroundings,
    private readonly explored: ReadonlySet<string> = new Set(),
  ) {
    this.levels = settings.levelsFor(document.path);
    this.suppressions = new Suppressions(document);
  }

  /** Returns whether a finding is now shown at the problem's place. */
  add(rule: Rule, problem: Problem): boolean {
    const { start } = problem.span;
    this.reported++;
    if (this.levels.get(rule.code) === "off") return false;
    if (this.masked.has(start)) return true;
    if (problem.coveredBy) {
      if (this.covered.length < MAX_FINDINGS) this.covered.push(findingOf(rule, problem));
      return false;
    }
    if (this.suppressions.silences(rule.code, start)) return false;
    if (this.findings.length === MAX_FINDINGS) throw new TooMany();
    if (rule.masks) this.masked.add(start);
    this.keep(rule, problem);
    return true;
  }

  reportFor(rule: Rule): Report {
    return (problem) => void this.add(rule, problem);
  }

  /** Runs `ask`, and returns the findings that it added, in the order of the text. */
  collect(ask: () => void): Finding[] {
    try {
      ask();
      if (this.covered.length > 0) this.uncover();
    } catch (error) {
      if (!(error instanceof TooMany)) throw error;
      this.keep(limit, TOO_MANY_FINDINGS);
    }
    for (const problem of this.suppressions.unused(this.explored)) this.keep(unusedIgnore, problem);
    return this.findings.sort((a, b) => a.span.start - b.span.start);
  }

  private uncover(): void {
    const shown = new Set(this.findings.map(({ rule, span }) => `${rule.code} ${span.start}`));
    for (const { rule, coveredBy, ...problem } of this.covered) {
      if (!shown.has(`${coveredBy?.code} ${coveredBy?.span.start}`)) this.add(rule, problem);
    }
  }

  private keep(rule: RuleInfo, problem: Problem): void {
    const level = this.levels.get(rule.code);
    if (level !== "off") this.findings.push(findingOf(rule, level ? { ...problem, severity: level } : problem));
  }
}
