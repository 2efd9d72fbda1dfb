// Markdown and TypeScript files keep their own language. The server hears of one, and is asked about it, only once a
// tool or an agent uses it.
import { type Disposable, EventEmitter, type TextDocument, Uri, workspace } from "vscode";
import type { DynamicFeature, LanguageClient } from "vscode-languageclient/node";
import { baseName, SOURCES_NOTIFICATION, TOKEN_COLOURS } from "#protocol";

const INCREMENTAL_SYNC = 2;

/** Each is registered with these options. Formatting, folding and the outline stay with the file's own language. */
const FEATURES: Record<string, object> = {
  didChange: { syncKind: INCREMENTAL_SYNC },
  didOpen: {},
  didClose: {},
  completion: { triggerCharacters: ["{", "."] },
  hover: {},
  definition: {},
  references: {},
  documentHighlight: {},
  rename: { prepareProvider: true },
  codeAction: { codeActionKinds: ["quickfix", "source.fixAll", "source.fixAll.tooldef"] },
};

export const isCode = (uri: Uri): boolean => /\.ts$/i.test(uri.path);

/** Registers the server's features for one file, and returns how to take them back. */
function register(client: LanguageClient, uri: Uri): () => void {
  const pattern = {
    baseUri: Uri.joinPath(uri, "..").toString(),
    pattern: baseName(uri.path).replace(/[*?[{}]/g, "[$&]"),
  };
  const documentSelector = [{ scheme: "file", pattern }];
  const id = uri.toString();
  // TypeScript has semantic tokens of its own, and VS Code takes only one set.
  const features = Object.entries(isCode(uri) ? FEATURES : { ...FEATURES, semanticTokens: TOKEN_COLOURS }).map(
    ([name, options]) => {
      const feature: DynamicFeature<object> = client.getFeature(`textDocument/${name}` as never);
      feature.register({ id, registerOptions: { ...options, documentSelector } });
      return feature;
    },
  );
  return () => {
    for (const feature of features) feature.unregister(id);
  };
}

/** The files of code and prompts that are in use. */
export class Sources implements Disposable {
  private inUse = new Set<string>();
  private client: LanguageClient | undefined;
  private readonly registered = new Map<string, () => void>();
  private readonly changed = new EventEmitter<void>();
  private readonly listener = workspace.onDidOpenTextDocument(({ uri }) => this.has(uri) && this.update());

  /** Fires when `open` may have changed. */
  readonly onDidChange = this.changed.event;

  /** Call this before the client starts. */
  follow(client: LanguageClient): void {
    this.client = client;
    client.onNotification(SOURCES_NOTIFICATION, ({ uris }: { uris: string[] }) => {
      this.inUse = new Set(uris.map((uri) => Uri.parse(uri).toString()));
      this.update();
    });
    // A client that stops drops all its registrations, and a new server sends its list anew.
    client.onDidChangeState(() => {
      this.registered.clear();
      this.inUse.clear();
    });
  }

  has(uri: Uri): boolean {
    return this.inUse.has(uri.toString());
  }

  get open(): TextDocument[] {
    return workspace.textDocuments.filter(({ uri }) => this.has(uri));
  }

  private update(): void {
    for (const [uri, unregister] of this.registered)
      if (!this.inUse.has(uri) && this.registered.delete(uri)) unregister();
    for (const { uri } of this.open)
      if (this.client && !this.registered.has(uri.toString()))
        this.registered.set(uri.toString(), register(this.client, uri));
    this.changed.fire();
  }

  dispose(): void {
    this.listener.dispose();
  }
}
