import {
  type Diagnostic,
  type DiagnosticSeverity,
  DiagnosticTag,
  type DocumentDiagnosticReport,
} from "vscode-languageserver/node";
import { check, type Finding, SEVERITIES, Surroundings } from "#core";
import { Places } from "./places";
import type { Session } from "./session";
import type { OpenFile } from "./workspace";

export function diagnosticOf(
  { options }: Session,
  places: Places,
  { rule, severity, span, message, related }: Finding,
): Diagnostic {
  return {
    range: places.location({ start: span.start, end: span.end }).range,
    severity: (SEVERITIES.indexOf(severity) + 1) as DiagnosticSeverity,
    code: rule.code,
    codeDescription: options.explanations ? { href: options.explanations.replace("CODE", rule.code) } : undefined,
    source: "tooldef",
    message,
    tags: rule.faded ? [DiagnosticTag.Unnecessary] : undefined,
    relatedInformation: related?.length
      ? related.map((each) => ({ location: places.location(each), message: each.message }))
      : undefined,
  };
}

/** A mistake in the settings bears on every open file that they govern, so it shows even while they are closed. */
function settingsReporter(session: Session): () => void {
  const { connection, workspace } = session;
  const shown = new Map<string, { text: string; uri?: string }>();
  return () => {
    const closed = [...workspace.open.values()]
      .map(({ project }) => project)
      .filter(({ settingsPath }) => !workspace.openAt(settingsPath));
    const projects = new Map(closed.map((project) => [project.settingsPath, project]));
    for (const [path, { text, uri }] of shown) {
      if (projects.get(path)?.text(path) === text) continue;
      shown.delete(path);
      if (uri) void connection.sendDiagnostics({ uri, diagnostics: [] });
    }
    for (const [path, project] of projects) {
      const document = shown.has(path) ? undefined : project.document(path);
      if (!document) continue;
      const places = new Places(workspace, project, path);
      const diagnostics = check(new Surroundings(document, project)).map((finding) =>
        diagnosticOf(session, places, finding),
      );
      const uri = diagnostics.length > 0 ? places.textOf().uri : undefined;
      shown.set(path, { text: document.syntax.text, uri });
      if (uri) void connection.sendDiagnostics({ uri, diagnostics });
    }
  };
}

/** Long enough for a burst of edits to arrive, and too short to be seen. */
const SETTLE_MS = 5;

/** Diagnostics are pulled where the client can, and pushed where it cannot. Returns what to call after any change. */
export function serveDiagnostics(session: Session): () => void {
  const { connection, workspace, client } = session;
  const pulls = client.textDocument?.diagnostic !== undefined;
  const pushSettings = settingsReporter(session);
  const pushed = new Map<string, number>();
  let isScheduled = false;
  let othersAreStale = false;

  function itemsOf(file: OpenFile): Diagnostic[] {
    const places = Places.of(workspace, file);
    return workspace.checked(file).findings.map((finding) => diagnosticOf(session, places, finding));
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
    for (const uri of new Set([...pushed.keys(), ...workspace.open.keys()])) {
      session.guarded("diagnostics", () => {
        const file = workspace.file(uri);
        const id = file && workspace.checked(file).id;
        if (id === pushed.get(uri)) return;
        if (id) pushed.set(uri, id);
        else pushed.delete(uri);
        void connection.sendDiagnostics({ uri, version: file?.text.version, diagnostics: file ? itemsOf(file) : [] });
      });
    }
  }

  function catchUp(): void {
    session.guarded("analysis", () => workspace.settle());
    isScheduled = false;
    session.guarded("checking the settings", pushSettings);
    if (!pulls) push();
    else if (othersAreStale && client.workspace?.diagnostics?.refreshSupport)
      connection.languages.diagnostics.refresh().catch(() => {});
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
