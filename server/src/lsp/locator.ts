// Offsets and paths, as LSP's ranges and URIs.
import type { Location as LspLocation, Position, Range, TextEdit, WorkspaceEdit } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import { URI } from "vscode-uri";
import { type Change, type Edit, entry, type Location, type Project, type Span } from "#core";
import type { OpenFile, Workspace } from "./workspace";

export const rangeIn = (text: TextDocument, { start, end }: Span): Range => ({
  start: text.positionAt(start),
  end: text.positionAt(end),
});
export const spanIn = (text: TextDocument, { start, end }: { start: Position; end: Position }): Span => ({
  start: text.offsetAt(start),
  end: text.offsetAt(end),
});
export const editsIn = (text: TextDocument, edits: readonly Edit[]): TextEdit[] =>
  edits.map((edit) => ({ range: rangeIn(text, edit), newText: edit.text }));

/** The places of one answer, which may lie in any file of a project. */
export class Locator {
  private readonly texts = new Map<string, TextDocument>();

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
    /** The file at hand. */
    private readonly path = "",
  ) {}

  static of(workspace: Workspace, { project, document, text }: OpenFile): Locator {
    const locator = new Locator(workspace, project, document.path);
    locator.texts.set(document.path, text);
    return locator;
  }

  textOf(path = this.path): TextDocument {
    // An open file is called by the editor's own spelling of its URI.
    return entry(
      this.texts,
      path,
      () =>
        this.workspace.openAt(path)?.text ??
        TextDocument.create(URI.file(path).toString(), "", 0, this.project.text(path) ?? ""),
    );
  }

  location(location: Location): LspLocation {
    const text = this.textOf(location.path);
    return { uri: text.uri, range: rangeIn(text, location) };
  }

  isNew({ path }: Change): boolean {
    return path !== undefined && path !== this.path && !this.project.has(path);
  }

  edit(changes: readonly Change[]): WorkspaceEdit {
    const edits = changes.map((change) => {
      const text = this.textOf(change.path);
      return { uri: text.uri, edits: editsIn(text, change.edits), isNew: this.isNew(change) };
    });
    if (!edits.some(({ isNew }) => isNew))
      return { changes: Object.fromEntries(edits.map(({ uri, edits }) => [uri, edits])) };
    return {
      documentChanges: edits.flatMap(({ uri, edits, isNew }) => [
        ...(isNew ? [{ kind: "create" as const, uri }] : []),
        { textDocument: { uri, version: null }, edits },
      ]),
    };
  }
}
