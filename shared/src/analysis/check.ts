import { entry, once } from "../collections";
import type { Dialect } from "../model/dialect";
import { eachStep, type Read, type Step, type Tool } from "../model/document";
import type { Finding } from "../model/finding";
import { isCode, readSpan } from "../model/spans";
import type { Surroundings } from "../project/file-in-project";
import { textUnder } from "../syntax/file-strings";
import { isBroken, type Syntax } from "../syntax/parse";
import { FindingCollector } from "./collector";
import type { Rule } from "./rule";
import { Schedule } from "./schedule";
import { Scope } from "./scope";
import { Usage } from "./usage";

/** Runs rules on files. `catalog/` passes the rules in, since this floor may not import them. */
export class Checker {
  private readonly schedules = { whole: new Map<Dialect, Schedule>(), broken: new Map<Dialect, Schedule>() };

  constructor(
    /** The rules for a file of any kind. */
    private readonly fileRules: readonly Rule[],
    private readonly rulesOf: (dialect: Dialect) => readonly Rule[],
    /** The codes that `explore` can find. */
    private readonly explored: ReadonlySet<string> = new Set(),
  ) {}

  /** Every finding of a file, in the order of its text, at the levels that its project sets. */
  check(surroundings: Surroundings): Finding[] {
    const collector = new FindingCollector(surroundings, this.explored);
    return collector.collect(() => this.askRules(surroundings, collector));
  }

  /** While a file has a syntax error, only the rules on a token's own text are run. */
  private scheduleFor(dialect: Dialect, broken: boolean): Schedule {
    const plan = () => new Schedule(this.rulesOf(dialect).filter((rule) => rule.textual || !broken));
    return entry(this.schedules[broken ? "broken" : "whole"], dialect, plan);
  }

  private askRules(surroundings: Surroundings, collector: FindingCollector): void {
    const { syntax, dialect, tools, findings: structural } = surroundings.document;
    const broken = isBroken(syntax);
    const schedule = dialect && this.scheduleFor(dialect, broken);
    for (const rule of [...this.fileRules, ...(schedule?.file ?? [])])
      rule.file?.(surroundings, collector.reportFor(rule));
    const names = once(() => declaredNames(tools));
    if (!broken) for (const finding of structural) collector.add(finding.rule, sparingNames(finding, names, syntax));
    if (schedule) for (const tool of tools) checkTool(new Scope(surroundings, dialect, tool), schedule, collector);
  }
}

function declaredNames(tools: readonly Tool[]): Set<string> {
  const names = new Set<string>();
  for (const { declared, steps } of tools) {
    for (const each of declared.values()) for (const name of each.names.keys()) names.add(name);
    eachStep(steps, ({ writes }) => {
      for (const { key } of writes) names.add(key);
    });
  }
  return names;
}

/** Makes a spelling fix unsafe if the word is a name that the user declared. Lowering cannot know all the names yet. */
function sparingNames(finding: Finding, names: () => Set<string>, syntax: Syntax): Finding {
  const { rule, fixes } = finding;
  if (!rule.autofix || !fixes) return finding;
  const spared = (text: string) =>
    fixes(text).map((fix) =>
      fix.safe && fix.edits.some((edit) => names().has(textUnder(syntax, edit))) ? { ...fix, safe: false } : fix,
    );
  return { ...finding, fixes: spared };
}

function checkTool(scope: Scope, schedule: Schedule, collector: FindingCollector): void {
  const usage = new Usage();
  scope.walk((step) => {
    usage.recordStep(step);
    for (const template of step.templates) {
      for (const read of template.reads) {
        usage.recordRead(read, scope);
        checkRead(read, scope, schedule, collector);
      }
      if (template.inert.length + template.misses.length === 0) continue;
      usage.recordStrays(template);
      for (const rule of schedule.stray) rule.stray?.(template, scope, collector.reportFor(rule));
    }
    checkStep(step, scope, schedule, collector);
  });
  for (const rule of schedule.tool) rule.tool?.(scope, collector.reportFor(rule), usage);
}

function checkStep(step: Step, scope: Scope, schedule: Schedule, collector: FindingCollector): void {
  const { always, local } = schedule.step(step);
  for (const { rule, ask } of always) ask(step, scope, collector.reportFor(rule));
  if (local.length === 0 || step.quietUnder === schedule) return;
  const before = collector.reported;
  let looksFurther = false;
  for (const each of local) {
    looksFurther ||= each.looksFurther?.(step) === true;
    each.ask(step, scope, collector.reportFor(each.rule));
  }
  if (!looksFurther && collector.reported === before) step.quietUnder = schedule;
}

function checkRead(read: Read, scope: Scope, schedule: Schedule, collector: FindingCollector): void {
  for (const { rule, ask } of schedule.read(read)) {
    const problem = ask(read, scope);
    if (!problem) continue;
    const severity = isCode(read) ? "warning" : undefined;
    const shown = collector.add(rule, { span: readSpan(read), severity, ...problem });
    if (shown && rule.severity === "error") return;
  }
}
