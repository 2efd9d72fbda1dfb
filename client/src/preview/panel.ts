import { env, Uri, type WebviewPanel, window } from "vscode";
import {
  baseName,
  type CallPreview,
  isRefusal,
  type MapRequests,
  type Preview,
  type Refusal,
  type ShowScenario,
  type Unsaved,
  WHOLE_CALL,
} from "#protocol";
import type { Server } from "../server";
import type { PanelAction } from "./actions";
import {
  allValues,
  type Choices,
  choiceOf,
  followReplies,
  followTool,
  subjectOf,
  withRename,
  withSaved,
  withTool,
  withUnsaved,
  withValue,
} from "./choices";
import { deltaOf } from "./delta";
import { applyMessage } from "./editing";
import { type CostlyPart, type FromPage, isCall, KEPT_BACK, type PageState } from "./messages";
import { saveAsScenario } from "./save";
import { placeOfStep, type SourcePlace, showSource } from "./source";

/** After this long, the page says that a run is under way. */
const SLOW_MS = 400;

const viewOf = (answer: Preview | CallPreview) =>
  ({ ...answer, ...Object.fromEntries(KEPT_BACK.map((part) => [part, undefined])) }) as PageState["preview"];

/** An open panel. It asks the server for the run that the user has chosen, sends that to the page, and answers the page. */
export class PreviewPanel {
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
    readonly view: WebviewPanel,
    private readonly server: Server,
    private readonly actions: readonly PanelAction[],
    private choices: Choices,
  ) {
    view.webview.onDidReceiveMessage((message: FromPage) => this.receive(message));
  }

  async show(uri: Uri, tool?: string): Promise<void> {
    this.switchTo(uri, tool);
    await this.refresh();
  }

  async showScenario({ uri, tool, scenario, note }: ShowScenario, callUri?: string): Promise<void> {
    const parsed = JSON.parse(scenario) as { name?: string; tool?: string; call?: unknown };
    this.switchTo(Uri.parse(uri), parsed.call ? WHOLE_CALL : (tool ?? parsed.tool));
    this.choices = withUnsaved(this.choices, parsed.name ?? "scenario", scenario);
    [this.note, this.callUri, this.unsaved] = [note, callUri, undefined];
    // The editor that has a finding stays open, and must not take the panel back when it gets the focus.
    if (!callUri) this.linked = window.activeTextEditor?.document.uri.toString();
    await this.refresh();
  }

  followEditor(uri: Uri): void {
    if (uri.toString() !== this.linked) this.switchTo(uri);
  }

  followRename(from: Uri, to: Uri): void {
    this.choices = withRename(this.choices, from.toString(), to.toString());
  }

  /** After an edit to a file, these may no longer be true. A refusal that asks for fields ends when those have values. */
  dropNotices(): void {
    this.note = undefined;
    if (!this.unsaved?.fields) this.unsaved = undefined;
  }

  /** Makes sure that nothing more is sent to the page, which is gone. Returns what the user had chosen. */
  close(): Choices {
    [this.choices, this.shown] = [{ files: this.choices.files }, undefined];
    return this.choices;
  }

  private switchTo(uri: Uri, tool?: string): void {
    [this.linked, this.note] = [undefined, undefined];
    if (uri.toString() !== this.choices.uri) {
      this.choices = { ...this.choices, uri: uri.toString() };
      [this.lastGood, this.unsaved, this.map, this.callUri] = [undefined, undefined, undefined, undefined];
    }
    if (tool !== undefined) this.choices = withTool(this.choices, tool);
  }

  async refresh(): Promise<void> {
    const { choices } = this;
    const { uri } = choices;
    if (uri === undefined) return;
    this.view.title = `Preview ${baseName(Uri.parse(uri).path)}`;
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
    if (delta) void this.view.webview.postMessage(delta);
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
    await showSource(place, this.view.viewColumn);
  }

  private async openRun(run: ShowScenario | undefined, place: SourcePlace | undefined, callUri: string): Promise<void> {
    if (!run || !place) return;
    await Promise.all([this.showScenario(run, callUri), showSource(place, this.view.viewColumn)]);
  }

  private async backToCall(): Promise<void> {
    const uri = this.callUri;
    if (uri === undefined) return;
    this.callUri = undefined;
    await Promise.all([this.show(Uri.parse(uri), WHOLE_CALL), showSource({ uri }, this.view.viewColumn)]);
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
    // The last refusal ends here, so that the same one shows as new. Sent again, it would take the focus from the name's box.
    this.unsaved = undefined;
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
}
