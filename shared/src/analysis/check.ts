import { entry } from "../collections";
import type { Dialect } from "../model/dialect";
import type { Read } from "../model/document";
import { type Finding, findingOf, type Report, type Rule } from "../model/finding";
import { isCode, readSpan } from "../model/spans";
import type { Surroundings } from "../project/surroundings";
import { missingTool } from "../rules/scenarios";
import { applySuppressions } from "../rules/suppression";
import { TEXT_RULES } from "../rules/text";
import { isBroken } from "../syntax/parse";
import { Scope } from "./scope";
import { Usage } from "./usage";

/** Rules, sorted by when they are asked, so that a read meets only those that can be about it. */
class Schedule {
  readonly stray: Rule[];
  readonly step: Rule[];
  readonly tool: Rule[];
  readonly file: Rule[];
  private readonly byPlace = new Map<string, Map<string, Rule[]>>();

  constructor(
    private readonly dialect: Dialect,
    private readonly rules: readonly Rule[],
  ) {
    this.stray = rules.filter((rule) => rule.stray);
    this.step = rules.filter((rule) => rule.step);
    this.tool = rules.filter((rule) => rule.tool);
    this.file = rules.filter((rule) => rule.file);
  }

  read(read: Read): Rule[] {
    const { part } = read.template.place;
    const root = this.dialect.roots.has(read.root) ? read.root : "";
    const byRoot = entry(this.byPlace, part, () => new Map());
    return entry(byRoot, root, () =>
      this.rules.filter(
        (rule) =>
          rule.read &&
          (rule.roots?.includes(root) ?? true) &&
          (part === "code" ? rule.inCode : (rule.parts?.includes(part) ?? true)),
      ),
    );
  }
}

const schedules = { whole: new Map<Dialect, Schedule>(), broken: new Map<Dialect, Schedule>() };

/** Every finding of a file, in the order of its text, at the levels that its project sets. */
export function check(around: Surroundings): Finding[] {
  const { syntax, dialect, tools, findings: structural, path } = around.document;
  const broken = isBroken(syntax);
  const findings = broken ? [] : [...structural];
  const reportFor =
    (rule: Rule): Report =>
    (complaint) =>
      void findings.push(findingOf(rule, complaint));

  if (dialect) {
    const schedule = entry(
      schedules[broken ? "broken" : "whole"],
      dialect,
      () =>
        new Schedule(
          dialect,
          dialect.rules.filter((rule) => rule.textual || !broken),
        ),
    );
    for (const tool of tools) checkTool(new Scope(around, dialect, tool), schedule, reportFor);
    for (const rule of schedule.file) rule.file?.(around, reportFor(rule));
  }

  // A token without quotes is one finding. What else is wrong with it shows once it is a string.
  const unquoted = new Set(syntax.remarks.filter(({ kind }) => kind === "unquoted-token").map(({ start }) => start));
  const standing = findings.splice(0).filter(({ span }) => !unquoted.has(span.start));
  for (const rule of [...TEXT_RULES, missingTool]) rule.file?.(around, reportFor(rule));

  const levels = around.settings.levelsFor(path);
  return applySuppressions(around.document, findings.concat(standing))
    .flatMap((finding) => {
      const level = levels.get(finding.rule.code);
      return level === "off" ? [] : level ? { ...finding, severity: level } : finding;
    })
    .sort((a, b) => a.span.start - b.span.start);
}

function checkTool(scope: Scope, schedule: Schedule, reportFor: (rule: Rule) => Report): void {
  const usage = new Usage();
  scope.walk((step) => {
    usage.record(step, scope);
    for (const template of step.templates) {
      for (const read of template.reads) checkRead(read, scope, schedule, reportFor);
      if (template.inert.length + template.misses.length === 0) continue;
      for (const rule of schedule.stray) rule.stray?.(template, scope, reportFor(rule));
    }
    for (const rule of schedule.step) rule.step?.(step, scope, reportFor(rule));
  });
  for (const rule of schedule.tool) rule.tool?.(scope, reportFor(rule), usage);
}

function checkRead(read: Read, scope: Scope, schedule: Schedule, reportFor: (rule: Rule) => Report): void {
  for (const rule of schedule.read(read)) {
    const complaint = rule.read?.(read, scope);
    if (!complaint) continue;
    reportFor(rule)({ span: readSpan(read), severity: isCode(read) ? "warning" : undefined, ...complaint });
    if (rule.severity === "error") return;
  }
}
