// Publishing tools alone, which changes no live call: for `push --publish`, and for the editor's Publish.
import { counted, isSame, type Subject } from "#core";
import { Gate } from "./steps/preflight";
import { Publisher } from "./steps/publisher";
import { type Item, type Paired, subjectOf } from "./survey/item";
import type { Survey } from "./survey/survey";

export class ToolPublishing {
  readonly publisher: Publisher;

  constructor(
    private readonly survey: Survey,
    private readonly gate = new Gate(survey),
  ) {
    this.publisher = new Publisher(survey);
  }

  /** Keeps only the tools whose drafts differ from their live versions. */
  async unpublished(tools: readonly Paired[]): Promise<Paired[]> {
    const { report } = this.survey.session;
    await this.publisher.preload(tools.map(({ remote }) => remote));
    const found: Paired[] = [];
    for (const tool of tools) {
      const isLive = await report.attempt(subjectOf(tool), () => this.publisher.isLiveAs(tool.remote, tool.content));
      if (isLive === false) found.push(tool);
    }
    return found;
  }

  async publishAll(tools: readonly Paired[]): Promise<void> {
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
}

const isToolInStep = (item: Item): item is Paired => item.local.resource.noun === "tool" && item.state === "same";

export function publishedBy(all: readonly ToolPublishing[]): string {
  const count = all.reduce((sum, { publisher }) => sum + publisher.published, 0);
  return `Published ${counted(count, "new version")}.`;
}

/** Publishes the drafts that the user has chosen, and saves nothing. Returns the summary. */
export async function publishChosen(surveys: readonly Survey[]): Promise<string> {
  const all: ToolPublishing[] = [];
  for (const survey of surveys) {
    const publishing = new ToolPublishing(survey);
    all.push(publishing);
    await publishing.publishAll(survey.chosen.filter((item) => survey.isPicked(item)).filter(isToolInStep));
  }
  return publishedBy(all);
}

/** The tools whose drafts equal their files, and are not live. */
export async function unpublishedTools(surveys: readonly Survey[]): Promise<Subject[]> {
  const lists = surveys.map((survey) => new ToolPublishing(survey).unpublished(survey.chosen.filter(isToolInStep)));
  return (await Promise.all(lists)).flat().map(subjectOf);
}
