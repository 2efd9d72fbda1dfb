import {
  type CancellationToken,
  commands,
  Disposable,
  EventEmitter,
  type ExtensionContext,
  type Tab,
  type TextDocument,
  Uri,
  window,
  workspace,
} from "vscode";
import type { LanguageClient, Middleware } from "vscode-languageclient/node";
import {
  APPROVE_SEND,
  type ClientOptions,
  FILE_GLOB,
  JSON_GLOB,
  LANGUAGE,
  type Requests,
  type SendApproval,
  type SendQuestion,
  SOURCE_GLOB,
  TABS_NOTIFICATION,
} from "#protocol";
import { Sources } from "./code/sources";
import { debounced } from "./debounce";
import { EXPLANATION_LINK } from "./explanations";
import { middlewareFor } from "./middleware";

export const NOT_SEARCHED = "{**/node_modules/**,**/.*/**}";

/** The files that a tab shows: one, or the two sides of a diff. */
const filesIn = ({ input }: Tab): string[] =>
  Object.values(input ?? {})
    .filter((value) => value instanceof Uri && value.scheme === "file")
    .map(String);

const explores = () => workspace.getConfiguration("tooldef").get("explore", true);

/** The language server. It starts when the first file of ours is seen, or something is asked of it. */
export class Server implements Disposable {
  private readonly log = window.createOutputChannel("tooldef", { log: true });
  private readonly changed = new EventEmitter<void>();
  private readonly subscriptions: Disposable;
  private readonly middleware: Middleware;
  /** Answers the server's question before it sends a request. */
  approveSend: (question: SendQuestion) => Promise<SendApproval> = async () => null;
  private client: Promise<LanguageClient> | undefined;

  readonly sources = new Sources();
  /** Fires when a file may have changed on disk, or the server has started anew. */
  readonly onDidChangeFiles = this.changed.event;

  constructor(private readonly context: ExtensionContext) {
    this.middleware = middlewareFor(context.subscriptions);
    const notice = ({ languageId }: TextDocument) => languageId === LANGUAGE && this.start();
    const watcher = workspace.createFileSystemWatcher(JSON_GLOB);
    const sourceWatcher = workspace.createFileSystemWatcher(SOURCE_GLOB);
    // The language client gathers the same events for 250 ms before the server hears of them.
    const soon = debounced(400, () => this.changed.fire());
    this.subscriptions = Disposable.from(
      this.log,
      this.sources,
      watcher,
      sourceWatcher,
      ...[sourceWatcher.onDidChange, sourceWatcher.onDidCreate, sourceWatcher.onDidDelete].map((event) =>
        event((uri) => this.sources.has(uri) && soon()),
      ),
      ...[watcher.onDidChange, watcher.onDidCreate, watcher.onDidDelete].map((event) => event(soon)),
      workspace.onDidOpenTextDocument(notice),
      window.tabGroups.onDidChangeTabs(() => this.reportTabs()),
      workspace.onDidChangeConfiguration((event) => event.affectsConfiguration("tooldef") && this.reportSettings()),
      commands.registerCommand("tooldef.restartServer", () => this.restart()),
      commands.registerCommand("tooldef.showLog", () => this.log.show()),
    );
    workspace.textDocuments.forEach(notice);
    workspace.findFiles(FILE_GLOB, NOT_SEARCHED, 1).then((found) => void (found.length > 0 && this.start()));
  }

  private start(): Promise<LanguageClient> {
    this.client ??= this.launch();
    return this.client;
  }

  private async launch(): Promise<LanguageClient> {
    const { LanguageClient, TransportKind } = await import("vscode-languageclient/node");
    const initializationOptions: ClientOptions = {
      commands: true,
      explanations: EXPLANATION_LINK,
      explore: explores(),
    };
    const { middleware } = this;
    /** The answer to `APPROVE_SEND` has secrets, which must stay out of a verbose trace. */
    class Client extends LanguageClient {
      override trace(message: string, data?: unknown): void {
        super.trace(message, message.includes(APPROVE_SEND) ? undefined : data);
      }
    }
    const client = new Client(
      "tooldef",
      { module: this.context.asAbsolutePath("dist/tooldef.js"), args: ["lsp"], transport: TransportKind.stdio },
      { documentSelector: [{ language: LANGUAGE }], outputChannel: this.log, initializationOptions, middleware },
    );
    client.onRequest(APPROVE_SEND, (question: SendQuestion) => this.approveSend(question));
    this.sources.follow(client);
    await client.start();
    this.log.info(`Server ${client.initializeResult?.serverInfo?.version} started.`);
    void this.reportTabs();
    return client;
  }

  private async reportSettings(): Promise<void> {
    const settings = { tooldef: { explore: explores() } };
    await (await this.client)?.sendNotification("workspace/didChangeConfiguration", { settings });
  }

  private async reportTabs(): Promise<void> {
    const client = await this.client;
    const uris = window.tabGroups.all.flatMap(({ tabs }) => tabs.flatMap(filesIn));
    await client?.sendNotification(TABS_NOTIFICATION, { uris });
  }

  async request<M extends keyof Requests>(
    method: M,
    params: Requests[M][0],
    token?: CancellationToken,
  ): Promise<Requests[M][1]> {
    const client = await this.start();
    return token ? client.sendRequest(method, params, token) : client.sendRequest(method, params);
  }

  private async restart(): Promise<void> {
    await this.stop();
    await this.start();
    this.changed.fire();
  }

  async stop(): Promise<void> {
    const { client } = this;
    this.client = undefined;
    // A server that never started, or that hangs, must not keep a new one from starting.
    await client?.then((running) => running.dispose()).catch((error) => this.log.warn(String(error)));
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
