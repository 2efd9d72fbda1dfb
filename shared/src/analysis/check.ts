import type { Read } from "../model/document";
import { type Finding, findingOf, type Report, type Rule } from "../model/finding";
import { isCode, readSpan } from "../model/spans";
import type { Surroundings } from "../project/surroundings";
import { missingTool } from "../rules/scenarios";
import { applySuppressions } from "../rules/suppression";
import { TEXT_RULES } from "../rules/text";
import { isBroken } from "../syntax/parse";
import { type Schedule, scheduleFor } from "./schedule";
import { Scope } from "./scope";
import { Usage } from "./usage";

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
    const schedule = scheduleFor(dialect, broken);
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
