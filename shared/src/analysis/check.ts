import { entry } from "../collections";
import { limit, TOO_MANY_FINDINGS } from "../lowering/limit";
import type { Dialect } from "../model/dialect";
import type { Read } from "../model/document";
import { type Complaint, type Finding, findingOf, MAX_FINDINGS } from "../model/finding";
import { isCode, readSpan } from "../model/spans";
import type { Surroundings } from "../project/file-in-project";
import { isBroken } from "../syntax/parse";
import type { Report, Rule } from "./rule";
import { Schedule } from "./schedule";
import { Scope } from "./scope";
import { applySuppressions } from "./suppression";
import { Usage } from "./usage";

class TooMany extends Error {}

/** Asks the rules about files. The floors above know the rules, and hand them down. */
export class Checker {
  private readonly schedules = { whole: new Map<Dialect, Schedule>(), broken: new Map<Dialect, Schedule>() };

  constructor(
    /** The rules for a file of any kind. */
    private readonly fileRules: readonly Rule[],
    private readonly rulesOf: (dialect: Dialect) => readonly Rule[],
  ) {}

  /** Every finding of a file, in the order of its text, at the levels that its project sets. */
  check(surroundings: Surroundings): Finding[] {
    const levels = surroundings.settings.levelsFor(surroundings.document.path);
    const masked = new Set<number>();
    const findings: Finding[] = [];
    const add = (rule: Rule, complaint: Complaint) => {
      if (levels.get(rule.code) === "off" || masked.has(complaint.span.start)) return;
      if (findings.length === MAX_FINDINGS) throw new TooMany();
      if (rule.masks) masked.add(complaint.span.start);
      findings.push(findingOf(rule, complaint));
    };
    try {
      this.askRules(surroundings, (rule) => (complaint) => add(rule, complaint));
    } catch (error) {
      if (!(error instanceof TooMany)) throw error;
      findings.push(findingOf(limit, TOO_MANY_FINDINGS));
    }
    return applySuppressions(surroundings.document, findings)
      .flatMap((finding) => {
        const level = levels.get(finding.rule.code);
        return level === "off" ? [] : level ? { ...finding, severity: level } : finding;
      })
      .sort((a, b) => a.span.start - b.span.start);
  }

  /** While a file is broken, only the rules on a token's own text are asked. */
  private scheduleFor(dialect: Dialect, broken: boolean): Schedule {
    const plan = () => new Schedule(this.rulesOf(dialect).filter((rule) => rule.textual || !broken));
    return entry(this.schedules[broken ? "broken" : "whole"], dialect, plan);
  }

  private askRules(surroundings: Surroundings, reportFor: (rule: Rule) => Report): void {
    const { syntax, dialect, tools, findings: structural } = surroundings.document;
    const broken = isBroken(syntax);
    const schedule = dialect && this.scheduleFor(dialect, broken);
    for (const rule of [...this.fileRules, ...(schedule?.file ?? [])]) rule.file?.(surroundings, reportFor(rule));
    if (!broken) for (const finding of structural) reportFor(finding.rule)(finding);
    if (schedule) for (const tool of tools) checkTool(new Scope(surroundings, dialect, tool), schedule, reportFor);
  }
}

function checkTool(scope: Scope, schedule: Schedule, reportFor: (rule: Rule) => Report): void {
  const usage = new Usage();
  const stepRules = schedule.step.map((rule) => ({ ask: rule.step, report: reportFor(rule) }));
  scope.walk((step) => {
    usage.record(step, scope);
    for (const template of step.templates) {
      for (const read of template.reads) checkRead(read, scope, schedule, reportFor);
      if (template.inert.length + template.misses.length === 0) continue;
      for (const rule of schedule.stray) rule.stray?.(template, scope, reportFor(rule));
    }
    for (const { ask, report } of stepRules) ask?.(step, scope, report);
  });
  for (const rule of schedule.tool) rule.tool?.(scope, reportFor(rule), usage);
}

function checkRead(read: Read, scope: Scope, schedule: Schedule, reportFor: (rule: Rule) => Report): void {
  for (const { rule, ask } of schedule.read(read)) {
    const complaint = ask(read, scope);
    if (!complaint) continue;
    reportFor(rule)({ span: readSpan(read), severity: isCode(read) ? "warning" : undefined, ...complaint });
    if (rule.severity === "error") return;
  }
}
