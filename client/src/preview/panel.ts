import { commands, Disposable, env, Uri, ViewColumn, type WebviewPanel, window, workspace } from "vscode";
import {
  baseName,
  type CallPreview,
  isRefusal,
  kindOf,
  LANGUAGE,
  type MapRequests,
  type Preview,
  type Refusal,
  SHOW_SCENARIO,
  type ShowScenario,
  type Unsaved,
  WHOLE_CALL,
} from "#protocol";
import { debounced } from "../debounce";
import type { Server } from "../server";
import type { PanelAction } from "./actions";
import {
  allValues,
  type Choices,
  choiceOf,
  followReplies,
  followTool,
  NO_CHOICES,
  withSaved,
  withTool,
  withUnsaved,
  withValue,
} from "./choices";
import { deltaOf } from "./delta";
import { applyMessage } from "./editing";
import { pageHtml } from "./html";
import { type CostlyPart, type FromPage, isCall, KEPT_BACK, type PageState, type SavedState } from "./messages";
import { saveAsScenario } from "./save";
import { placeOfStep, type SourcePlace, showSource } from "./source";

const VIEW_TYPE = "tooldef.preview";
/** After this long, the page says that a run is under way. */
const SLOW_MS = 400;

const holdsNoTool = ({ path }: Uri) => ["scenarios", "settings"].includes(kindOf(path));

const viewOf = (answer: Preview | CallPreview) =>
  ({ ...answer, ...Object.fromEntries(KEPT_BACK.map((part) => [part, undefined])) }) as PageState["preview"];

/** Tells one tool and scenario from another. */
const subjectOf = (choices: Choices) =>
  JSON.stringify([choices.uri, choiceOf(choices).tool, choiceOf(choices).scenario]);

/** The one preview panel. It shows the tool or the agent that is being edited, and follows it as it is typed. */
export class PreviewPanel implements Disposable {
  private readonly subscriptions: Disposable;
  private panel: WebviewPanel | undefined;
  private choices = NO_CHOICES;
  private lastGood: Preview | CallPreview | undefined;
  private unsaved: Unsaved | undefined;
  private note: string | undefined;
  private inSight: CostlyPart | undefined;
  private map: Exclude<MapRequests["tooldef/map"][1], Refusal> | undefined;
  /** The file that a link in the panel has opened. The panel stays on the call or the map while that is edited. */
  private linked: string | undefined;
  /** The agent from whose call the run that is shown was opened. */
  private callUri: string | undefined;
  /** What the page has been sent. */
  private shown: PageState | undefined;
  private requests = 0;

  constructor(
    private readonly server: Server,
    private readonly extensionUri: Uri,
    private readonly actions: readonly PanelAction[] = [],
  ) {
    // Without a pause, the request might reach the server before the edit does.
    const soon = debounced(1, () => this.refresh());
    this.subscriptions = Disposable.from(
      commands.registerCommand("tooldef.preview", (uri?: Uri | string, tool?: unknown) =>
        this.show(typeof uri === "string" ? Uri.parse(uri) : uri, typeof tool === "string" ? tool : undefined),
      ),
      commands.registerCommand(SHOW_SCENARIO, (target: ShowScenario) => this.showScenario(target)),
      window.registerWebviewPanelSerializer(VIEW_TYPE, {
        deserializeWebviewPanel: async (panel, saved: SavedState | undefined) => this.restore(panel, saved),
      }),
      workspace.onDidChangeTextDocument(({ document, contentChanges }) => {
        // The note may no longer be true. An output channel is a text document too.
        if (contentChanges.length > 0 && document.uri.scheme !== "output") this.note = undefined;
        if (document.languageId === LANGUAGE || server.sources.has(document.uri)) soon();
      }),
      server.onDidChangeFiles(soon),
      window.onDidChangeActiveTextEditor((editor) => {
        if (!this.panel || editor?.document.languageId !== LANGUAGE || holdsNoTool(editor.document.uri)) return;
        if (editor.document.uri.toString() === this.linked) return;
        this.follow(editor.document.uri);
        soon();
      }),
    );
  }

