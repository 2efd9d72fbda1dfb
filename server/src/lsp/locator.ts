// Offsets and paths, as LSP's ranges and URIs.
import type { Location as LspLocation, Position, Range, TextEdit, WorkspaceEdit } from "vscode-languageserver/node";
import { TextDocument } from "vscode-languageserver-textdocument";
import {
  baseName,
  type Change,
  changesByFile,
  type Edit,
  entry,
  LOCK_FILE,
  type Location,
  type Project,
  placeOf,
  type Span,
} from "#core";
import { attempt, FileError, readText } from "../host/files/files";
import type { Session } from "./session";
import type { OpenFile } from "./state/open-file";
import { uriOfPath } from "./uris";
import type { Workspace } from "./workspace";

export type Positions = Pick<TextDocument, "offsetAt" | "positionAt">;

export const rangeIn = (text: Positions, { start, end }: Span): Range => ({
  start: text.positionAt(start),
  end: text.positionAt(end),
});
export const spanIn = (text: Positions, { start, end }: { start: Position; end: Position }): Span => ({
  start: text.offsetAt(start),
  end: text.offsetAt(end),
});
export const editsIn = (text: Positions, edits: readonly Edit[]): TextEdit[] =>
  edits.map((edit) => ({ range: rangeIn(text, edit), newText: edit.text }));

/** Turns the offsets and paths of one answer into ranges and URIs. They may lie in any file of a project. */
export class Locator {
  private readonly texts = new Map<string, TextDocument>();
  /** The closed files that the answer's edits change or create. */
  private readonly editedOnDisk = new Set<string>();

  constructor(
    private readonly workspace: Workspace,
    private readonly project: Project,
    /** The file at hand. */
    private readonly path = "",
    /** The client can refuse an edit that was made for another version of a file. */
    private readonly takesVersions = false,
    /** The sources of the file at hand, which may be another version than the project has. */
    private readonly ownSources = project.sourcesOf(path),
  ) {}

  static of({ workspace, client }: Session, { project, document, text }: OpenFile): Locator {
    const locator = new Locator(
      workspace,
      project,
      document.path,
      client.workspace?.workspaceEdit?.documentChanges,
      document.syntax.sources,
    );
    locator.texts.set(document.path, text);
    return locator;
  }

  private readonly sourcesAt = (path: string) => (path === this.path ? this.ownSources : this.project.sourcesOf(path));

  /** The text that the answer was worked out from. Undefined for a file that is not there. */
  private knownText(path: string): string | undefined {
    if (baseName(path) === LOCK_FILE) return this.project.readSource(path).text;
    const sources = () => [...this.ownSources, ...this.project.sourcesOf(this.project.usersOf(path)[0] ?? "")];
    return this.project.text(path) ?? sources().find((source) => source.path === path)?.text;
  }

  textOf(path = this.path): TextDocument {
    return entry(this.texts, path, () => {
      const [open, text] = [this.workspace.textAt(path), this.knownText(path)];
      // A snapshot may have an older text than the editor.
      if (open && (text === undefined || open.getText() === text)) return open;
      // An open file is called by the editor's own spelling of its URI.
      return TextDocument.create(open?.uri ?? uriOfPath(path), "", 0, text ?? "");
    });
  }

  location(location: Location): LspLocation {
    const { source, ...span } = placeOf(this.sourcesAt(location.path ?? this.path), location);
    const text = this.textOf(source?.path ?? location.path);
    return { uri: text.uri, range: rangeIn(text, span) };
  }

  isNew({ path }: Change): boolean {
    return path !== undefined && path !== this.path && this.knownText(path) === undefined;
  }

  /** The changes, each for one real file. */
  byFile(changes: readonly Change[]): Required<Change>[] {
    return changesByFile({ document: { path: this.path }, sourcesAt: this.sourcesAt }, changes);
  }

  edit(changes: readonly Change[]): WorkspaceEdit {
    const edits = this.byFile(changes).map((change) => {
      const { path } = change;
      const text = this.textOf(path);
      const isOpen = this.workspace.isOpen(text);
      if (!isOpen) this.editedOnDisk.add(path);
      const textDocument = { uri: text.uri, version: isOpen ? text.version : null };
      return { textDocument, edits: editsIn(text, change.edits), isNew: this.isNew(change) };
    });
    if (!this.takesVersions && !edits.some(({ isNew }) => isNew))
      return { changes: Object.fromEntries(edits.map(({ textDocument, edits }) => [textDocument.uri, edits])) };
    return {
      documentChanges: edits.flatMap(({ textDocument, edits, isNew }) => [
        ...(isNew ? [{ kind: "create" as const, uri: textDocument.uri }] : []),
        { textDocument, edits },
      ]),
    };
  }

  /** Whether the closed files that the answer edits still have, on disk, the text that the edits were made for. */
  fitsDisk(): boolean {
    return [...this.editedOnDisk].every((path) => {
      const text = attempt(() => readText(path));
      return text instanceof FileError
        ? text.isMissing && this.knownText(path) === undefined
        : text === this.knownText(path);
    });
  }
}
