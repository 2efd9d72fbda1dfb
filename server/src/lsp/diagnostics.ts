import {
  type Diagnostic,
  type DiagnosticSeverity,
  DiagnosticTag,
  type DocumentDiagnosticReport,
} from "vscode-languageserver/node";
import { check, type Document, entry, FileInProject, type Finding, SEVERITIES } from "#core";
import { Locator } from "./locator";
import type { Session } from "./session";
import type { OpenFile } from "./workspace";

export function diagnosticOf(
  { options }: Session,
  locator: Locator,
  { rule, severity, span, message, related }: Finding,
): Diagnostic {
  return {
    range: locator.location({ start: span.start, end: span.end }).range,
    severity: (SEVERITIES.indexOf(severity) + 1) as DiagnosticSeverity,
    code: rule.code,
    codeDescription: options.explanations ? { href: options.explanations.replace("CODE", rule.code) } : undefined,
    source: "tooldef",
    message,
    tags: rule.faded ? [DiagnosticTag.Unnecessary] : undefined,
    relatedInformation: related?.length
      ? related.map((each) => ({ location: locator.location(each), message: each.message }))
      : undefined,
  };
}

/** What one file should show. `state` is the same as long as its diagnostics are. */
interface Pushed {
  readonly state: object;
  readonly version?: number;
  readonly items: () => Diagnostic[];
}

/** A mistake in the settings bears on every open file that they govern, so it shows even while they are closed. */
function closedSettings(session: Session): [string, Pushed][] {
  const { workspace } = session;
  return [...new Set([...workspace.open.values()].map(({ project }) => project))].flatMap((project) => {
    const document = project.document(project.settingsPath);
    if (!document || workspace.openAt(document.path)) return [];
    const findings = entry(settingsFindings, document, () => check(new FileInProject(document, project)));
    if (findings.length === 0) return [];
    const locator = new Locator(workspace, project, document.path);
    return [
      [
        locator.textOf().uri,
        { state: findings, items: () => findings.map((each) => diagnosticOf(session, locator, each)) },
      ],
    ];
  });
}

const settingsFindings = new WeakMap<Document, Finding[]>();

/** Long enough for a burst of edits to arrive, and too short to be seen. */
const SETTLE_MS = 5;

/** Diagnostics are pulled where the client can, and pushed where it cannot. Returns what to call after any change. */
export function serveDiagnostics(session: Session): () => void {
  const { connection, workspace, client } = session;
  const pulls = client.textDocument?.diagnostic !== undefined;
  let pushed = new Map<string, Pushed>();
  let isScheduled = false;
  let othersAreStale = false;

  function itemsOf(file: OpenFile): Diagnostic[] {
    const locator = Locator.of(workspace, file);
    return workspace.checked(file).findings.map((finding) => diagnosticOf(session, locator, finding));
  }

  connection.languages.diagnostics.on(({ textDocument, previousResultId }) =>
    session.guarded("diagnostics", (): DocumentDiagnosticReport => {
      const file = workspace.file(textDocument.uri);
      if (!file) return { kind: "full", items: [] };
      const resultId = String(workspace.checked(file).id);
      return resultId === previousResultId
        ? { kind: "unchanged", resultId }
        : { kind: "full", resultId, items: itemsOf(file) };
    }),
  );

  function push(): void {
    const wanted = new Map(closedSettings(session));
    for (const uri of pulls ? [] : workspace.open.keys()) {
      session.guarded("diagnostics", () => {
        const file = workspace.file(uri);
        if (file)
          wanted.set(uri, { state: workspace.checked(file), version: file.text.version, items: () => itemsOf(file) });
      });
    }
    for (const uri of new Set([...pushed.keys(), ...wanted.keys()])) {
      const { state, version, items } = wanted.get(uri) ?? {};
      if (state !== pushed.get(uri)?.state)
        void connection.sendDiagnostics({ uri, version, diagnostics: items?.() ?? [] });
    }
    pushed = wanted;
  }

  function catchUp(): void {
    session.guarded("analysis", () => workspace.settle());
    isScheduled = false;
    session.guarded("diagnostics", push);
    const canRefresh = pulls && client.workspace?.diagnostics?.refreshSupport;
    if (othersAreStale && canRefresh) connection.languages.diagnostics.refresh().catch(() => {});
    othersAreStale = false;
  }

  const schedule = () => {
    if (!isScheduled) setTimeout(catchUp, SETTLE_MS);
    isScheduled = true;
  };
  workspace.onStale = () => {
    othersAreStale = true;
    schedule();
  };
  return schedule;
}
