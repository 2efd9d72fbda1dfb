// Reads live versions, and publishes new ones. Every call to publish makes a version, so it is made only where one is needed.
import { entry, type Fields, isInStep, type Version } from "#core";
import type { Remote } from "../api/talqing";
import { type Local, nodeOf } from "../survey/checkout";
import type { Survey } from "../survey/survey";

/** How many reads are under way at once. */
const AT_ONCE = 8;

export class Publisher {
  private readonly versions = new Map<string, Promise<Version>>();

  constructor(private readonly survey: Survey) {}

  /** The published version. Undefined if there is none. */
  async liveVersion(remote: Remote): Promise<Version | undefined> {
    const { memory, session, translation } = this.survey;
    const { resource, id, live, content } = remote;
    if (live === undefined) return undefined;
    const isTool = resource.noun === "tool";
    // A version never changes, so a tool's that was found equal to its draft is not fetched again.
    if (isTool && memory.notesOn(remote).published === live) return { content, pins: [] };
    return entry(this.versions, `${id} ${live}`, async () => {
      const local = translation.localOf({ noun: resource.noun, text: id });
      const tool = () => local?.file.document.tools.find(({ node }) => node === nodeOf(local));
      const version = resource.versionOf(await session.talqing.liveVersion(remote), content, tool);
      if (isTool && isInStep(resource, version.content, content)) memory.note(remote, { published: live });
      return version;
    });
  }

  /** Fetches many versions, several at a time, so that `liveVersion` has them at hand. */
  async preload(remotes: readonly Remote[]): Promise<void> {
    for (let done = 0; done < remotes.length; done += AT_ONCE) {
      this.survey.session.job.progress("Read", done, remotes.length, "live versions");
      // A failure is reported where the version is used.
      await Promise.allSettled(remotes.slice(done, done + AT_ONCE).map((remote) => this.liveVersion(remote)));
    }
  }

  async isLiveAs(remote: Remote, content: Fields): Promise<boolean> {
    const version = await this.liveVersion(remote);
    return !!version && isInStep(remote.resource, version.content, content);
  }

  async publish(local: Local | undefined, draft: Remote): Promise<void> {
    const { memory, session, translation } = this.survey;
    const { version, warnings } = await session.talqing.publish(draft);
    const live = version ?? (await session.talqing.reread(draft)).live;
    translation.pair(local, { ...draft, live });
    const about = local ? { local, remote: draft } : { remote: draft };
    session.report.say("published", about, `published${live === undefined ? "" : ` as version ${live}`}.`);
    for (const warning of warnings) session.report.say("note", about, `Talqing warns: ${warning}`);
    memory.note(draft, { published: live, unvalidated: false });
  }

  /** The tools and tasks that a published agent or task runs in another version than their live one. */
  async outdatedPins(remote: Remote): Promise<Version["pins"]> {
    const pins = (await this.liveVersion(remote))?.pins ?? [];
    return pins.filter((pin) => pin.version !== (this.survey.translation.remoteOf(pin)?.live ?? pin.version));
  }

  /** Names each agent and task that runs an older version of one of `locals`. */
  async nameOutdated(locals: ReadonlySet<Local>, advice?: string): Promise<void> {
    const { remotes, translation, session } = this.survey;
    const runners = remotes
      .filter(({ resource }) => resource.noun !== "tool")
      .flatMap(({ resource, id }) => translation.remoteOf({ noun: resource.noun, text: id }) ?? []);
    await this.preload(runners);
    for (const runner of runners) {
      const { noun } = runner.resource;
      const pins = await session.report.attempt({ remote: runner }, () => this.outdatedPins(runner));
      const older = (pins ?? [])
        .filter((pin) => locals.has(translation.localOf(pin) as Local))
        .map((pin) => `version ${pin.version} of ${translation.nameOf(pin)}`);
      if (older.length === 0) continue;
      const text = `The ${noun} ${runner.name} still runs ${[...new Set(older)].join(" and ")}.`;
      const hasFile = translation.localOf({ noun, text: runner.id }) !== undefined;
      if (hasFile || (await this.isLiveAs(runner, runner.content)))
        session.report.say("outdated", undefined, text, advice);
      else {
        const reason = "It has no file here, and its draft has other changes, so publish it in the dashboard.";
        session.report.say("outdated", undefined, `${text} ${reason}`);
      }
    }
  }
}
