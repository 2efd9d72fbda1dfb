// `push --publish`. Every call to publish makes a version, so it is made only for a draft that needs one.
import { counted, isPublishedAs, isSame, pinsIn, talqingAgents, talqingTools } from "#core";
import { progress } from "../cli/terminal";
import { type Local, toolOf } from "./checkout";
import type { Gate } from "./gate";
import { labelOf, type SyncRun } from "./session";
import type { Remote } from "./talqing";

/** A tool whose draft is as its file. */
export interface InStep {
  readonly local: Local;
  readonly remote: Remote;
}

/** How many reads are under way at once. */
const AT_ONCE = 8;

async function inBatches<T, R>(items: readonly T[], read: (item: T) => Promise<R>): Promise<R[]> {
  const results: R[] = [];
  for (let done = 0; done < items.length; done += AT_ONCE) {
    progress("Read", done, items.length, "live versions");
    results.push(...(await Promise.all(items.slice(done, done + AT_ONCE).map(read))));
  }
  return results;
}

export class Publisher {
  private readonly tools = talqingTools();
  /** The name and live version of each tool that is live as its file has it, by its id. */
  private readonly live = new Map<string, { name: string; version: number }>();
  private published = 0;

  constructor(
    private readonly session: SyncRun,
    private readonly gate: Gate,
  ) {}

  /** Returns the summary. */
  async all(tools: readonly InStep[]): Promise<string> {
    const { session } = this;
    const areLive = await inBatches(tools, (tool) => session.attempt(labelOf(tool.local), () => this.isLive(tool)));
    for (const tool of tools.filter((_, index) => areLive[index] === false))
      await session.attempt(labelOf(tool.local), () => this.publish(tool));
    if (this.live.size > 0) await this.nameOutdatedAgents();
    return `Published ${counted(this.published, "new version")}.`;
  }

  /** A version never changes, so one that was found to be the same is not asked for again. */
  private async isLive({ local, remote }: InStep): Promise<boolean> {
    const { session, tools } = this;
    const isLive =
      remote.live !== undefined &&
      (session.recall(tools, local, remote.id)?.published === remote.live ||
        isPublishedAs(remote.content, await session.talqing.liveVersion(tools, remote), toolOf(local)));
    if (isLive) this.note({ local, remote }, remote.live);
    return isLive;
  }

  private note({ local, remote: { id, name, content } }: InStep, version: number | undefined): void {
    const base = { local: local.content, remote: content };
    this.session.memoryOf(local.file.project).remember(this.tools.noun, id, base, { published: version });
    if (version !== undefined) this.live.set(id, { name, version });
  }

  private async publish({ local, remote }: InStep): Promise<void> {
    const { talqing, report } = this.session;
    const label = labelOf(local);
    const obstacle = await this.gate.obstacle(local.file);
    if (obstacle) return report.fail(`${label}: ${obstacle}. Not published.`);
    // What is published is the draft as it is now, and that must be what was checked.
    const fresh = await talqing.reread(this.tools, remote);
    if (!isSame(fresh.content, remote.content))
      return report.fail(`${label}: it has just changed on Talqing. Not published.`);
    if (fresh.live !== remote.live && (await this.isLive({ local, remote: fresh }))) return;

    const { version, warnings } = await talqing.publish(this.tools, remote);
    this.published++;
    report.did(`${label}: published${version === undefined ? "" : ` as version ${version}`}.`);
    for (const warning of warnings) report.note(`${label}: Talqing warns: ${warning}`);
    this.note({ local, remote }, version);
  }

  private async nameOutdatedAgents(): Promise<void> {
    const { session } = this;
    const resource = talqingAgents();
    const agents = (await session.talqing.all(resource)).filter(({ live }) => live !== undefined);
    const versions = await inBatches(agents, (agent) =>
      session.attempt(`the agent ${agent.name}`, () => session.talqing.liveVersion(resource, agent)),
    );
    agents.forEach(({ name }, index) => {
      const outdated = pinsIn(versions[index] ?? null).flatMap(({ id, version }) => {
        const tool = this.live.get(id);
        return tool && version < tool.version ? `version ${version} of ${tool.name}` : [];
      });
      if (outdated.length > 0)
        session.report.did(
          `The agent ${name} still runs ${[...new Set(outdated)].join(", ")}, until it is published again.`,
        );
    });
  }
}
