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
import { type ClientOptions, FileInProject, plainText } from "#core";
import { Locator } from "./locator";
import type { OpenFile } from "./state/open-file";
import { folderPaths } from "./uris";
import { Workspace } from "./workspace";

export interface Context {
  readonly file: OpenFile;
  readonly inProject: FileInProject;
  readonly locator: Locator;
}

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

  get createsFiles(): boolean {
    return this.client.workspace?.workspaceEdit?.resourceOperations?.includes("create") === true;
  }

  /**
   * Whether the client asks for the diagnostics of open files. One that cannot be told to ask again would go stale, and
   * VS Code does not ask about a document that is open without a tab. Those are sent theirs.
   */
  get pullsDiagnostics(): boolean {
    const { textDocument, workspace } = this.client;
    return Boolean(textDocument?.diagnostic && workspace?.diagnostics?.refreshSupport) && !this.isExtension;
  }

  /** Runs some work. A fault in it is logged, and the server goes on. */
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

  /** Answers a request about an open file. For one that is not ours, the answer is `null`. */
  onFile<P extends { textDocument: TextDocumentIdentifier }, R>(
    type: RequestType<P, R, unknown>,
    handler: (context: Context, params: P) => NoInfer<R> | undefined,
  ): void {
    this.connection.onRequest(type.method, (params: P): unknown =>
      this.guarded(type.method, () => this.answer(handler, params).result),
    );
  }

  /**
   * The same, for an answer that may edit other files, which must fit the text that they have on disk now. The whole
   * disk is looked at first where the user `isAsking`. For an editor's idle question, only the files that are edited.
   */
  onEdit<P extends { textDocument: TextDocumentIdentifier }, R>(
    type: RequestType<P, R, unknown>,
    handler: (context: Context, params: P) => NoInfer<R> | undefined,
    isAsking: (params: P) => boolean = () => true,
  ): void {
    const { workspace } = this;
    this.connection.onRequest(type.method, (params: P): unknown =>
      this.guarded(type.method, () => {
        if (!workspace.file(params.textDocument.uri)) return null;
        const first = isAsking(params) ? undefined : this.answer(handler, params);
        if (first?.locator?.fitsDisk()) return first.result;
        workspace.lookAgain();
        return this.answer(handler, params).result;
      }),
    );
  }

  private answer<P extends { textDocument: TextDocumentIdentifier }>(
    handler: (context: Context, params: P) => unknown,
    params: P,
  ): { result: unknown; locator?: Locator } {
    const file = this.workspace.file(params.textDocument.uri);
    if (!file) return { result: null };
    const locator = Locator.of(this, file);
    const context = {
      file,
      locator,
      // This waits for the project to be read, which an outline or a format has no use for.
      get inProject() {
        file.home.loadAll();
        return new FileInProject(file.document, file.project);
      },
    };
    return { result: handler(context, params) ?? null, locator };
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
