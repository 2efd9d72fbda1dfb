// Publishing tools alone, which changes no live call: for `push --publish`, and for the editor's Publish.
import { isSame } from "#core";
import { Preflight } from "./steps/preflight";
import { Publisher } from "./steps/publisher";
import { type Item, nounOf, type Paired } from "./survey/item";
import type { Survey } from "./survey/survey";

export const isToolInStep = (item: Item): item is Paired => nounOf(item) === "tool" && item.state === "same";

/** Keeps only the tools whose drafts differ from their live versions. */
export async function unpublished(
  survey: Survey,
  tools: readonly Paired[],
  publisher = new Publisher(survey),
): Promise<Paired[]> {
  await publisher.preload(tools.map(({ remote }) => remote));
  const found: Paired[] = [];
  for (const tool of tools) {
    const isLive = await survey.session.report.attempt(tool, () => publisher.isLiveAs(tool.remote, tool.content));
    if (isLive === false) found.push(tool);
  }
  return found;
}

/** The drafts of `tools` must equal their files. */
export async function publishTools(survey: Survey, tools: readonly Paired[], preflight = new Preflight(survey)) {
  if (tools.length === 0) return;
  const { talqing, report } = survey.session;
  const publisher = new Publisher(survey);

  async function publish(tool: Paired): Promise<void> {
    const obstacle = await preflight.obstacle(tool);
    if (obstacle) return report.say("failed", tool, `${obstacle}. Not published.`);
    // Talqing publishes the draft as it is now, and that must be what was checked.
    const fresh = await talqing.reread(tool.remote);
    if (!isSame(fresh.content, tool.remote.content))
      return report.say("failed", tool, "it has just changed on Talqing. Not published.");
    survey.translation.pair(tool.local, fresh);
    if (!(await publisher.isLiveAs(fresh, tool.content))) await publisher.publish(tool.local, fresh);
  }

  for (const tool of await unpublished(survey, tools, publisher)) await report.attempt(tool, () => publish(tool));
  const advice = `${report.command("deploy")} publishes it again.`;
  await publisher.nameOutdated(new Set(tools.map(({ local }) => local)), advice);
}
