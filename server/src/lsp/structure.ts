// The outline, folding, selections and code lenses.
import {
  type CodeLens,
  CodeLensRequest,
  type DocumentSymbol,
  DocumentSymbolRequest,
  FoldingRangeKind,
  FoldingRangeRequest,
  type SelectionRange,
  SelectionRangeRequest,
  type SymbolInformation,
  SymbolKind,
} from "vscode-languageserver/node";
import type { TextDocument } from "vscode-languageserver-textdocument";
import { codeOperations, foldable, type OutlineItem, outline, runnableTools, type Span, selections } from "#core";
import { rangeIn } from "./locator";
import type { Session } from "./session";
import type { FileView } from "./views";

const KINDS: Record<OutlineItem["kind"], SymbolKind> = {
  operation: SymbolKind.Function,
  object: SymbolKind.Module,
  array: SymbolKind.Array,
  string: SymbolKind.String,
  number: SymbolKind.Number,
  boolean: SymbolKind.Boolean,
  null: SymbolKind.Null,
  missing: SymbolKind.Null,
};

const symbolOf = (text: TextDocument, { name, detail, kind, span, head, children }: OutlineItem): DocumentSymbol => ({
  name,
  detail,
  kind: KINDS[kind],
  range: rangeIn(text, span),
  selectionRange: rangeIn(text, head),
  children: children.map((child) => symbolOf(text, child)),
});

const flattened = (uri: string, symbols: DocumentSymbol[], containerName?: string): SymbolInformation[] =>
  symbols.flatMap(({ name, kind, range, children = [] }) => [
    { name, kind, containerName, location: { uri, range } },
    ...flattened(uri, children, name),
  ]);

function lenses({ file: { text, document } }: FileView): CodeLens[] {
  const lens = ({ start }: Span, title: string, command: string, argument: unknown) => ({
    range: rangeIn(text, { start, end: start }),
    command: { title, command, arguments: [text.uri, argument] },
  });
  return [
    ...runnableTools(document).map(({ node, name }) => lens(name ?? node, "Preview", "tooldef.preview", name?.value)),
    ...codeOperations(document).map(({ code: { node } }) =>
      lens(node, "Edit as TypeScript", "tooldef.editCode", node.start),
    ),
  ];
}

export function serveStructure(session: Session): void {
  const { documentSymbol, foldingRange } = session.client.textDocument ?? {};
  session.onFile(DocumentSymbolRequest.type, ({ file: { text, document } }) => {
    const symbols = outline(document).map((item) => symbolOf(text, item));
    return documentSymbol?.hierarchicalDocumentSymbolSupport ? symbols : flattened(text.uri, symbols);
  });
  session.onFile(FoldingRangeRequest.type, ({ file: { text, document } }) =>
    foldable(document.syntax)
      .flatMap((span) => {
        const { start, end } = rangeIn(text, span);
        // The line of the closing bracket stays visible.
        const endLine = span.comment ? end.line : end.line - 1;
        return endLine > start.line
          ? { startLine: start.line, endLine, kind: span.comment ? FoldingRangeKind.Comment : undefined }
          : [];
      })
      .slice(0, foldingRange?.rangeLimit),
  );
  session.onFile(SelectionRangeRequest.type, ({ file: { text, document } }, { positions }) =>
    positions.map(
      (position) =>
        selections(document.syntax, text.offsetAt(position)).reduceRight<SelectionRange | undefined>(
          (parent, span) => ({ range: rangeIn(text, span), parent }),
          undefined,
        ) ?? {
          range: { start: position, end: position },
        },
    ),
  );
  session.onFile(CodeLensRequest.type, lenses);
}
