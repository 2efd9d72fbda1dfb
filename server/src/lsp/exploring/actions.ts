// What can be done with the call that a finding of `explore` comes from.
import { type CodeAction, CodeActionKind, type Range } from "vscode-languageserver/node";
import { addScenario, type Change, SHOW_SCENARIO, type ShowScenario } from "#core";
import { diagnosticOf } from "../diagnostics";
import { spanIn } from "../locator";
import type { Session } from "../session";
import type { View } from "../views";
import { hasCall } from "./explored-project";

/** `editing` makes the action for a change, if the client can carry it out. */
export function callActions(
  session: Session,
  { file, source, text, inProject, locator }: View,
  range: Range,
  editing: (title: string, change: Change) => CodeAction[],
): CodeAction[] {
  const { start, end } = spanIn(text, range);
  const findings = (file?.findings ?? source?.findings() ?? []).filter(hasCall);
  return findings
    .filter(({ span }) => span.start <= end && start <= span.end)
    .flatMap((finding) => {
      const { scenario, scenarioFile, subject, tool } = finding.call;
      const title = "Show this call";
      const shown: ShowScenario = { uri: locator.textOf(subject).uri, tool, scenario, note: finding.message };
      const show = {
        title,
        kind: CodeActionKind.QuickFix,
        command: { title, command: SHOW_SCENARIO, arguments: [shown] },
      };
      const change = addScenario(inProject.project, scenarioFile, scenario);
      const actions = [...(session.isExtension ? [show] : []), ...(change ? editing("Save as scenario", change) : [])];
      return actions.map((action) => ({ ...action, diagnostics: [diagnosticOf(session, locator, finding)] }));
    });
}
