import {
  type ClientCapabilities,
  CodeActionKind,
  type CodeActionParams,
  CodeActionTriggerKind,
  type Connection,
  ErrorCodes,
  type InitializeParams,
  type MarkupContent,
  type RequestType,
  ResponseError,
  type TextDocumentIdentifier,
} from "vscode-languageserver/node";
import { type ClientOptions, plainText } from "#core";
import { folderPaths } from "./uris";
import { type FileView, type View, viewOfFile, viewsOfSource } from "./views";
import { Workspace } from "./workspace";

type FileParams = { textDocument: TextDocumentIdentifier };
/** `views` has `view` and, for a source that several files use, one for each of the others. */
type CursorHandler<P, R> = (view: View, params: P, views: readonly View[]) => NoInfer<R> | undefined;

/** What every handler needs: the connection, what the client can do, and its files. */
export class Session {
  readonly workspace: Workspace;
  readonly client: ClientCapabilities;
  readonly options: ClientOptions;

  constructor(
    readonly connection: Connection,
    { capabilities, initializationOptions, workspaceFolders, rootUri }: InitializeParams,
  ) {
    const folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    this.workspace = new Workspace(folderPaths(folders));
    this.client = capabilities;
    this.options = initializationOptions ?? {};
  }

  get isExtension(): boolean {
    return this.options.commands === true;
  }

  /** Whether a code action may hold an edit. Older clients accept only commands. */
  get takesActionLiterals(): boolean {
    return this.client.textDocument?.codeAction?.codeActionLiteralSupport !== undefined;
  }

  get createsFiles(): boolean {
    return this.client.workspace?.workspaceEdit?.resourceOperations?.includes("create") === true;
  }

  /**
   * Whether the client pulls the diagnostics of open files. They are pushed instead to a client that cannot be told to
   * pull again, and to VS Code, which does not pull for a document that is open without a tab.
   */
  get pullsDiagnostics(): boolean {
    const { textDocument, workspace } = this.client;
    return Boolean(textDocument?.diagnostic && workspace?.diagnostics?.refreshSupport) && !this.isExtension;
  }

  /** Runs `work`. If it throws, the error is logged and the server goes on. */
  guarded<T>(what: string, work: () => T): T | ResponseError<never> {
    try {
      return work();
    } catch (error) {
      return this.faultOf(what, error);
    }
  }

  faultOf(what: string, error: unknown): ResponseError<never> {
    if (error instanceof ResponseError) return error as ResponseError<never>;
    this.connection.console.error(`${what} failed: ${(error as Error).stack}`);
    return new ResponseError<never>(ErrorCodes.InternalError, "tooldef could not do this. Its log says why.");
  }

  /** Answers a request about an open JSON file. For any other file, the answer is `null`. */
  onFile<P extends FileParams, R>(
    type: RequestType<P, R, unknown>,
    handler: (view: FileView, params: P) => NoInfer<R> | undefined,
  ): void {
    this.connection.onRequest(type.method, (params: P): unknown =>
      this.guarded(type.method, () => {
        const file = this.workspace.file(params.textDocument.uri);
        return (file && handler(viewOfFile(this, file), params)) ?? null;
      }),
    );
  }

  /** The same, for a request that is also answered in the files of code and prompts that are in use. */
  onCursor<P extends FileParams, R>(type: RequestType<P, R, unknown>, handler: CursorHandler<P, R>): void {
    this.connection.onRequest(type.method, (params: P): unknown =>
      this.guarded(type.method, () => this.answer(handler, params).result),
    );
  }

  /**
   * Like `onCursor`, for an answer that may edit other files, which must fit the text that they have on disk now. The
   * whole disk is looked at first where the user `isAsking`. For an editor's idle question, only the files that are edited.
   */
  onEdit<P extends FileParams, R>(
    type: RequestType<P, R, unknown>,
    handler: CursorHandler<P, R>,
    isAsking: (params: P) => boolean = () => true,
  ): void {
    this.connection.onRequest(type.method, (params: P): unknown =>
      this.guarded(type.method, () => {
        if (this.viewsOf(params.textDocument.uri).length === 0) return null;
        const first = isAsking(params) ? undefined : this.answer(handler, params);
        if (first?.views.every(({ locator }) => locator.fitsDisk())) return first.result;
        this.workspace.lookAgain();
        return this.answer(handler, params).result;
      }),
    );
  }

  /** None for a file that is not ours, and that no tool or agent uses. */
  viewsOf(uri: string): View[] {
    const [file, source] = [this.workspace.file(uri), this.workspace.sources.get(uri)];
    return file ? [viewOfFile(this, file)] : source ? viewsOfSource(this, source) : [];
  }

  private answer<P extends FileParams>(handler: CursorHandler<P, unknown>, params: P) {
    const views = this.viewsOf(params.textDocument.uri);
    return { result: (views[0] && handler(views[0], params, views)) ?? null, views };
  }
}

/** An editor asks for actions by itself whenever the cursor moves, and for those on the whole file when it saves. */
export const isAskingForActions = ({ context: { triggerKind, only } }: CodeActionParams): boolean =>
  triggerKind !== CodeActionTriggerKind.Automatic ||
  (only ?? []).some((kind) => kind.startsWith(CodeActionKind.Source));

export const markup = (markdown: string, formats: readonly string[] = []): MarkupContent =>
  formats.includes("markdown")
    ? { kind: "markdown", value: markdown }
    : { kind: "plaintext", value: plainText(markdown) };
