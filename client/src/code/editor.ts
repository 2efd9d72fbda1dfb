import {
  commands,
  Disposable,
  type Tab,
  TabInputText,
  type TextDocument,
  type TextDocumentChangeEvent,
  Uri,
  ViewColumn,
  window,
  workspace,
} from "vscode";
import { isRefusal } from "#protocol";
import { debounced } from "../debounce";
import { applyEdits, asPlainNotice } from "../edits";
import type { Server } from "../server";
import { Draft } from "./draft";

const fileOf = ({ input }: Tab) => (input instanceof TabInputText ? input.uri : undefined);
const openFiles = () => window.tabGroups.all.flatMap(({ tabs }) => tabs.flatMap((tab) => fileOf(tab) ?? []));

/** Opens a code operation's source in a TypeScript editor, and writes it back into its string on save. */
export class CodeEditor implements Disposable {
  private readonly drafts = new Map<string, Draft>();
  private readonly storage: Uri;
  private readonly subscriptions: Disposable;
  /** Saves and closes take turns, since each starts from what the last one left. */
  private queue: Promise<unknown>;

  constructor(
    private readonly server: Server,
    storage: Uri,
  ) {
    this.storage = Uri.joinPath(Uri.file(storage.fsPath), "code");
    const redeclare = debounced(300, () => this.inTurn(() => this.redeclare()));
    this.subscriptions = Disposable.from(
      commands.registerCommand("tooldef.editCode", (uri?: unknown, offset?: number) =>
        this.open(typeof uri === "string" ? Uri.parse(uri) : undefined, offset),
      ),
      workspace.onDidSaveTextDocument((document) => this.inTurn(() => this.save(document))),
      workspace.onDidChangeTextDocument((event) => this.track(event) && redeclare()),
      server.onDidChangeFiles(redeclare),
      workspace.onDidRenameFiles(({ files }) => {
        for (const { oldUri, newUri } of files) this.moved(oldUri.toString(), newUri.toString());
      }),
      window.tabGroups.onDidChangeTabs(({ closed }) => closed.length > 0 && this.inTurn(() => this.discardClosed())),
    );
    const left = openFiles().filter(
      (uri) => uri.toString().startsWith(this.storage.toString()) && /(?<!\.d)\.ts$/.test(uri.path),
    );
    this.queue = Promise.allSettled(left.map(async (uri) => this.drafts.set(uri.toString(), await Draft.restore(uri))));
  }

  private inTurn(work: () => Promise<unknown>): Promise<unknown> {
    this.queue = this.queue
      .then(work)
      .catch((error) => void window.showErrorMessage(asPlainNotice(`tooldef: ${error.message}`)));
    return this.queue;
  }

  private async open(given: Uri | undefined, at: number | undefined): Promise<void> {
    const editor = window.activeTextEditor;
    const uri = given ?? editor?.document.uri;
    if (!uri) return;
    const offset = at ?? editor?.document.offsetAt(editor.selection.active) ?? 0;
    const opened = await this.server.request("tooldef/openCode", { uri: uri.toString(), offset });
    if (isRefusal(opened)) return void window.showInformationMessage(opened.refusal);

    const isSame = ({ origin: { tool, anchor } }: Draft) =>
      tool === uri.toString() && anchor.offset === opened.anchor.offset && anchor.source === opened.anchor.source;
    await this.inTurn(async () => {
      const draft = [...this.drafts.values()].find(isSame) ?? (await Draft.create(this.storage, uri, opened));
      this.drafts.set(draft.source.toString(), draft);
      await window.showTextDocument(draft.source, { viewColumn: ViewColumn.Beside, preview: false });
    });
  }

  private async save(document: TextDocument): Promise<void> {
    const draft = this.drafts.get(document.uri.toString());
    if (!draft) return;
    const problem = await this.writeBack(draft, document.getText()).catch(() => "The tool's file cannot be opened.");
    draft.origin.stranded = problem !== undefined;
    await draft.remember();
    if (problem)
      void window.showWarningMessage(`The code was not written back. ${problem} Your text is kept in this editor.`);
  }

  /** Returns what stood in the way, if anything did. */
  private async writeBack({ origin }: Draft, text: string): Promise<string | undefined> {
    const tool = await workspace.openTextDocument(Uri.parse(origin.tool));
    const { version } = tool;
    const answer = await this.server.request("tooldef/saveCode", { uri: origin.tool, anchor: origin.anchor, text });
    if (isRefusal(answer)) return answer.refusal;
    if (answer.edits.length === 0) return undefined;
    if (tool.version !== version || !(await applyEdits(tool, answer.edits)))
      return "The tool changed at that very moment. Save again.";
    origin.anchor = answer.anchor;
    return undefined;
  }

  /** Says whether any draft is of the document that changed. */
  private track({ document, contentChanges }: TextDocumentChangeEvent): boolean {
    const drafts = [...this.drafts.values()].filter(({ origin }) => origin.tool === document.uri.toString());
    for (const draft of drafts)
      for (const { rangeOffset, rangeLength, text } of contentChanges)
        draft.track(rangeOffset, rangeLength, text.length);
    return drafts.length > 0;
  }

  private moved(from: string, to: string): void {
    for (const { origin } of this.drafts.values()) {
      if (`${origin.tool}/`.startsWith(`${from}/`)) origin.tool = to + origin.tool.slice(from.length);
    }
  }

  private async redeclare(): Promise<void> {
    for (const draft of this.drafts.values()) {
      const declarations = await this.server.request("tooldef/codeDeclarations", {
        uri: draft.origin.tool,
        anchor: draft.origin.anchor,
      });
      if (declarations) await draft.declare(declarations);
    }
  }

  private async discardClosed(): Promise<void> {
    const open = openFiles().map(String);
    for (const [uri, draft] of this.drafts) {
      if (open.includes(uri)) continue;
      // Text that never reached the tool lives on in an untitled editor, which asks before it is closed.
      if (draft.origin.stranded) {
        const content = Buffer.from(await workspace.fs.readFile(draft.source)).toString();
        await window.showTextDocument(await workspace.openTextDocument({ language: "typescript", content }));
      }
      this.drafts.delete(uri);
      await draft.discard();
    }
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
