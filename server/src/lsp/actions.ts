// Quick fixes and fix-all, in the form that the client takes.
import {
  type CodeAction,
  CodeActionKind,
  type CodeActionParams,
  CodeActionRequest,
  type Command,
  type ExecuteCommandParams,
  type ServerCapabilities,
} from "vscode-languageserver/node";
import { assists, changedPart, type Finding, type Fix, fixAll, quickFixes, SAVE_COMMAND } from "#core";
import { readText, unlessBroken } from "../host/files/files";
import { diagnosticOf } from "./diagnostics";
import { importActions, SHOW_REMARKS, showRemarks } from "./import";
import { spanIn } from "./locator";
import { type Context, isAskingForActions, type Session } from "./session";

const FIX_ALL = `${CodeActionKind.SourceFixAll}.tooldef`;
/** For a client that takes no edit in an action: it runs this, and is then asked to make the edit. */
const APPLY_COMMAND = "tooldef.applyEdit";

const takesLiterals = ({ client }: Session) => client.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;

export function actionCapabilities(session: Session): ServerCapabilities {
  const codeActionKinds = [CodeActionKind.QuickFix, CodeActionKind.SourceFixAll, FIX_ALL];
  return {
    codeActionProvider: takesLiterals(session) ? { codeActionKinds } : session.client.workspace?.applyEdit,
    executeCommandProvider: { commands: [APPLY_COMMAND, SHOW_REMARKS] },
  };
}

/** A fix to another file is saved, since nobody is looking at it, unless that would also save changes of the user's. */
function saving({ options, workspace }: Session, { file, locator }: Context, { path }: Fix): Command | undefined {
  if (!options.commands || path === undefined || path === file.document.path) return undefined;
  const open = workspace.openAt(path)?.text.getText();
  if (open !== undefined && open !== unlessBroken(() => readText(path))) return undefined;
  return { title: "Save", command: SAVE_COMMAND, arguments: [locator.textOf(path).uri] };
}

function actions(session: Session, context: Context, { range, context: { only } }: CodeActionParams): CodeAction[] {
  const { file, inProject, locator } = context;
  const { textDocument } = session.client;
  const wants = (kind: string) => only?.some((prefix) => `${kind}.`.startsWith(`${prefix}.`));
  const span = spanIn(file.text, range);
  const fixes: { fix: Fix; finding?: Finding }[] =
    only && !wants(CodeActionKind.QuickFix)
      ? []
      : [...quickFixes(inProject, span, file.findings), ...assists(inProject, span).map((fix) => ({ fix }))];
  const offered = fixes
    .filter(({ fix }) => session.createsFiles || !locator.isNew(fix))
    .map(
      ({ finding, fix }): CodeAction => ({
        title: fix.title,
        kind: CodeActionKind.QuickFix,
        diagnostics: finding && [diagnosticOf(session, locator, finding)],
        isPreferred: textDocument?.codeAction?.isPreferredSupport ? fix.safe : undefined,
        edit: locator.edit(fix.alongside ? [fix, fix.alongside] : [fix]),
        command: saving(session, context, fix),
      }),
    );

  // Asked for nothing in particular, it comes with a safe fix, for editors that have no other way to it.
  const fixed = (only ? wants(FIX_ALL) : fixes.some(({ fix }) => fix.safe)) ? fixAll(inProject) : undefined;
  if (!fixed?.count) return offered;
  const kind = only?.includes(FIX_ALL) ? FIX_ALL : CodeActionKind.SourceFixAll;
  const edit = locator.edit([{ edits: [changedPart(file.text.getText(), fixed.text)] }]);
  return [...offered, { title: "Apply every safe fix", kind, edit }];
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
    (context, params) => {
      const found = [...importActions(session, context, params.context.only), ...actions(session, context, params)];
      return takesLiterals(session) ? found : found.map(asCommand);
    },
    isAskingForActions,
  );
  session.connection.onExecuteCommand((params) => execute(session, params));
}
