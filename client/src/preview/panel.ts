import { commands, Disposable, env, Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import { isRefusal, kindOf, LANGUAGE, type Preview, type PreviewChoice } from "#protocol";
import { debounced } from "../debounce";
import { applyAnswer, rangeIn } from "../edits";
import type { Server } from "../server";
import { deltaOf } from "./delta";
import { pageHtml } from "./html";
import type { FromPage, PageState } from "./messages";

const NO_CHOICE: PreviewChoice = { values: {} };
const holdsNoTool = ({ path }: Uri) => ["scenarios", "settings"].includes(kindOf(path));

/** The one preview panel. It shows the tool that is being edited, and follows it as it is typed. */
export class PreviewPanel implements Disposable {
  private readonly subscriptions: Disposable;
  private panel: WebviewPanel | undefined;
  private uri: Uri | undefined;
  private choice = NO_CHOICE;
  private lastGood: Preview | undefined;
  /** What the page has been sent. */
  private shown: PageState | undefined;
  private requests = 0;

  constructor(
    private readonly server: Server,
    private readonly extensionUri: Uri,
  ) {
    // Without a pause, the request might reach the server before the edit does.
    const soon = debounced(1, () => this.refresh());
    this.subscriptions = Disposable.from(
      commands.registerCommand("tooldef.preview", (uri?: Uri | string, tool?: unknown) =>
        this.show(typeof uri === "string" ? Uri.parse(uri) : uri, typeof tool === "string" ? tool : undefined),
      ),
      workspace.onDidChangeTextDocument(({ document }) => document.languageId === LANGUAGE && soon()),
      server.onDidChangeFiles(soon),
      window.onDidChangeActiveTextEditor((editor) => {
        if (!this.panel || editor?.document.languageId !== LANGUAGE || holdsNoTool(editor.document.uri)) return;
        this.follow(editor.document.uri);
        soon();
      }),
    );
  }

  private async show(uri = window.activeTextEditor?.document.uri, tool?: string): Promise<void> {
    if (!uri) return void window.showInformationMessage("Open a tool file to preview it.");
    this.panel ??= this.create();
    this.panel.reveal(undefined, true);
    this.follow(uri);
    if (tool !== undefined && tool !== this.lastGood?.tool) this.choice = { tool, values: {} };
    await this.refresh();
  }

  private create(): WebviewPanel {
    const assets = Uri.joinPath(this.extensionUri, "dist");
    const panel = window.createWebviewPanel(
      "tooldef.preview",
      "Preview",
      { viewColumn: ViewColumn.Beside, preserveFocus: true },
      { enableScripts: true, enableFindWidget: true, localResourceRoots: [assets] },
    );
    panel.iconPath = Uri.joinPath(this.extensionUri, "client/media/language.svg");
    panel.webview.html = pageHtml(panel.webview, assets);
    panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.uri = undefined;
      this.shown = undefined;
    });
    return panel;
  }

  private follow(uri: Uri): void {
    if (!this.panel || uri.toString() === this.uri?.toString()) return;
    this.uri = uri;
    this.choice = NO_CHOICE;
    this.lastGood = undefined;
    this.panel.title = `Preview ${uri.path.split("/").at(-1)}`;
  }

  private async refresh(): Promise<void> {
    if (!this.uri) return;
    const request = ++this.requests;
    const answer = await this.server.request("tooldef/preview", { uri: this.uri.toString(), ...this.choice });
    if (request !== this.requests) return;
    if (!isRefusal(answer)) this.lastGood = answer;
    const preview = this.lastGood && { ...this.lastGood, spans: undefined };
    const state = { preview, values: this.choice.values, problem: isRefusal(answer) ? answer.refusal : undefined };
    const delta = deltaOf(this.shown, state);
    this.shown = state;
    if (delta) void this.panel?.webview.postMessage(delta);
  }

  private async receive(message: FromPage): Promise<void> {
    if (message.type === "reveal") return this.reveal(message.path);
    if (message.type === "copy") return this.copy(message.path);
    if (message.type === "ready") this.shown = undefined;
    if (message.type === "choose") this.choice = { tool: message.tool, scenario: message.scenario, values: {} };
    if (message.type === "set")
      this.choice = { ...this.choice, values: { ...this.choice.values, [message.name]: message.value } };
    if (message.type === "save") await this.save();
    await this.refresh();
  }

  private async reveal(path: string): Promise<void> {
    const span = this.lastGood?.spans[path];
    if (!span || !this.uri) return;
    const document = await workspace.openTextDocument(this.uri);
    const viewColumn =
      window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ?? ViewColumn.One;
    await window.showTextDocument(document, { viewColumn, selection: rangeIn(document, span) });
  }

  private async copy(path: string): Promise<void> {
    if (!this.uri) return;
    const curl = await this.server.request("tooldef/curl", { uri: this.uri.toString(), ...this.choice, path });
    if (isRefusal(curl)) return void window.showWarningMessage(curl.refusal);
    await env.clipboard.writeText(curl);
    window.setStatusBarMessage("Copied as curl", 3000);
  }

  private async save(): Promise<void> {
    const name = (await window.showInputBox({ title: "Save as scenario", prompt: "What does this run show?" }))?.trim();
    if (!name || !this.uri) return;
    const saved = await applyAnswer(
      await this.server.request("tooldef/saveScenario", { uri: this.uri.toString(), ...this.choice, name }),
    );
    if (saved) this.choice = { tool: this.choice.tool, scenario: name, values: {} };
  }

  dispose(): void {
    this.subscriptions.dispose();
    this.panel?.dispose();
  }
}
