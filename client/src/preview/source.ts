// Opens the text behind a part of the panel, in an editor beside it.
import { Range, Uri, ViewColumn, window, workspace } from "vscode";
import type { EditorLocation, Preview, Span } from "#protocol";
import { rangeIn } from "../edits";

/** Without a `range` or a `span`, the cursor stays where it was. */
export type SourcePlace = Pick<EditorLocation, "uri"> & Partial<EditorLocation> & { readonly span?: Span };

/** The place of a tool's step, or of the line at which its code threw. */
export function placeOfStep(uri: string, { spans, steps }: Preview, path: string, thrown = false): SourcePlace {
  const thrownAt = thrown ? steps.find((step) => step.path === path)?.thrownAt : undefined;
  if (!thrownAt) return { uri, span: spans[path] };
  const { file, line, column } = thrownAt;
  const start = { line: line - 1, character: column - 1 };
  return { uri: file ? Uri.joinPath(Uri.parse(uri), "..", file).toString() : uri, range: { start, end: start } };
}

/** `panelColumn` is avoided, so that the file does not cover the panel. */
export async function showSource(
  { uri, range, span }: SourcePlace,
  panelColumn: ViewColumn | undefined,
): Promise<void> {
  const document = await workspace.openTextDocument(Uri.parse(uri));
  const selection = range
    ? new Range(range.start.line, range.start.character, range.end.line, range.end.character)
    : span && rangeIn(document, span);
  const elsewhere = panelColumn === ViewColumn.One ? ViewColumn.Two : ViewColumn.One;
  const viewColumn = window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ?? elsewhere;
  await window.showTextDocument(document, { viewColumn, selection });
}
