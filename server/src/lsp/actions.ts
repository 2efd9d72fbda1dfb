// Quick fixes, fix-all and refactorings, in the form that the client takes.
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionRequest,
  type Command,
  type ExecuteCommandParams,
  type Range,
} from "vscode-languageserver/node";
import {
  assists,
  baseName,
  type Change,
  changedPart,
  check,
  type Finding,
  type Fix,
  fixAll,
  fixAllInSource,
  isInSource,
  quickFixes,
  refactorings,
  SAVE_COMMAND,
} from "#core";
import { ignoringErrors, isTaken, readText } from "../host/files/files";
import { APPLY_COMMAND, FIX_ALL, SHOW_REMARKS } from "./capabilities";
import { diagnosticOf } from "./diagnostics";
import { callActions } from "./exploring/actions";
import { hasCall } from "./exploring/explored-project";
import { importActions, showRemarks } from "./import";
import { spanIn } from "./locator";
import { isAskingForActions, type Session } from "./session";
import { type FileView, MOST_VIEWS, type View } from "./views";

/** A change to another file is saved, since nobody is looking at it, unless that would also save changes of the user's. */
function saving(
  { options, workspace }: Session,
  { file, source, locator }: View,
  changes: readonly Change[],
): Command | undefined {
  const isSaved = (path: string) => {
    const open = workspace.textAt(path)?.getText();
    return (
      path !== (file?.document.path ?? source?.path) &&
      (open === undefined || open === ignoringErrors(() => readText(path)))
    );
  };
  const paths = options.commands
    ? locator
        .byFile(changes)
        .map(({ path }) => path)
        .filter(isSaved)
    : [];
  return paths.length > 0
    ? { title: "Save", command: SAVE_COMMAND, arguments: paths.map((path) => locator.textOf(path).uri) }
    : undefined;
}

/** No action if it would create a file, and the client cannot. */
function actionOf(session: Session, view: View, title: string, kind: string, changes: readonly Change[]): CodeAction[] {
  if (!session.createsFiles && changes.some((change) => view.locator.isNew(change))) return [];
  return [{ title, kind, edit: view.locator.edit(changes), command: saving(session, view, changes) }];
}

function fixesIn(view: View, range: Range): { fix: Fix; finding?: Finding }[] {
  const { file, source, text, inProject } = view;
  const span = spanIn(text, range);
  // A closed file's findings have lost their fixes, so it is checked again if any stands here.
  const touched = source?.findings().filter((each) => each.span.start <= span.end && span.start <= each.span.end) ?? [];
  const findings = file?.findings ?? (touched.length > 0 ? [...check(inProject), ...touched.filter(hasCall)] : []);
  return [...quickFixes(inProject, span, findings), ...assists(inProject, span).map((fix) => ({ fix }))];
}

function quickFixActions(session: Session, views: readonly View[], range: Range) {
  const marksPreferred = session.client.textDocument?.codeAction?.isPreferredSupport;
  const actions = new Map<string, CodeAction>();
  let hasSafeFix = false;
  for (const view of views.slice(0, MOST_VIEWS))
    for (const { finding, fix } of fixesIn(view, range))
      for (const action of actionOf(
        session,
        view,
        fix.title,
        CodeActionKind.QuickFix,
        fix.alongside ? [fix, fix.alongside] : [fix],
      )) {
        hasSafeFix ||= fix.safe === true;
        // Tools that share a source offer the same fixes of its text, and each its own fixes of the JSON.
        const editsUser = views.length > 1 && !fix.path && !fix.edits.every(({ start }) => isInSource(start));
        actions.set(view.source ? JSON.stringify(action.edit) : `${actions.size}`, {
          ...action,
          title: editsUser ? `${fix.title} (${baseName(view.inProject.document.path)})` : fix.title,
          diagnostics: finding && [diagnosticOf(session, view.locator, finding)],
          isPreferred: marksPreferred ? fix.safe : undefined,
        });
      }
  return { actions: [...actions.values()], hasSafeFix };
}

function fixAllAction({ source, inProject, locator }: View, kind: string): CodeAction[] {
  const before = source?.text.getText() ?? inProject.document.syntax.text;
  const { text, count } = source ? fixAllInSource(inProject.project, source.path, before) : fixAll(inProject);
  const changes = [{ path: source?.path, edits: [changedPart(before, text)] }];
  return count > 0 ? [{ title: "Apply every safe fix", kind, edit: locator.edit(changes) }] : [];
}

function actions(session: Session, view: View, params: CodeActionParams, views: readonly View[]): CodeAction[] {
  const {
    range,
    context: { only },
  } = params;
  const isNamed = (kind: string) => only?.some((prefix) => `${kind}.`.startsWith(`${prefix}.`));
  const fixes = !only || isNamed(CodeActionKind.QuickFix) ? quickFixActions(session, views, range) : undefined;
  const isThere = (path: string) => isTaken(path) || session.workspace.sources.at(path) !== undefined;
  const moves =
    view.file && (!only || isNamed(CodeActionKind.RefactorExtract))
      ? refactorings(view.inProject, view.text.offsetAt(range.start), isAskingForActions(params), isThere)
      : [];
  // Asked for nothing in particular, fix-all comes with a safe fix, for editors that have no other way to it.
  const wantsFixAll = only ? isNamed(FIX_ALL) : fixes?.hasSafeFix;
  const forCalls = (each: View) =>
    callActions(session, each, range, (title, change) =>
      actionOf(session, each, title, CodeActionKind.QuickFix, [change]),
    );
  const calls = fixes ? views.slice(0, MOST_VIEWS).flatMap(forCalls) : [];
  return [
    ...(view.file ? importActions(session, view as FileView, only) : []),
    // Seeing the call comes before silencing its finding, but after a fix that is sure to be right.
    ...(fixes?.hasSafeFix ? [...fixes.actions, ...calls] : [...calls, ...(fixes?.actions ?? [])]),
    ...(wantsFixAll ? fixAllAction(view, only?.includes(FIX_ALL) ? FIX_ALL : CodeActionKind.SourceFixAll) : []),
    ...moves.flatMap(({ title, changes }) => actionOf(session, view, title, CodeActionKind.RefactorExtract, changes)),
  ];
}

const asCommand = ({ title, edit, command }: CodeAction): Command => ({
  title,
  command: APPLY_COMMAND,
  arguments: [{ edit, command }],
});

async function execute(session: Session, { command, arguments: given = [] }: ExecuteCommandParams): Promise<void> {
  if (command === SHOW_REMARKS) showRemarks(session, given);
  if (command !== APPLY_COMMAND) return;
  const action: Pick<CodeAction, "edit" | "command"> | undefined = given[0];
  if (action?.edit) await session.connection.workspace.applyEdit({ edit: action.edit });
  if (action?.command) await execute(session, action.command);
}

export function serveActions(session: Session): void {
  session.onEdit(
    CodeActionRequest.type,
    (view, params, views) => {
      const found = actions(session, view, params, views);
      return session.takesActionLiterals ? found : found.map(asCommand);
    },
    isAskingForActions,
  );
  session.connection.onExecuteCommand((params) => execute(session, params));
}
