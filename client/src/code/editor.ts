import {
  commands,
  Disposable,
  type ExtensionContext,
  type Tab,
  TabInputText,
  TabInputWebview,
  type TextDocument,
  type TextDocumentChangeEvent,
  Uri,
  ViewColumn,
  window,
  workspace,
} from "vscode";
import { asPlainNotice, isRefusal } from "#protocol";
import { debounced } from "../debounce";
import { applyEdits } from "../edits";
import type { Server } from "../server";
import { Draft } from "./draft";
import { afterEdit, afterMove, isDraftPath, isSameOperation } from "./origin";

const fileOf = ({ input }: Tab) => (input instanceof TabInputText ? input.uri : undefined);
const openFiles = () => window.tabGroups.all.flatMap(({ tabs }) => tabs.flatMap((tab) => fileOf(tab) ?? []));

/** Beside the tool, unless a panel is showing there: then in the tool's own column, so that the panel stays in sight. */
function columnForCode(): ViewColumn {
  const { all, activeTabGroup } = window.tabGroups;
  const beside = all.find(({ viewColumn }) => viewColumn === activeTabGroup.viewColumn + 1);
  return beside?.activeTab?.input instanceof TabInputWebview ? ViewColumn.Active : ViewColumn.Beside;
}

const LOST =
  "It is no longer known which operation this code is from. Open the operation with Edit as TypeScript again, and copy your text over.";

/** Opens a code operation's source in a TypeScript editor, and writes it back into its string on save. */
export class CodeEditor implements Disposable {
  private readonly drafts = new Map<string, Draft>();
  private readonly subscriptions: Disposable;
  /** Saves and closes run one at a time, since each starts from the state that the last one left. */
  private queue: Promise<unknown> = Promise.resolve();

  constructor(
    private readonly server: Server,
    private readonly context: ExtensionContext,
  ) {
    const redeclare = debounced(300, () => this.inTurn(() => this.redeclare()));
    this.subscriptions = Disposable.from(
      commands.registerCommand("tooldef.editCode", (uri?: unknown, offset?: number) =>
        this.open(typeof uri === "string" ? Uri.parse(uri) : undefined, offset),
      ),
      workspace.onDidSaveTextDocument((document) => this.inTurn(() => this.save(document))),
      workspace.onDidChangeTextDocument((event) => this.track(event) && redeclare()),
      server.onDidChangeFiles(redeclare),
      workspace.onDidRenameFiles(({ files }) => {
        for (const { oldUri, newUri } of files)
          void this.inTurn(() => this.moved(oldUri.toString(), newUri.toString()));
      }),
      window.tabGroups.onDidChangeTabs(({ opened, closed }) => {
        if (opened.length > 0) void this.inTurn(() => this.adopt(opened.flatMap((tab) => fileOf(tab) ?? [])));
        if (closed.length > 0) void this.inTurn(() => this.discardClosed());
      }),
    );
    void this.inTurn(() => this.adopt(openFiles()));
  }

  private inTurn(work: () => Promise<unknown>): Promise<unknown> {
    this.queue = this.queue
      .then(work)
      .catch((error) => void window.showErrorMessage(asPlainNotice(`tooldef: ${error.message}`)));
    return this.queue;
  }

  /** Starts tracking any of these files that is a draft, whichever window made it. */
  private async adopt(files: readonly Uri[]): Promise<void> {
    for (const uri of files) {
      if (this.drafts.has(uri.toString()) || !isDraftPath(uri.path, this.context.extension.id)) continue;
      const { draft, missed } = await Draft.restore(uri);
      this.drafts.set(uri.toString(), draft);
      if (!draft.origin) void window.showWarningMessage(`Saving will not change any tool. ${LOST}`);
      if (missed !== undefined) await this.takeSaved(draft, missed);
    }
  }

  private async open(given: Uri | undefined, at: number | undefined): Promise<void> {
    const editor = window.activeTextEditor;
    const uri = given ?? editor?.document.uri;
    if (!uri) return;
    const offset = at ?? editor?.document.offsetAt(editor.selection.active) ?? 0;
    const opened = await this.server.request("tooldef/openCode", { uri: uri.toString(), offset });
    if (isRefusal(opened)) return void window.showInformationMessage(opened.refusal);

    const isSame = ({ origin }: Draft) =>
      origin && isSameOperation(origin, { tool: uri.toString(), anchor: opened.anchor });
    const { storageUri, globalStorageUri } = this.context;
    await this.inTurn(async () => {
      const draft =
        [...this.drafts.values()].find(isSame) ?? (await Draft.create(storageUri ?? globalStorageUri, uri, opened));
      this.drafts.set(draft.source.toString(), draft);
      await window.showTextDocument(draft.source, { viewColumn: columnForCode(), preview: false });
    });
  }

  private async save(document: TextDocument): Promise<void> {
    await this.adopt([document.uri]);
    const draft = this.drafts.get(document.uri.toString());
    if (draft) await this.takeSaved(draft, document.getText());
  }

  private async takeSaved(draft: Draft, text: string): Promise<void> {
    draft.saved = text;
    const problem = await this.writeBack(draft, text).catch(
      (error) => `The tool's file cannot be reached: ${error.message}`,
    );
    draft.stranded = problem === undefined ? undefined : text;
    if (problem)
      void window.showErrorMessage(
        asPlainNotice(`The code was not written back, and is kept in this editor. ${problem}`),
      );
    await draft.remember();
  }

  /** Returns the reason if the code could not be written back. */
  private async writeBack(draft: Draft, text: string): Promise<string | undefined> {
    if (!draft.origin) return LOST;
    const uri = draft.origin.tool;
    const tool = await workspace.openTextDocument(Uri.parse(uri));
    const { version } = tool;
    const answer = await this.server.request("tooldef/saveCode", { uri, anchor: draft.origin.anchor, text });
    if (isRefusal(answer)) return answer.refusal;
    if (answer.edits.length === 0) return undefined;
    if (tool.version !== version || !(await applyEdits(tool, answer.edits)))
      return "The tool changed at that very moment. Save again.";
    draft.origin = { tool: uri, anchor: answer.anchor };
    return undefined;
  }

  /** Says whether any draft is of the document that changed. */
  private track({ document, contentChanges }: TextDocumentChangeEvent): boolean {
    const drafts = [...this.drafts.values()].filter(({ origin }) => origin?.tool === document.uri.toString());
    for (const draft of drafts)
      for (const { rangeOffset, rangeLength, text } of contentChanges)
        draft.origin &&= afterEdit(draft.origin, rangeOffset, rangeLength, text.length);
    return drafts.length > 0;
  }

  private async moved(from: string, to: string): Promise<void> {
    for (const draft of this.drafts.values()) {
      draft.origin &&= afterMove(draft.origin, from, to);
      await draft.remember();
    }
  }

  private async redeclare(): Promise<void> {
    for (const draft of this.drafts.values()) {
      const { origin } = draft;
      const declarations =
        origin && (await this.server.request("tooldef/codeDeclarations", { uri: origin.tool, anchor: origin.anchor }));
      if (declarations) await draft.declare(declarations);
    }
  }

  private async discardClosed(): Promise<void> {
    const open = openFiles().map(String);
    for (const [uri, draft] of this.drafts) {
      if (open.includes(uri)) continue;
      // Text that never reached the tool lives on in an untitled editor, which asks before it is closed.
      const content = draft.stranded;
      if (content) await window.showTextDocument(await workspace.openTextDocument({ language: "typescript", content }));
      this.drafts.delete(uri);
      await draft.discard();
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
