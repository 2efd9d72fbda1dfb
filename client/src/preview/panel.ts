import {
  commands,
  Disposable,
  env,
  InputBoxValidationSeverity,
  Range,
  Uri,
  ViewColumn,
  type WebviewPanel,
  window,
  workspace,
} from "vscode";
import { baseName, isRefusal, kindOf, LANGUAGE, type Preview, type Unsaved } from "#protocol";
import { debounced } from "../debounce";
import { applyAnswer, rangeIn } from "../edits";
import type { Server } from "../server";
import {
  choiceOf,
  followReplies,
  NO_CHOICES,
  settledOn,
  withScenario,
  withTool,
  withValue,
  withValues,
} from "./choices";
import { deltaOf } from "./delta";
import { pageHtml } from "./html";
import type { FromPage, Kept, PageState } from "./messages";

const VIEW_TYPE = "tooldef.preview";
/** After this long, the page says that a run is under way. */
const PATIENCE_MS = 400;
const holdsNoTool = ({ path }: Uri) => ["scenarios", "settings"].includes(kindOf(path));

function freeName(taken: readonly string[]): string {
  for (let count = taken.length + 1; ; count++) if (!taken.includes(`scenario ${count}`)) return `scenario ${count}`;
}

/** The one preview panel. It shows the tool that is being edited, and follows it as it is typed. */
export class PreviewPanel implements Disposable {
  private readonly subscriptions: Disposable;
  private panel: WebviewPanel | undefined;
  private choices = NO_CHOICES;
  private lastGood: Preview | undefined;
  private unsaved: Unsaved | undefined;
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
      window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (panel, kept: Kept | undefined) => this.restore(panel, kept),
      }),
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
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    if (this.panel) this.panel.reveal(undefined, true);
    else this.adopt(window.createWebviewPanel(VIEW_TYPE, "Preview", place, { enableFindWidget: true }));
    this.follow(uri);
    if (tool !== undefined) this.choices = withTool(this.choices, tool);
    await this.refresh();
  }

  private restore(panel: WebviewPanel, kept: Kept | undefined): void {
    // VS Code restores a hidden panel only once it is shown, and by then there may be another.
    if (this.panel || kept?.choices?.uri === undefined) return void panel.dispose();
    this.choices = kept.choices;
    this.adopt(panel);
  }

  private adopt(panel: WebviewPanel): void {
    const assets = Uri.joinPath(this.extensionUri, "dist");
    this.panel = panel;
    panel.iconPath = Uri.joinPath(this.extensionUri, "client/media/language.svg");
    panel.webview.options = { enableScripts: true, localResourceRoots: [assets] };
    panel.webview.html = pageHtml(panel.webview, assets);
    panel.webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
    panel.onDidDispose(() => {
      this.panel = undefined;
      this.choices = { ...this.choices, uri: undefined };
      this.shown = undefined;
    });
  }

  private follow(uri: Uri): void {
    if (!this.panel || uri.toString() === this.choices.uri) return;
    this.choices = { ...this.choices, uri: uri.toString() };
    this.lastGood = undefined;
    this.unsaved = undefined;
    this.panel.title = `Preview ${baseName(uri.path)}`;
  }

  private async refresh(): Promise<void> {
    const { choices } = this;
    if (choices.uri === undefined) return;
    const request = ++this.requests;
    const slow = setTimeout(() => this.shown && this.post({ ...this.shown, isSlow: true }), PATIENCE_MS);
    const answer = await this.server
      .request("tooldef/preview", { uri: choices.uri, ...choiceOf(choices) })
      .finally(() => clearTimeout(slow));
    if (request !== this.requests || choices !== this.choices) return;
    if (!isRefusal(answer)) {
      this.choices = settledOn(choices, answer, this.lastGood?.tools);
      // The answer may be of another tool, run with the values of the one that has gone.
      if (this.choices !== choices && choiceOf(choices).tool !== undefined) return this.refresh();
      this.choices = followReplies(this.choices, answer.replyOwners);
      // The run has not had the replies that have just moved.
      if (choiceOf(this.choices).values !== choiceOf(choices).values) return this.refresh();
      this.lastGood = answer;
    }
    const preview = this.lastGood && {
      ...this.lastGood,
      now: undefined,
      spans: undefined,
      curl: undefined,
      replyOwners: undefined,
    };
    const problem = isRefusal(answer) ? answer.refusal : undefined;
    this.post({ preview, choices: this.choices, problem, unsaved: this.unsaved });
  }

  private post(state: PageState): void {
    const delta = deltaOf(this.shown, state);
    this.shown = state;
    if (delta) void this.panel?.webview.postMessage(delta);
  }

  private async receive(message: FromPage): Promise<void> {
    const { uri } = this.choices;
    if (uri === undefined) return;
    if (message.type === "reveal") return this.reveal(uri, message.path, message.thrown);
    if (message.type === "copy") return this.copy(message.path);
    // The refusal stays while the values that it asks for are typed.
    if (message.type !== "set") this.unsaved = undefined;
    if (message.type === "ready") this.shown = undefined;
    if (message.type === "tool") this.choices = withTool(this.choices, message.tool);
    if (message.type === "scenario") this.choices = withScenario(this.choices, message.scenario);
    if (message.type === "set") this.choices = withValue(this.choices, message.name, message.value);
    if (message.type === "reset") this.choices = withValues(this.choices, {});
    if (message.type === "save") await this.save(uri);
    await this.refresh();
  }

  private async reveal(uri: string, path: string, thrown?: boolean): Promise<void> {
    const span = this.lastGood?.spans[path];
    if (!span) return;
    const at = thrown ? this.lastGood?.steps.find((step) => step.path === path)?.thrownAt : undefined;
    const document = await workspace.openTextDocument(Uri.parse(uri));
    const selection = at ? new Range(at.line - 1, at.column - 1, at.line - 1, at.column - 1) : rangeIn(document, span);
    const viewColumn =
      window.visibleTextEditors.find((editor) => editor.document === document)?.viewColumn ?? ViewColumn.One;
    await window.showTextDocument(document, { viewColumn, selection });
  }

  private async copy(path: string): Promise<void> {
    const curl = this.lastGood?.curl[path];
    if (!curl) return void window.showWarningMessage("A shell command cannot send this request.");
    await env.clipboard.writeText(curl);
    window.setStatusBarMessage("Copied as curl", 3000);
  }

  private async save(uri: string): Promise<void> {
    // The last refusal goes first, so that the same one shows as new.
    if (this.shown) this.post({ ...this.shown, unsaved: undefined });
    const { choices } = this;
    const { scenarios: taken = [], scenario: current, now } = this.lastGood ?? {};
    const editsFor = async (name: string) => {
      const answer = await this.server.request("tooldef/saveScenario", {
        uri,
        ...choiceOf(choices),
        now,
        name,
        replace: name === current,
      });
      if (!isRefusal(answer)) return answer;
      this.unsaved = answer;
      return undefined;
    };
    // Nobody is asked to name a run that cannot be saved.
    if (!(await editsFor(freeName(taken)))) return;
    const typed = await window.showInputBox({
      title: "Save as scenario",
      prompt: "What does this run show?",
      value: current,
      validateInput(text) {
        if (text.trim() === current)
          return {
            message: "This run takes the place of that scenario. Type another name to keep both.",
            severity: InputBoxValidationSeverity.Info,
          };
        return taken.includes(text.trim()) ? "There is already a scenario of that name." : undefined;
      },
    });
    const name = typed?.trim();
    const edits = name && (await editsFor(name));
    if (edits && (await applyAnswer(edits)) && this.choices === choices)
      this.choices = withValues(withScenario(withValues(choices, {}), name), {});
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
