// `push`: saves changed files as drafts. With `--publish` it also publishes tools, which changes no live call.
import { isSame, linksIn, RESOURCES, sentences } from "#core";
import { publishTools } from "./publish";
import { isValid, saveDraft } from "./steps/drafts";
import { recordIds } from "./steps/ids";
import { Preflight } from "./steps/preflight";
import { describe, type Item, isConflict, newLast, type Paired } from "./survey/item";
import type { Survey } from "./survey/survey";
import { refuseWrongRegion } from "./survey/wrong-workspace";

class Push {
  private readonly preflight: Preflight;
  /** The tools whose drafts are now as their files, and in which Talqing has found no fault. */
  private readonly publishable: Paired[] = [];

  constructor(
    private readonly survey: Survey,
    private readonly force: boolean,
  ) {
    this.preflight = new Preflight(survey);
  }

  async run(publish: boolean): Promise<void> {
    const { survey } = this;
    const { job, report } = survey.session;
    if (!this.force) refuseWrongRegion(survey);
    const { chosen } = survey;
    try {
      for (const resource of RESOURCES) {
        const items = chosen.filter(({ local }) => local.resource === resource).sort(newLast);
        for (const [index, item] of items.entries()) {
          job.progress("Pushed", index, items.length, `${resource.noun}s`);
          report.count(resource.noun, (await report.attempt(item, () => this.push(item))) ?? "failed");
        }
        if (publish && resource.noun === "tool") await publishTools(survey, this.publishable, this.preflight);
      }
    } finally {
      await recordIds(survey, chosen);
    }
  }

  /** `--force` settles conflicts. An edit that only Talqing has is overwritten only if the user saw it in the editor. */
  private maySave(item: Item): boolean {
    const { state } = item;
    const isSeen = state === "remote" && this.survey.session.only !== undefined;
    const isForced = this.force && (isConflict(item) || isSeen || state === "deleted" || state === "orphaned");
    return state === "local" || state === "new" || isForced;
  }

  /** Talqing refuses a draft that refers to something which it does not have, or has not published. */
  private missingNeed({ local: { resource, content } }: Item): string | undefined {
    const { translation } = this.survey;
    const link = linksIn(resource, content).find((each) => {
      const remote = translation.remoteOf(each);
      return remote ? resource.noun !== "tool" && remote.live === undefined : translation.localOf(each);
    });
    return link && `it needs the ${link.noun} ${translation.nameOf(link)}, which is not published yet`;
  }

  /** Returns the item's word for the summary, or undefined if it failed. */
  private async push(listed: Item): Promise<string | undefined> {
    const { survey } = this;
    const { report, talqing, only } = survey.session;
    const { local } = listed;
    const isPicked = survey.isPicked(listed);
    if (!isPicked && listed.state !== "same")
      return listed.state === "local" || listed.state === "new" ? "left out" : this.leave(listed);
    let item = listed;
    if (this.maySave(item)) {
      const obstacle = await this.preflight.obstacle(item);
      if (obstacle) return report.say("failed", item, `${obstacle}. Not pushed.`);
      const need = this.missingNeed(item);
      if (need) {
        const advice = `${report.command("deploy")} publishes everything in the right order.`;
        report.say("premature", item, `${need}. Skipped.`, advice);
        return "skipped";
      }
      // Talqing has no way to save "unless it has changed", so the draft is read once more, as late as possible.
      item = survey.judge(local, item.remote && (await talqing.reread(item.remote)));
      if (only && !isSame(item.remote?.content, listed.remote?.content) && !survey.isPicked(item)) return undefined;
    }
    if (isPicked) survey.nameDeletedSettings(item);

    if (this.maySave(item)) {
      const { draft, isGood } = await saveDraft(survey, item);
      if (isGood) this.publishable.push({ local, content: item.content, remote: draft, state: "same" });
      return `${item.remote ? "saved" : "created"}${isGood ? "" : " with errors"}`;
    }
    if (item.state !== "same") return this.leave(item);
    if (isPicked) survey.memory.remember(item.remote, { draft: item.remote.content, file: item.content });
    if (!(await isValid(survey, item))) return "invalid";
    this.publishable.push(item);
    return "unchanged";
  }

  /** Says why an item is not saved, and returns its word for the summary. */
  private leave(item: Item): string {
    const { report } = this.survey.session;
    const description = describe(item);
    const pull = `${report.command("pull")} brings Talqing's changes here.`;
    const force = `${report.command("push --force", item)} ${item.remote ? "overwrites the draft" : "creates it again"}.`;
    if (item.state === "remote" || item.state === "deleted") {
      report.say("note", item, `${description}, and not pushed.`, item.remote ? pull : force);
      return description;
    }
    if ("reason" in item) report.say("failed", item, `${description}. Skipped.`);
    else report.say("conflict", item, `${description}. Skipped.`, sentences("base" in item && pull, force));
    return "skipped";
  }
}

export const push = (survey: Survey, force: boolean, publish: boolean): Promise<void> =>
  new Push(survey, force).run(publish);
