// The quick fix for a request that is pasted into a tool file.

import { type CodeAction, CodeActionKind, MessageType, ShowMessageNotification } from "vscode-languageserver/node";
import {
  asPlainNotice,
  baseName,
  type Change,
  filesOf,
  importSource,
  isRefusal,
  jsonAndJsonc,
  kindOf,
  lineEndOf,
  scenarioPathsOf,
  snippetIn,
} from "#core";
import { isFile } from "../host/files/files";
import { SHOW_REMARKS } from "./capabilities";
import { diagnosticOf } from "./diagnostics";
import type { Session } from "./session";
import type { FileView } from "./views";

export function showRemarks({ connection }: Session, remarks: readonly string[]): void {
  const message = asPlainNotice(remarks.join(" "));
  void connection.sendNotification(ShowMessageNotification.type, { type: MessageType.Info, message });
}

/**
 * The changes that make the first request this file, and each other request a new file beside it. If a request would be
 * lost, the reason instead.
 */
function changesFor(
  session: Session,
  { file, locator }: FileView,
): { changes: Change[]; remarks: readonly string[] } | string {
  const { path, syntax } = file.document;
  const source = importSource(syntax.text);
  const imported = isRefusal(source) ? source : source.convert();
  if (isRefusal(imported)) return `It cannot be imported: ${imported.refusal}.`;
  const { tools, remarks, skipped } = imported;
  const [first, ...others] = tools;
  if (!first || skipped > 0) return remarks[0] ?? "";

  const folder = path.slice(0, -baseName(path).length);
  const own = first.scenarios ? [{ ...first.scenarios, name: baseName(scenarioPathsOf(path)[0] as string) }] : [];
  const added = [...own, ...others.flatMap(filesOf)].map(
    ({ name, text }): Change => ({ path: folder + name, edits: [{ start: 0, end: 0, text }] }),
  );
  const canCreate = session.createsFiles && file.text.uri.startsWith("file:");
  if (added.some((change) => !canCreate || !locator.isNew(change) || jsonAndJsonc(change.path ?? "").some(isFile)))
    return "It needs new files, and they cannot all be made here. Use `tooldef import`.";
  const text = first.file.text.replaceAll("\n", lineEndOf(syntax.text));
  return { changes: [{ edits: [{ start: 0, end: syntax.text.length, text }] }, ...added], remarks };
}

/** For a file that is no pasted request, this costs a look at the first line, and loads nothing. */
export function importActions(session: Session, view: FileView, only?: readonly string[]): CodeAction[] {
  const { file, locator } = view;
  const snippet = snippetIn(file.document.syntax.text);
  if (
    !snippet ||
    only?.includes(CodeActionKind.QuickFix) === false ||
    !["tool", "other"].includes(kindOf(file.document.path))
  )
    return [];
  const action = {
    title: `Turn this ${snippet.kind} into a tool`,
    kind: CodeActionKind.QuickFix,
    diagnostics: file.findings.slice(0, 1).map((finding) => diagnosticOf(session, locator, finding)),
  };
  const result = changesFor(session, view);
  const showing = (remarks: readonly string[]) => ({
    title: "Show remarks",
    command: SHOW_REMARKS,
    arguments: [...remarks],
  });
  if (typeof result === "string")
    return [{ ...action, title: `Say why this ${snippet.kind} cannot become a tool`, command: showing([result]) }];
  const command = result.remarks.length > 0 ? showing(result.remarks) : undefined;
  return [{ ...action, isPreferred: true, edit: locator.edit(result.changes), command }];
}
