// Works out what `deploy` must save and publish so that what is live equals the files. It writes nothing to Talqing.
import { changesBetween, type Fields, inPublishingOrder, isInStep, isSame, type Link, linksIn, listOf } from "#core";
import type { Local } from "./checkout";
import { Gate } from "./gate";
import { describe, type Item, isConflict, subjectOf } from "./item";
import type { Publisher } from "./publish";
import type { Survey } from "./survey";

/** What `deploy` will do with one tool, task or agent. */
export interface Step {
  readonly item: Item;
  readonly saves: boolean;
  readonly publishes: boolean;
  /** The fields in which the new version differs from the live one. */
  readonly liveChanges: readonly string[];
  /** The tools and tasks of which the new version runs another version than the live one does. */
  readonly updates: readonly Link[];
}

export interface Pass {
  readonly step: Step;
  /** The steps that must have succeeded. */
  readonly needs: readonly Step[];
  /** Set on the first of two passes: what the agent is published without, since that leads back to it. */
  readonly without?: readonly Step[];
}

const nounOf = ({ local }: Item) => local.resource.noun;
const isLive = ({ remote }: Item) => remote?.live !== undefined;

export class Planner {
  private readonly gate: Gate;
  private readonly items: Map<Local, Item>;
  private readonly steps = new Map<Item, Step>();
  /** The items that cannot be deployed. The user has been told why, for each one that had something to deploy. */
  private readonly held = new Set<Item>();
  /** The items that this deploy is about. */
  readonly scope: Set<Item>;

  constructor(
    private readonly survey: Survey,
    private readonly publisher: Publisher,
  ) {
    this.gate = new Gate(survey);
    this.items = new Map(survey.items.map((item) => [item.local, item]));
    this.scope = new Set(survey.chosen);
    // What the chosen files need comes along, unless it is live already.
    for (const item of this.scope)
      for (const target of this.targetsOf(item)) if (!isLive(target)) this.scope.add(target);
  }

  private itemOf(link: Link): Item | undefined {
    const local = this.survey.translation.localOf(link);
    return local && this.items.get(local);
  }

  private targetsOf({ local }: Item): Item[] {
    return [...new Set(linksIn(local.resource, local.content).flatMap((link) => this.itemOf(link) ?? []))];
  }

  /** What must be published before an item. A handoff follows whatever is live, so any version of its target will do. */
  private needsOf(item: Item): Item[] {
    return this.targetsOf(item).filter((target) => nounOf(target) !== "agent" || !isLive(target));
  }

  async passes(): Promise<Pass[]> {
    const { items, session } = this.survey;
    const wanted = items.filter((item) => this.scope.has(item) || nounOf(item) !== "tool");
    await this.publisher.preload(wanted.flatMap(({ remote }) => remote ?? []));
    // Tools come first and agents last, so each step knows which of its tools and tasks get a new version.
    for (const [index, item] of wanted.entries()) {
      session.job.progress("Checked", index, wanted.length);
      const plan = () => (this.scope.has(item) ? this.planChosen(item) : this.planOther(item));
      if (!(await session.report.attempt(subjectOf(item), plan))) this.held.add(item);
    }
    this.holdDependants();

    const stepsOf = (some: readonly Item[]) => some.flatMap((item) => this.steps.get(item) ?? []);
    // A new item may want the name that another is giving up, so new items go last.
    const ordered = session.resources.flatMap((resource) =>
      [...this.steps.values()]
        .filter(({ item }) => item.local.resource === resource)
        .sort((a, b) => Number(!a.item.remote) - Number(!b.item.remote)),
    );
    const needs = new Map(ordered.map((step) => [step, stepsOf(this.needsOf(step.item))]));
    return inPublishingOrder(needs, ({ item }) => nounOf(item) === "agent" && !isLive(item)).map(
      ({ item: step, without }) => ({
        step,
        needs: needs.get(step) ?? [],
        without,
      }),
    );
  }

  /** Returns false if the item cannot be deployed. */
  private async planChosen(item: Item): Promise<boolean> {
    const { report } = this.survey.session;
    const refuse = (kind: "conflict" | "failed", reason: string, advice?: string) =>
      report.say(kind, subjectOf(item), `${reason}. Not deployed.`, advice) ?? false;
    if ("reason" in item) return refuse("failed", item.reason);
    if (item.state === "deleted" || item.state === "orphaned")
      return refuse("conflict", describe(item), "Remove the file, or make it again with `tooldef push --force`.");
    if (isConflict(item) && !(await this.isAfterFirstPass(item)))
      return refuse(
        "conflict",
        describe(item),
        "Settle that with `tooldef pull`, or with `--force` on `pull` or `push`.",
      );
    const obstacle = (await this.gate.obstacle(item)) ?? this.missingNeed(item);
    if (obstacle) return refuse("failed", obstacle);

    const step = await this.stepFor(item);
    if (item.state === "remote") {
      // Publishing would take a teammate's draft live, and saving would overwrite it.
      if (step.publishes) return refuse("conflict", "it changed on Talqing", "`tooldef pull` brings that here.");
      report.say(
        "note",
        subjectOf(item),
        "its draft changed on Talqing, and is left so. What is live equals the file.",
      );
      return true;
    }
    this.survey.nameDeletedSettings(item);
    if (step.saves || step.publishes) this.steps.set(item, step);
    if (step.publishes) this.nameUnlistedTools(item);
    return true;
  }

