// What helps while typing: completion, hover and formatting.
import {
  type CompletionItem,
  CompletionItemKind,
  type CompletionParams,
  CompletionRequest,
  DocumentFormattingRequest,
  DocumentRangeFormattingRequest,
  type FormattingOptions,
  HoverRequest,
  InsertTextFormat,
  type Range,
} from "vscode-languageserver/node";
import { type Completion, complete, formatText, hover, snippetOf, withoutBlanks } from "#core";
import { editsIn, rangeIn, spanIn } from "./locator";
import { type Context, markup, type Session } from "./session";

const KINDS: Record<Completion["kind"], CompletionItemKind> = {
  root: CompletionItemKind.Module,
  key: CompletionItemKind.Variable,
  field: CompletionItemKind.Property,
  choice: CompletionItemKind.EnumMember,
  snippet: CompletionItemKind.Snippet,
};

/** An id is found by its name or by itself. */
const filterOf = ({ kind, label, detail }: Completion) =>
  `"${label}"${kind === "choice" && detail ? ` "${detail}"` : ""}`;

const isStructure = ({ kind }: Completion) => kind === "field" || kind === "choice" || kind === "snippet";

function completions(
  { client, options }: Session,
  { file: { text }, inProject }: Context,
  { position, context }: CompletionParams,
): CompletionItem[] {
  const offset = text.offsetAt(position);
  const { snippetSupport, documentationFormat } = client.textDocument?.completion?.completionItem ?? {};
  // A brace that opens an object is followed by Enter, which must break the line and pick nothing.
  const items = complete(inProject, offset).filter((item) => context?.triggerCharacter !== "{" || !isStructure(item));
  return items.map((item, index) => {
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
  session.onFile(CompletionRequest.type, (context, params) => completions(session, context, params));
  session.onFile(HoverRequest.type, ({ file: { text }, inProject }, { position }) => {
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
