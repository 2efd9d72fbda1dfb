// The commands that reach Talqing. They start jobs, and show the results.
import { type ExtensionContext, window, workspace } from "vscode";
import {
  asPlainLabel,
  asPlainNotice,
  baseName,
  LANGUAGE,
  labelOf,
  planLines,
  type Subject,
  type SyncDifference,
  type SyncRequest,
  type SyncResult,
} from "#protocol";
import { chooseSide } from "./conflicts";
import type { Environments, Place } from "./environments";
import { noticeOf } from "./notices";
import { Offers } from "./offers";
import { Runner } from "./runner";
import { uriIn, Views } from "./views";

/** The languages of the files that sync reads: JSON of ours, code, and prompts. */
const SYNCED_LANGUAGES = [LANGUAGE, "typescript", "markdown", "plaintext"];

const detailOf = ({ noun, state, changes }: SyncDifference) =>
  state === "new" ? `A new ${noun}` : `Changes ${changes.map(({ path }) => path).join(", ")}`;

/** Lets the user untick some. Undefined if the user cancels. */
async function pick<T extends Subject>(title: string, subjects: readonly T[], detail?: (subject: T) => string) {
  const choices = subjects.map((subject) => ({
    label: asPlainLabel(subject.name),
    description: asPlainLabel(subject.file),
    detail: detail && asPlainLabel(detail(subject)),
    picked: true,
    subject,
  }));
  const picked = await window.showQuickPick(choices, { title, canPickMany: true, ignoreFocusOut: true });
  return picked?.length ? picked.map(({ subject }) => subject) : undefined;
}

const nameOf = ({ env }: Place) => env ?? "Talqing";

export class Sync {
  private readonly runner: Runner;
  private readonly views = new Views();
  private readonly offers = new Offers();

  constructor(
    private readonly environments: Environments,
    context: ExtensionContext,
  ) {
    this.runner = new Runner(context);
    context.subscriptions.push(this.views, this.offers);
  }

  async setAccount(): Promise<void> {
    const place = await this.environments.place();
    if (!place) return;
    // An environment's address has no setting, so this is where it is changed.
    if (place.env === undefined || (await this.runner.accounts.askForAddress(place)))
      await this.runner.accounts.askForKey(place);
  }

  async pull(): Promise<void> {
    const place = await this.environments.place();
    if (place && (await this.isSaved(place))) await this.perform(place, { job: "pull", paths: [] });
  }

  async push(): Promise<void> {
    const place = await this.environments.place();
    const found = place && (await this.isSaved(place)) && (await this.ask(place, { job: "diff", paths: [] }));
    if (!place || !found) return;
    const outgoing = (found.differences ?? []).filter(({ state }) => state === "local" || state === "new");
    // With nothing to save, the job still finishes what an earlier push left, and says what stands in the way.
    const only = outgoing.length > 0 ? await pick(`Save these as drafts on ${nameOf(place)}`, outgoing, detailOf) : [];
    if (only) await this.perform(place, { job: "push", paths: [], only });
  }

  async publish(): Promise<void> {
    const place = await this.environments.place();
    const found = place && (await this.ask(place, { job: "publish", paths: [] }));
    if (!place || !found) return;
    if (!found.subjects?.length)
      return void window.showInformationMessage(
        "Every tool whose draft equals its file is published. Push saves changed files as drafts.",
      );
    const only = await pick(`Publish these drafts on ${nameOf(place)}. No live call changes`, found.subjects);
    if (only) await this.perform(place, { job: "publish", paths: [], only });
  }

  async deploy(): Promise<void> {
    const place = await this.environments.place();
    if (place) await this.deployTo(place);
  }

  private async deployTo(place: Place): Promise<void> {
    let result = (await this.isSaved(place)) ? await this.runner.run(place, { job: "deploy", paths: [] }) : undefined;
    // If anything has changed since a plan was shown, the job gives a new plan, and writes nothing.
    while (result?.plan) {
      const { plan, status, messages } = result;
      const remarks = messages.map(({ text }) => text.replaceAll("\n", "\n  - "));
      const text = [...remarks, ...(remarks.length > 0 ? [""] : []), ...planLines(plan), ""].join("\n");
      const uri = await this.views.showText(`Deploy to ${nameOf(place)}.txt`, text);
      const question = `${status === "ok" ? "" : `${noticeOf(result).text} `}Deploy this plan to ${plan.target}?`;
      const choice = await this.offers.ask([uri], asPlainNotice(question), ["Deploy", "Cancel"]);
      await this.views.close(uri);
      if (choice !== "Deploy") return;
      result = await this.runner.run(place, { job: "deploy", paths: [], approved: plan.digest });
    }
    if (result) await this.conclude(place, result, { job: "deploy", paths: [] });
  }