  private open(uri: Uri, tool: string | undefined): void {
    const place = { viewColumn: ViewColumn.Beside, preserveFocus: true };
    if (this.panel) this.panel.reveal(undefined, true);
    else this.adopt(window.createWebviewPanel(VIEW_TYPE, "Preview", place, { enableFindWidget: true }));
    this.follow(uri);
    if (tool !== undefined) this.choices = withTool(this.choices, tool);
  }

  private async show(uri = window.activeTextEditor?.document.uri, tool?: string): Promise<void> {
    if (!uri) return void window.showInformationMessage("Open a tool or an agent to preview it.");
    this.open(uri, tool);
    await this.refresh();
  }

  private async showScenario({ uri, tool, scenario, note }: ShowScenario, callUri?: string): Promise<void> {
    const parsed = JSON.parse(scenario) as { name?: string; tool?: string; call?: unknown };
    // The editor that has a finding stays open, and must not take the panel back when it gets the focus.
    const active = window.activeTextEditor?.document.uri.toString();
    this.open(Uri.parse(uri), parsed.call ? WHOLE_CALL : (tool ?? parsed.tool));
    this.choices = withUnsaved(this.choices, parsed.name ?? "scenario", scenario);
    this.note = note;
    [this.callUri, this.linked, this.unsaved] = [callUri, callUri ? undefined : active, undefined];
    await this.refresh();
  }

  private restore(panel: WebviewPanel, saved: SavedState | undefined): void {
    // VS Code restores a hidden panel only once it is shown, and by then there may be another.
    if (this.panel || saved?.choices?.uri === undefined) return void panel.dispose();
    this.choices = saved.choices;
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
    [this.linked, this.note] = [undefined, undefined];
    if (!this.panel || uri.toString() === this.choices.uri) return;
    this.choices = { ...this.choices, uri: uri.toString() };
    [this.lastGood, this.unsaved, this.map, this.callUri] = [undefined, undefined, undefined, undefined];
    this.panel.title = `Preview ${baseName(uri.path)}`;
  }

  private async refresh(): Promise<void> {
    const { choices } = this;
    const { uri } = choices;
    if (uri === undefined) return;
    const request = ++this.requests;
    const slow = setTimeout(() => this.shown && this.post({ ...this.shown, isSlow: true }), SLOW_MS);
    const [answer, map] = await Promise.all([
      this.server.request("tooldef/preview", { uri, ...choiceOf(choices), isBrief: this.inSight !== "details" }),
      this.inSight === "map" ? this.server.request("tooldef/map", { uri }) : undefined,
    ]).finally(() => clearTimeout(slow));
    if (request !== this.requests || choices !== this.choices) return;
    if (!isRefusal(answer)) {
      if (!this.accept(answer)) return this.refresh();
      this.map = map && !isRefusal(map) ? map : undefined;
    }
    this.post({
      preview: this.lastGood && viewOf(this.lastGood),
      choices: this.choices,
      problem: isRefusal(answer) ? answer.refusal : undefined,
      unsaved: this.unsaved,
      note: this.note,
      map: this.map?.map,
      actions: this.actions.filter((action) => action.isOffered?.() ?? true).map(({ title }) => title),
      isFromCall: this.callUri !== undefined,
    });
  }

  /** False if the answer shows that the choices had to change, so that the run must be repeated with them. */
  private accept(answer: Preview | CallPreview): boolean {
    const asked = choiceOf(this.choices);
    this.choices = followTool(this.choices, answer, this.lastGood?.tools);
    // The answer may be of another tool, run with the values of the one that has gone.
    if (asked.tool !== undefined && asked.tool !== choiceOf(this.choices).tool) return false;
    this.choices = followReplies(this.choices, answer.replyOwners);
    const used = allValues(asked);
    if (allValues(choiceOf(this.choices)).some((values, at) => values !== used[at])) return false;
    this.lastGood = answer;
    return true;
  }

