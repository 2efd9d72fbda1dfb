// What helps while typing: completion, hover, inlay hints and formatting.
import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionParams,
  CompletionRequest,
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  type FormattingOptions,
  HoverRequest,
  InlayHintRequest,
  InsertTextFormat,
  type Range,
} from "vscode-languageserver/node";
import { type Completion, complete, formatText, hover, idHints, idsIn, snippetOf, withoutBlanks } from "#core";
import { editsIn, rangeIn, spanIn } from "./locator";
import { markup, type Session } from "./session";
import type { FileView, View } from "./views";

const KINDS: Record<Completion["kind"], CompletionItemKind> = {
  root: CompletionItemKind.Module,
  key: CompletionItemKind.Variable,
  field: CompletionItemKind.Property,
  choice: CompletionItemKind.EnumMember,
  snippet: CompletionItemKind.Snippet,
  tool: CompletionItemKind.Function,
  path: CompletionItemKind.File,
};

/** A choice with an id as its detail can be found by typing either its label or the id. */
const filterOf = ({ kind, label, detail }: Completion) =>
  `"${label}"${kind === "choice" && detail ? ` "${detail}"` : ""}`;

const isStructure = ({ kind }: Completion) => kind === "field" || kind === "choice" || kind === "snippet";

function suitsTrigger(item: Completion, character: string | undefined): boolean {
  if (character === "/") return item.kind === "path";
  // In prose, typing a full stop or a quote must not open the list of tools.
  if (item.kind === "tool") return character === undefined;
  // A brace that opens an object is followed by Enter, which must break the line and pick nothing.
  return character !== "{" || !isStructure(item);
}

function completions(
  { client, options }: Session,
  { file, text, inProject }: View,
  { position, context }: CompletionParams,
): CompletionItem[] {
  const offset = text.offsetAt(position);
  const { snippetSupport, documentationFormat } = client.textDocument?.completion?.completionItem ?? {};
  const items = complete(inProject, offset).filter((item) => suitsTrigger(item, context?.triggerCharacter));
  return items.map((item, index) => {
    const isSnippet = item.hasBlanks && snippetSupport;
    const newText = isSnippet ? snippetOf(item.text) : item.hasBlanks ? withoutBlanks(item.text) : item.text;
    const isQuoted = isStructure(item) && item.span.start < offset && file?.text.getText()[item.span.start] === '"';
    return {
      label: item.label,
      kind: KINDS[item.kind],
      detail: item.detail,
      documentation: item.doc ? markup(item.doc, documentationFormat) : undefined,
      sortText: String(index).padStart(5, "0"),
      // An editor filters by the text that the edit replaces.
      filterText: isQuoted ? filterOf(item) : undefined,
      insertTextFormat: isSnippet ? InsertTextFormat.Snippet : undefined,
      textEdit: { range: rangeIn(text, item.span), newText },
      additionalTextEdits: item.also && editsIn(text, [item.also]),
      command:
        options.commands && item.continues && (isSnippet || !item.hasBlanks)
          ? { title: "Suggest", command: "editor.action.triggerSuggest" }
          : undefined,
    };
  });
}

function formatting(
  { file: { text, document } }: FileView,
  { options, range }: { options: FormattingOptions; range?: Range },
) {
  const { tabSize, insertSpaces, insertFinalNewline } = options;
  // A file that ends in a line break keeps it.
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

/** A burst of changes, as in typing, asks for the hints once. */
const REFRESH_MS = 300;

function serveInlayHints(session: Session): void {
  const { connection, workspace, client } = session;
  /** The open files that have ids, whose names are in other files. */
  const hinted = new WeakSet<object>();
  session.onFile(InlayHintRequest.type, (view, { range }) => {
    const { file } = view;
    const ids = idsIn(file.document, spanIn(file.text, range));
    if (ids.length === 0) return [];
    hinted.add(file);
    return idHints(view.inProject, ids).map(({ offset, label, tooltip }) => ({
      position: file.text.positionAt(offset),
      label,
      tooltip: markup(tooltip, client.textDocument?.hover?.contentFormat),
      paddingLeft: true,
    }));
  });
  if (!client.workspace?.inlayHint?.refreshSupport) return;
  let timer: NodeJS.Timeout | undefined;
  workspace.listeners.push({
    changed(_, path) {
      if (![...workspace.open.values()].some((file) => file.path !== path && hinted.has(file))) return;
      clearTimeout(timer);
      timer = setTimeout(() => connection.languages.inlayHint.refresh().catch(() => {}), REFRESH_MS);
    },
  });
}

export function serveEditing(session: Session): void {
  serveInlayHints(session);
  session.onCursor(CompletionRequest.type, (view, params) => completions(session, view, params));
  session.onCursor(HoverRequest.type, ({ text, inProject }, { position }) => {
    const found = hover(inProject, text.offsetAt(position));
    return (
      found && {
        range: rangeIn(text, found.span),
        contents: markup(found.markdown, session.client.textDocument?.hover?.contentFormat),
      }
    );
  });
  session.onFile(DocumentFormattingRequest.type, formatting);
  session.onFile(DocumentRangeFormattingRequest.type, formatting);
}
