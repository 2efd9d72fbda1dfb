// `push`: saves changed files as drafts. With `--publish` it also publishes tools, which changes no live call.
import { counted, isSame, linksIn, type Subject, sentences } from "#core";
import { isValid, saveDraft } from "./drafts";
import { Gate } from "./gate";
import { recordIds } from "./ids";
import { describe, type Item, isConflict, type Paired, subjectOf } from "./item";
import { Publisher } from "./publish";
import type { Session } from "./session";
import type { Survey } from "./survey";
import { refuseDoubtfulRegion } from "./wrong-workspace";

class Push {
  readonly publisher: Publisher;
  private readonly gate: Gate;
  /** The tools whose drafts are now as their files, and in which Talqing has found no fault. */
  private readonly publishable: Paired[] = [];

  constructor(
    private readonly survey: Survey,
    private readonly force = false,
  ) {
    this.gate = new Gate(survey);
    this.publisher = new Publisher(survey);
  }

  async run(publish: boolean): Promise<void> {
    const { survey } = this;
    const { job, report, resources } = survey.session;
    if (!this.force) refuseDoubtfulRegion(survey.session, survey);
    const { chosen } = survey;
    try {
      for (const resource of resources) {
        // A new item may want the name that another is giving up, so new items go last.
        const items = chosen
          .filter(({ local }) => local.resource === resource)
          .sort((a, b) => Number(!a.remote) - Number(!b.remote));
        for (const [index, item] of items.entries()) {
          job.progress("Pushed", index, items.length, `${resource.noun}s`);
          report.count(resource.noun, (await report.attempt(subjectOf(item), () => this.push(item))) ?? "failed");
        }
        if (publish && resource.noun === "tool") await this.publishAll(this.publishable);
      }
    } finally {
      await recordIds(
        survey,
        chosen.flatMap((item) => ("reason" in item ? [] : item.local)),
      );
    }
  }

  /** `--force` settles conflicts. An edit that only Talqing has is no conflict, and stays unless the user has seen it. */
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
      const obstacle = await this.gate.obstacle(item);
      if (obstacle) return report.say("failed", subjectOf(item), `${obstacle}. Not pushed.`);
      const need = this.missingNeed(item);
      if (need) {
        report.say(
          "premature",
          subjectOf(item),
          `${need}. Skipped.`,
          "`tooldef deploy` publishes everything in the right order.",
        );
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

  private leave(item: Item): string {
    const { report } = this.survey.session;
    const [subject, stands] = [subjectOf(item), describe(item)];
    if (item.state === "remote" || item.state === "deleted") {
      const advice = item.remote ? "`tooldef pull` brings that here" : "`tooldef push --force` makes it again";
      report.say("note", subject, `${stands}, and left so.`, `${advice}.`);
      return stands;
    }
    if ("reason" in item) report.say("failed", subject, `${stands}. Skipped.`);
    else {
      const pull = "base" in item ? "`tooldef pull` brings Talqing's changes here, and " : "";
      const force = item.remote ? "overwrites the draft" : "makes it again";
      report.say("conflict", subject, `${stands}. Skipped.`, `${pull}\`tooldef push --force\` ${force}.`);
    }
    return "skipped";
  }

  /** Keeps only the tools whose drafts differ from their live versions. */
  private async unpublished(tools: readonly Paired[]): Promise<Paired[]> {
    const { report } = this.survey.session;
    await this.publisher.preload(tools.map(({ remote }) => remote));
    const found: Paired[] = [];
    for (const tool of tools) {
      const isLive = await report.attempt(subjectOf(tool), () => this.publisher.isLiveAs(tool.remote, tool.content));
      if (isLive === false) found.push(tool);
    }
    return found;
  }

  private async publishAll(tools: readonly Paired[]): Promise<void> {
    const { report } = this.survey.session;
    for (const tool of await this.unpublished(tools)) await report.attempt(subjectOf(tool), () => this.publish(tool));
    if (tools.length === 0) return;
    await this.publisher.nameOutdated(new Set(tools.map(({ local }) => local)), "`tooldef deploy` publishes it again.");
  }

  private async publish(tool: Paired): Promise<void> {
    const { talqing, report } = this.survey.session;
    const obstacle = await this.gate.obstacle(tool);
    if (obstacle) return report.say("failed", subjectOf(tool), `${obstacle}. Not published.`);
    // Talqing publishes the draft as it is now, and that must be what was checked.
    const fresh = await talqing.reread(tool.remote);
    if (!isSame(fresh.content, tool.remote.content))
      return report.say("failed", subjectOf(tool), "it has just changed on Talqing. Not published.");
    this.survey.translation.pair(tool.local, fresh);
    if (!(await this.publisher.isLiveAs(fresh, tool.content))) await this.publisher.publish(tool.local, fresh);
  }

  private get toolsInStep(): Paired[] {
    return this.survey.chosen.filter(
      (item): item is Paired => item.local.resource.noun === "tool" && item.state === "same",
    );
  }

  async listUnpublished(): Promise<Subject[]> {
    return (await this.unpublished(this.toolsInStep)).map(subjectOf);
  }

  async publishPicked(): Promise<void> {
    const picked = new Set(this.survey.chosen.filter((item) => this.survey.isPicked(item)));
    await this.publishAll(this.toolsInStep.filter((tool) => picked.has(tool)));
  }
}

function publishedBy(pushes: readonly Push[]): string {
  const count = pushes.reduce((sum, { publisher }) => sum + publisher.published, 0);
  return `Published ${counted(count, "new version")}.`;
}

/** Returns the summary. */
export async function push(
  { report }: Session,
  surveys: readonly Survey[],
  options: { force?: boolean; publish?: boolean },
): Promise<string> {
  const pushes = surveys.map((survey) => new Push(survey, options.force));
  for (const each of pushes) await each.run(options.publish === true);
  return sentences(report.tally, options.publish && publishedBy(pushes));
}

/** Publishes the drafts that the user has chosen, and saves nothing. Returns the summary. */
export async function publish(surveys: readonly Survey[]): Promise<string> {
  const pushes = surveys.map((survey) => new Push(survey));
  for (const each of pushes) await each.publishPicked();
  return publishedBy(pushes);
}

/** The tools whose drafts equal their files, and are not live. */
export const unpublished = async (surveys: readonly Survey[]): Promise<Subject[]> =>
  (await Promise.all(surveys.map((survey) => new Push(survey).listUnpublished()))).flat();