  private post(state: PageState): void {
    const delta = deltaOf(this.shown, state);
    this.shown = state;
    if (delta) void this.panel?.webview.postMessage(delta);
  }

  private async receive(message: FromPage): Promise<void> {
    const { uri } = this.choices;
    if (uri === undefined) return;
    const call = this.lastGood && isCall(this.lastGood) ? this.lastGood : undefined;
    switch (message.type) {
      case "reveal":
        return this.reveal(uri, message.id, message.thrown);
      case "copy":
        return this.copy(uri, message.id);
      case "openRun":
        return this.openRun(call?.runs[message.id], call?.places[message.id], uri);
      case "back":
        return this.backToCall();
      case "save":
        return this.save(uri);
      case "action":
        return this.act(uri, message.title);
      case "ready":
        [this.shown, this.unsaved, this.inSight] = [undefined, undefined, undefined];
        break;
      case "dismiss":
        this.unsaved = undefined;
        break;
      case "inSight":
        this.inSight = message.part;
        break;
      default:
        // A refusal to save stays while the values that it asks for are typed.
        if (message.type !== "set") this.unsaved = undefined;
        this.note = undefined;
        this.choices = applyMessage(this.choices, message, call?.draft ?? []);
    }
    await this.refresh();
  }

  private async reveal(uri: string, id: string, thrown?: boolean): Promise<void> {
    const shown = this.lastGood;
    if (!shown) return;
    const place = isCall(shown) ? (shown.places[id] ?? this.map?.places[id]) : placeOfStep(uri, shown, id, thrown);
    if (!place) return;
    this.linked = place.uri;
    await showSource(place, this.panel?.viewColumn);
  }

  private async openRun(run: ShowScenario | undefined, place: SourcePlace | undefined, callUri: string): Promise<void> {
    if (!run || !place) return;
    await this.showScenario(run, callUri);
    await showSource(place, this.panel?.viewColumn);
  }

  private async backToCall(): Promise<void> {
    const uri = this.callUri;
    if (uri === undefined) return;
    this.callUri = undefined;
    await this.show(Uri.parse(uri), WHOLE_CALL);
    await showSource({ uri }, this.panel?.viewColumn);
  }

  private async copy(uri: string, step: string): Promise<void> {
    const curl = await this.server.request("tooldef/curl", { uri, step });
    if (isRefusal(curl)) return void window.showWarningMessage(curl.refusal);
    await env.clipboard.writeText(curl);
    window.setStatusBarMessage("Copied as curl", 3000);
  }

  private async save(uri: string): Promise<void> {
    const { choices, lastGood } = this;
    if (!lastGood) return;
    // The last refusal goes first, so that the same one shows as new.
    if (this.shown) this.post({ ...this.shown, unsaved: undefined });
    const result = await saveAsScenario(this.server, uri, choices, lastGood);
    const isUnchanged =
      JSON.stringify([this.choices.uri, choiceOf(this.choices)]) === JSON.stringify([uri, choiceOf(choices)]);
    this.unsaved = typeof result === "object" ? result : undefined;
    if (typeof result === "string" && isUnchanged) this.choices = withSaved(this.choices, result);
    await this.refresh();
  }

  private async act(uri: string, title: string): Promise<void> {
    const { choices, lastGood: preview } = this;
    if (!preview || isCall(preview)) return;
    const isStillShown = () => subjectOf(this.choices) === subjectOf(choices);
    await this.actions
      .find((action) => action.title === title)
      ?.run({
        uri,
        choice: { ...choiceOf(choices), now: preview.now },
        preview,
        setValues: async (values) => {
          if (!isStillShown()) return false;
          for (const [name, value] of Object.entries(values)) this.choices = withValue(this.choices, name, value);
          await this.refresh();
          return true;
        },
        save: async () => (isStillShown() ? this.save(uri) : undefined),
      });
  }

  dispose(): void {
    this.subscriptions.dispose();
  }
}
