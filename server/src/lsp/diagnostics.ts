// Findings, as LSP's diagnostics.
import { type Diagnostic, DiagnosticSeverity, DiagnosticTag } from "vscode-languageserver/node";
import { type Finding, isInSource, SEVERITIES } from "#core";
import type { Locator } from "./locator";
import type { Session } from "./session";

const SOURCE = "tooldef";

export function diagnosticOf(
  { options, client }: Session,
  locator: Locator,
  { rule, severity, span, message, related }: Finding,
): Diagnostic {
  const { publishDiagnostics: pushed, diagnostic: pulled } = client.textDocument ?? {};
  const fades = rule.faded && (pushed?.tagSupport ?? pulled?.tagSupport)?.valueSet.includes(DiagnosticTag.Unnecessary);
  const relates = related?.length && (pushed?.relatedInformation ?? pulled?.relatedInformation);
  return {
    range: locator.location({ start: span.start, end: span.end }).range,
    severity: (SEVERITIES.indexOf(severity) + 1) as DiagnosticSeverity,
    code: rule.code,
    codeDescription: options.explanations ? { href: options.explanations.replace("CODE", rule.code) } : undefined,
    source: SOURCE,
    message,
    tags: fades ? [DiagnosticTag.Unnecessary] : undefined,
    relatedInformation: relates
      ? related.map((each) => ({ location: locator.location(each), message: each.message }))
      : undefined,
  };
}

/** The diagnostics of a JSON file itself. The findings that stand in its sources are shown in those files. */
export const diagnosticsOf = (session: Session, locator: Locator, findings: readonly Finding[]): Diagnostic[] =>
  findings.filter(({ span }) => !isInSource(span.start)).map((finding) => diagnosticOf(session, locator, finding));

const START = { line: 0, character: 0 };

export const unreadableDiagnostic = (reason: string): Diagnostic => ({
  range: { start: START, end: START },
  severity: DiagnosticSeverity.Error,
  source: SOURCE,
  message: `This cannot be read, and so is not checked: ${reason}.`,
});
