import {
  type ClientCapabilities,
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
import { Runs } from "./runs";
import { type OpenFile, pathOfUri, Workspace } from "./workspace";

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
  readonly runs = new Runs();

  constructor(
    readonly connection: Connection,
    { capabilities, initializationOptions, workspaceFolders, rootUri }: InitializeParams,
  ) {
    const folders = workspaceFolders?.map(({ uri }) => uri) ?? (rootUri ? [rootUri] : []);
    this.workspace = new Workspace(folderPaths(folders));
    this.client = capabilities;
    this.options = initializationOptions ?? {};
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
      this.guarded(type.method, () => {
        const file = this.workspace.file(params.textDocument.uri);
        if (!file) return null;
        const context = {
          file,
          locator: Locator.of(this.workspace, file),
          // For a scenario file this lowers it against its tool, which an outline or a format has no use for.
          get inProject() {
            return new FileInProject(file.document, file.project);
          },
        };
        return handler(context, params) ?? null;
      }),
    );
  }
}

export const folderPaths = (uris: readonly string[]): string[] =>
  uris.filter((uri) => uri.startsWith("file:")).map((uri) => pathOfUri(uri).replace(/(?<=.)\/$/, ""));

export const markup = (markdown: string, formats: readonly string[] = []): MarkupContent =>
  formats.includes("markdown")
    ? { kind: "markdown", value: markdown }
    : { kind: "plaintext", value: plainText(markdown) };