  async compare(uri = window.activeTextEditor?.document.uri): Promise<void> {
    if (uri?.scheme !== "file")
      return void window.showWarningMessage("Open a saved file of a tool or an agent to compare it.");
    const place = await this.environments.place({ file: uri });
    const found = place && (await this.ask(place, { job: "diff", paths: [uri.fsPath], withDrafts: true }));
    if (!place || !found) return;
    for (const text of found.texts ?? []) await this.views.showComparison(place, uri, text);
    const states = (found.differences ?? []).map((each) => `${labelOf(each)}: ${each.message}.`);
    const text = states.join(" ") || `${baseName(uri.path)}, as saved, is the same on ${nameOf(place)}.`;
    void window.showInformationMessage(asPlainNotice(text));
  }

  private async resolve(place: Place, { noun, name, file, index }: Subject): Promise<void> {
    const request = { job: "conflict", paths: [file], only: [{ noun, name, file, index }] } as const;
    const found = (await this.isSaved(place)) && (await this.ask(place, request));
    if (!found) return;
    const [subject] = found.subjects ?? [];
    if (!subject)
      return void window.showInformationMessage(asPlainNotice(`${labelOf({ file, name })} has no conflict any more.`));
    const settlement = await chooseSide(this.offers, place, subject, found.texts ?? []);
    if (settlement) await this.perform(place, settlement);
  }

  /** Sync works on the files as they are saved, so this offers to save them. */
  private async isSaved({ folder }: Place): Promise<boolean> {
    const unsaved = workspace.textDocuments.filter(
      ({ isDirty, languageId, uri }) =>
        isDirty && SYNCED_LANGUAGES.includes(languageId) && uri.path.startsWith(`${folder.path}/`),
    );
    if (unsaved.length === 0) return true;
    const question = "Sync works on the files as they are saved, and some have unsaved changes.";
    if (!(await window.showWarningMessage(question, { modal: true }, "Save and Continue"))) return false;
    return (await Promise.all(unsaved.map((document) => document.save()))).every(Boolean);
  }

  /** Runs a job that only reads. Undefined if the job could not be done, of which the user has then been told. */
  private async ask(place: Place, request: SyncRequest): Promise<SyncResult | undefined> {
    const result = await this.runner.run(place, request);
    if (result?.status !== "unable") return result;
    void this.notify(place, result, request);
    return undefined;
  }

  private async perform(place: Place, request: SyncRequest): Promise<void> {
    const result = await this.runner.run(place, request);
    if (result) await this.conclude(place, result, request);
  }

  private async conclude(place: Place, result: SyncResult, request: SyncRequest): Promise<void> {
    const hasWritten = result.messages.some(({ kind }) => kind === "saved" || kind === "pulled");
    if (hasWritten) await this.refreshComparisons(place);
    void this.notify(place, result, request);
  }

  private async refreshComparisons(place: Place): Promise<void> {
    const comparisons = this.views.comparisonsAt(place);
    if (comparisons.length === 0) return;
    const paths = comparisons.map(({ compared }) => compared.fsPath);
    const { texts } = (await this.runner.run(place, { job: "diff", paths, withDrafts: true })) ?? {};
    for (const comparison of texts ? comparisons : []) {
      const { file } = comparison;
      const differing = texts?.find((each) => String(uriIn(place, each)) === String(file));
      const saved = () =>
        workspace.fs.readFile(file).then(
          (bytes) => new TextDecoder().decode(bytes),
          () => "",
        );
      this.views.update(comparison, differing?.text ?? (await saved()));
    }
  }

  /** Says how a job ended, and offers the next step. */
  private async notify(place: Place, result: SyncResult, request: SyncRequest): Promise<void> {
    const { level, text, lead } = noticeOf(result);
    const actions = new Map<string, () => unknown>();
    const conflict = lead?.kind === "conflict" && lead.subject;
    if (conflict) actions.set("Resolve…", () => this.resolve(place, conflict));
    if (lead?.kind === "empty")
      actions.set(
        "Change Address…",
        async () => (await this.runner.accounts.askForAddress(place)) && this.perform(place, request),
      );

    const isFaulty = ({ file, index }: Subject) =>
      result.messages.some(
        ({ kind, subject }) => kind === "rejected" && subject?.file === file && subject.index === index,
      );
    const saved = result.messages.flatMap(({ kind, subject }) =>
      kind === "saved" && subject && !isFaulty(subject) ? subject : [],
    );
    const only = request.job === "push" ? saved.filter(({ noun }) => noun === "tool") : [];
    if (only.length > 0) actions.set("Publish", () => this.perform(place, { job: "publish", paths: [], only }));
    const isNotLive = saved.length > only.length || lead?.kind === "outdated" || lead?.kind === "premature";
    if (isNotLive && request.job !== "deploy") actions.set("Deploy…", () => this.deployTo(place));
    actions.set("Show Output", () => this.runner.output.show());

    const labels = [...actions.keys()];
    const choice = await (level === "error"
      ? window.showErrorMessage(text, ...labels)
      : level === "warning"
        ? window.showWarningMessage(text, ...labels)
        : window.showInformationMessage(text, ...labels));
    if (choice) await actions.get(choice)?.();
  }
}
