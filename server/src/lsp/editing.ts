// What helps while typing: completion, hover, fixes and formatting.
import {
  type CodeAction,
  CodeActionKind,
  CodeActionRequest,
  type CompletionItem,
  CompletionItemKind,
  CompletionRequest,
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  type FormattingOptions,
  HoverRequest,
  InsertTextFormat,
  type Range,
} from "vscode-languageserver/node";
import {
  type Completion,
  changedPart,
  complete,
  fixAll,
  formatText,
  hover,
  quickFixes,
  snippetOf,
  withoutBlanks,
} from "#core";
import { diagnosticOf } from "./diagnostics";
import { importActions } from "./import";
import { editsIn, rangeIn, spanIn } from "./locator";
import { type Context, isAskingForActions, markup, type Session } from "./session";

export const FIX_ALL = `${CodeActionKind.SourceFixAll}.tooldef`;

const KINDS: Record<Completion["kind"], CompletionItemKind> = {
  root: CompletionItemKind.Module,
  key: CompletionItemKind.Variable,
  field: CompletionItemKind.Property,
  choice: CompletionItemKind.EnumMember,
  snippet: CompletionItemKind.Snippet,
};

function completions({ client }: Session, { file: { text }, inProject }: Context, offset: number): CompletionItem[] {
  const { snippetSupport, documentationFormat } = client.textDocument?.completion?.completionItem ?? {};
  return complete(inProject, offset).map((item, index) => {
    const isSnippet = item.hasBlanks && snippetSupport;
    const newText = isSnippet ? snippetOf(item.text) : item.hasBlanks ? withoutBlanks(item.text) : item.text;
    const isQuoted = item.kind !== "key" && item.span.start < offset && text.getText()[item.span.start] === '"';
    return {
      label: item.label,
      kind: KINDS[item.kind],
      detail: item.detail,
      documentation: item.doc ? markup(item.doc, documentationFormat) : undefined,
      sortText: String(index).padStart(5, "0"),
      // An editor filters by the text that the edit replaces.
      filterText: isQuoted ? `"${item.label}"` : undefined,
      insertTextFormat: isSnippet ? InsertTextFormat.Snippet : undefined,
      textEdit: { range: rangeIn(text, item.span), newText },
      command:
        item.continues && (isSnippet || !item.hasBlanks)
          ? { title: "Suggest", command: "editor.action.triggerSuggest" }
          : undefined,
    };
  });
}

function actions(
  session: Session,
  { file, inProject, locator }: Context,
  range: Range,
  only: readonly string[] | undefined,
): CodeAction[] {
  const wants = (kind: string) => only?.some((prefix) => `${kind}.`.startsWith(`${prefix}.`));
  const canCreate = session.client.workspace?.workspaceEdit?.resourceOperations?.includes("create");
  const fixes =
    only && !wants(CodeActionKind.QuickFix)
      ? []
      : quickFixes(inProject, spanIn(file.text, range), session.workspace.checked(file).findings);
  const offered = fixes
    .filter(({ fix }) => canCreate || !locator.isNew(fix))
    .map(
      ({ finding, fix }): CodeAction => ({
        title: fix.title,
        kind: CodeActionKind.QuickFix,
        diagnostics: [diagnosticOf(session, locator, finding)],
        isPreferred: fix.safe,
        edit: locator.edit([fix]),
      }),
    );

  // Asked for nothing in particular, it comes with a safe fix, for editors that have no other way to it.
  const { text, count } = (only ? wants(FIX_ALL) : fixes.some(({ fix }) => fix.safe))
    ? fixAll(inProject)
    : { text: "", count: 0 };
  if (count === 0) return offered;
  const kind = only?.includes(FIX_ALL) ? FIX_ALL : CodeActionKind.SourceFixAll;
  return [
    ...offered,
    { title: "Apply every safe fix", kind, edit: locator.edit([{ edits: [changedPart(file.text.getText(), text)] }]) },
  ];
}

function formatting(
  { file: { text, document } }: Context,
  { options, range }: { options: FormattingOptions; range?: Range },
) {
  const { tabSize, insertSpaces, insertFinalNewline } = options;
  // Formatting is no reason to lose the line end that a file has.
  const endsLine = insertFinalNewline || /[\r\n]$/.test(document.syntax.text.slice(-1));
  return editsIn(
    text,
    formatText(
      document.syntax,
      { tabSize, insertSpaces, insertFinalNewline: endsLine && !range },
      range && spanIn(text, range),
    ),
  );
}

export function serveEditing(session: Session): void {
  session.onFile(CompletionRequest.type, (context, { position }) =>
    completions(session, context, context.file.text.offsetAt(position)),
  );
  session.onFile(HoverRequest.type, ({ file: { text }, inProject }, { position }) => {
    const found = hover(inProject, text.offsetAt(position));
    return (
      found && {
        range: rangeIn(text, found.span),
        contents: markup(found.markdown, session.client.textDocument?.hover?.contentFormat),
      }
    );
  });
  session.onEdit(
    CodeActionRequest.type,
    (context, { range, context: { only } }) => [
      ...importActions(session, context, only),
      ...actions(session, context, range, only),
    ],
    isAskingForActions,
  );
  session.onFile(DocumentFormattingRequest.type, formatting);
  session.onFile(DocumentRangeFormattingRequest.type, formatting);
}