  /** `attach` in the settings gives an agent tools for `check` and `test`, but Talqing goes by the agent's own list. */
  private nameUnlistedTools(item: Item): void {
    const { items, checkout, session } = this.survey;
    const { settings } = checkout.project;
    const entries = nounOf(item) === "agent" ? settings.attachingTo(item.local.file.path) : [];
    if (entries.length === 0) return;
    const listed = new Set(this.targetsOf(item));
    const isAttached = ({ local }: Item) =>
      settings.attachingTool(local.file.path).some((each) => entries.includes(each));
    const names = items.flatMap(
      (tool) => (nounOf(tool) === "tool" && !listed.has(tool) && isAttached(tool) && tool.local.name) || [],
    );
    if (names.length === 0) return;
    const text = `its calls will not have ${listOf(names)}. The settings attach that, but only the agent's own \`tools\` go to Talqing.`;
    session.report.say("note", subjectOf(item), text);
  }

  /** An agent or task outside the paths is published again only if that changes nothing but the versions that it runs. */
  private async planOther(item: Item): Promise<boolean> {
    if (item.state !== "same" || !isLive(item)) return true;
    const step = await this.stepFor(item);
    const isOurs = (link: Link) => this.scope.has(this.itemOf(link) as Item);
    if (step.liveChanges.length > 0 || !step.updates.some(isOurs)) return true;
    this.scope.add(item);
    return this.planChosen(item);
  }

  private async stepFor(item: Item): Promise<Step> {
    const { translation } = this.survey;
    const { local, remote, content, state } = item;
    const { resource } = local;
    const saves = state !== "same" && state !== "remote";
    const live = remote && (await this.publisher.liveVersion(remote));
    if (!remote || !live) return { item, saves, publishes: true, liveChanges: [], updates: [] };

    const getsNewVersion = (link: Link) => this.steps.get(this.itemOf(link) as Item)?.publishes;
    const outdated = new Set(await this.publisher.outdatedPins(remote));
    const kept = new Set(linksIn(resource, content).map(({ text }) => text));
    const updates = live.pins.filter((pin) => kept.has(pin.text) && (outdated.has(pin) || getsNewVersion(pin)));
    // A setting that the file leaves out goes live as the draft has it, so the plan must show it too.
    const readable = (fields: Fields) => translation.readable(resource, fields);
    const next = resource.afterSave(remote.content, content);
    const liveChanges = changesBetween(resource, readable(live.content), readable(next)).map(({ path }) =>
      path.join("."),
    );
    const publishes = updates.length > 0 || !isInStep(resource, live.content, content);
    return { item, saves, publishes, liveChanges, updates };
  }

  /** A reference to something that has no file here, and is not live on Talqing. */
  private missingNeed({ local }: Item): string | undefined {
    const { translation } = this.survey;
    const link = linksIn(local.resource, local.content).find(
      (each) => !translation.localOf(each) && translation.remoteOf(each)?.live === undefined,
    );
    return (
      link &&
      `it needs the ${link.noun} ${translation.nameOf(link)}, which has no file here and is not published on Talqing`
    );
  }

  private holdDependants(): void {
    const { report } = this.survey.session;
    for (let before = -1; before < this.held.size; ) {
      before = this.held.size;
      for (const item of this.scope) {
        const cause = this.held.has(item) ? undefined : this.needsOf(item).find((need) => this.held.has(need));
        if (!cause) continue;
        this.held.add(item);
        if (this.steps.delete(item))
          report.say(
            "failed",
            subjectOf(item),
            `it needs the ${nounOf(cause)} ${cause.local.name}, which cannot be deployed. Not deployed.`,
          );
      }
    }
  }

  /**
   * Whether a draft is what the first of two passes left, when a deploy was cut off on another machine: the agent's
   * first version, which lacks only references that lead back to the agent.
   */
  private async isAfterFirstPass(item: Item): Promise<boolean> {
    const { local, remote, content, state } = item;
    if (state !== "unknown" || nounOf(item) !== "agent" || !remote || (remote.live ?? 1) !== 1) return false;
    const leadsBack = (link: Link) => {
      const reached = new Set([this.itemOf(link) ?? []].flat());
      for (const each of reached) for (const target of this.targetsOf(each)) reached.add(target);
      return reached.has(item);
    };
    const present = new Set(linksIn(local.resource, remote.content).map(({ text }) => text));
    const part = local.resource.mapLinks(content, (link) =>
      !present.has(link.text) && leadsBack(link) ? undefined : link.text,
    );
    const live = await this.publisher.liveVersion(remote);
    return isInStep(local.resource, remote.content, part) && (!live || isSame(live.content, remote.content));
  }
}
