import type { Read } from "../model/document";
import { type Complaint, type Finding, findingOf, MAX_FINDINGS, type Report, type Rule } from "../model/finding";
import { isCode, readSpan } from "../model/spans";
import type { Surroundings } from "../project/surroundings";
import { missingTool } from "../rules/scenarios";
import { applySuppressions } from "../rules/suppression";
import { limit, TEXT_RULES, TOO_MANY_FINDINGS, unquotedToken } from "../rules/text";
import { isBroken, remarksOf } from "../syntax/parse";
import { type Schedule, scheduleFor } from "./schedule";
import { Scope } from "./scope";
import { Usage } from "./usage";

class TooMany extends Error {}

/** Every finding of a file, in the order of its text, at the levels that its project sets. */
export function check(around: Surroundings): Finding[] {
  const { syntax, path } = around.document;
  const levels = around.settings.levelsFor(path);
  // A token without quotes is one finding. What else is wrong with it shows once it is a string.
  const unquoted = new Set(remarksOf(syntax, "unquoted-token").map(({ start }) => start));
  const findings: Finding[] = [];
  const add = (rule: Rule, complaint: Complaint) => {
    if (levels.get(rule.code) === "off") return;
    if (findings.length === MAX_FINDINGS) throw new TooMany();
    if (rule === unquotedToken || !unquoted.has(complaint.span.start)) findings.push(findingOf(rule, complaint));
  };
  try {
    askRules(around, (rule) => (complaint) => add(rule, complaint));
  } catch (error) {
    if (!(error instanceof TooMany)) throw error;
    findings.push(findingOf(limit, TOO_MANY_FINDINGS));
  }
  return applySuppressions(around.document, findings)
    .flatMap((finding) => {
      const level = levels.get(finding.rule.code);
      return level === "off" ? [] : level ? { ...finding, severity: level } : finding;
    })
    .sort((a, b) => a.span.start - b.span.start);
}

function askRules(around: Surroundings, reportFor: (rule: Rule) => Report): void {
  const { syntax, dialect, tools, findings: structural } = around.document;
  const broken = isBroken(syntax);
  const schedule = dialect && scheduleFor(dialect, broken);
  for (const rule of [...TEXT_RULES, missingTool, ...(schedule?.file ?? [])]) rule.file?.(around, reportFor(rule));
  if (!broken) for (const finding of structural) reportFor(finding.rule)(finding);
  if (schedule) for (const tool of tools) checkTool(new Scope(around, dialect, tool), schedule, reportFor);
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
