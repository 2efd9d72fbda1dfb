// Works out what `deploy` must save and publish so that what is live equals the files. It writes nothing to Talqing.
import {
  inPublishingOrder,
  isInStep,
  isSame,
  type Link,
  LOCK_FILE,
  linksIn,
  listOf,
  placeIn,
  RESOURCES,
  reachableFrom,
} from "#core";
import { Preflight } from "../steps/preflight";
import type { Publisher } from "../steps/publisher";
import { definitionOf, describe, type Item, isConflict, newLast, nounOf } from "../survey/item";
import type { Survey } from "../survey/survey";
import { type Dependencies, type Deployable, isLive, nameOf } from "./dependencies";

/** What `deploy` will do with one tool, task or agent. */
export interface Step {
  readonly item: Deployable;
  readonly saves: boolean;
  readonly publishes: boolean;
  /** The fields in which the new version differs from the live one. */
  readonly liveChanges: readonly string[];
  /** The tools and tasks of which the new version runs another version than the live one does. */
  readonly updates: readonly Link[];
}

export interface Pass {
  readonly step: Step;
  /** Both of an agent's two passes save, even if its draft was already as the file. */
  readonly saves: boolean;
  /** The steps that this step needs, directly or through others. If any has failed, the pass is left out. */
  readonly needs: readonly Step[];
  /** Set on the first of two passes: the steps that lead back to the agent, which it is published without. */
  readonly without?: readonly Step[];
}

export class Planner {
  private readonly preflight: Preflight;
  private readonly steps = new Map<Deployable | undefined, Step>();
  /** The items that cannot be deployed for a reason of their own, which the user has been told. */
  private readonly held = new Set<Deployable>();
  /** The items that this deploy is about. */
  readonly scope: Set<Deployable>;

  constructor(
    private readonly survey: Survey,
    private readonly publisher: Publisher,
    private readonly dependencies: Dependencies,
  ) {
    this.preflight = new Preflight(survey);
    this.scope = new Set(survey.chosen);
    // What the chosen files need comes along, unless it is live already.
    for (const item of this.scope)
      for (const target of this.dependencies.targetsOf(item)) if (!isLive(target)) this.scope.add(target);
  }

  async passes(): Promise<Pass[]> {
    const { session } = this.survey;
    const wanted = this.dependencies.items.filter((item) => this.scope.has(item) || nounOf(item) !== "tool");
    await this.publisher.preload(wanted.flatMap(({ remote }) => remote ?? []));
    // Tools come first and agents last, so each step knows which of its tools and tasks get a new version.
    for (const [index, item] of wanted.entries()) {
      session.job.progress("Checked", index, wanted.length);
      const plan = () => (item.local && this.scope.has(item) ? this.planChosen(item) : this.planOther(item));
      if (!(await session.report.attempt(item, plan))) this.held.add(item);
    }
    this.holdDependants();
    this.nameLostFiles();

    const stepsOf = (some: readonly Deployable[]) => some.flatMap((item) => this.steps.get(item) ?? []);
    const ordered = RESOURCES.flatMap((resource) =>
      [...this.steps.values()]
        .filter(({ item }) => nounOf(item) === resource.noun)
        .sort((a, b) => newLast(a.item, b.item)),
    );
    const needs = new Map(ordered.map((step) => [step, stepsOf(this.dependencies.of(step.item))]));
    const order = inPublishingOrder(needs, ({ item }) => nounOf(item) === "agent" && !isLive(item));
    const goTwice = new Set(order.flatMap(({ item: step, without }) => (without ? step : [])));
    return order.map(({ item: step, without }) => ({
      step,
      saves: step.saves || goTwice.has(step),
      needs: [...reachableFrom(step, (each) => needs.get(each) ?? [])],
      without,
    }));
  }

  private refuse(kind: "conflict" | "failed", item: Deployable, reason: string, advice?: string): false {
    this.survey.session.report.say(kind, item, `${reason}. Not deployed.`, advice);
    return false;
  }

  /** Returns false if the item cannot be deployed. */
  private async planChosen(item: Item): Promise<boolean> {
    const { report } = this.survey.session;
    const [pull, force] = [report.command("pull"), report.command("push --force", item)];
    if ("reason" in item) return this.refuse("failed", item, item.reason);
    if (item.state === "deleted" || item.state === "orphaned")
      return this.refuse("conflict", item, describe(item), `Remove the file, or create it again with ${force}.`);
    if (isConflict(item) && !(await this.isAfterFirstPass(item)))
      return this.refuse("conflict", item, describe(item), `Merge with ${pull}, or overwrite the draft with ${force}.`);
    const obstacle =
      (await this.preflight.obstacle(item)) ??
      this.dependencies.missing(item) ??
      this.dependencies.blocked(this.scope, item);
    if (obstacle) return this.refuse("failed", item, obstacle);

    const step = await this.stepFor(item);
    if (item.state === "remote") {
      // Publishing would take a teammate's draft live, and saving would overwrite it.
      if (step.publishes) return this.refuse("conflict", item, "it changed on Talqing", `${pull} brings that here.`);
      report.say("note", item, "its draft changed on Talqing, and stays as it is. What is live equals the file.");
      return true;
    }
    this.survey.nameDeletedSettings(item);
    if (step.saves || step.publishes) this.steps.set(item, step);
    if (step.publishes) this.nameUnlistedTools(item);
    await this.nameChangedNeeds(item);
    return true;
  }

  private async nameChangedNeeds(item: Item): Promise<void> {
    const names: string[] = [];
    for (const { remote, content, local } of this.dependencies.outside(this.scope, item))
      if (remote && !(await this.publisher.isLiveAs(remote, content))) names.push(local.name ?? remote.name);
    if (names.length === 0) return;
    const text = `the paths leave out ${listOf(names)}, whose live version differs from the file. Its calls get the live version.`;
    this.survey.session.report.say("note", item, text);
  }

  /** `attach` in the settings gives an agent tools for `check` and `test`, but Talqing goes by the agent's own list. */
  private nameUnlistedTools(item: Item): void {
    const { items, checkout, session } = this.survey;
    const { settings } = checkout.project;
    const entries = nounOf(item) === "agent" ? settings.attachingTo(item.local.file.path) : [];
    if (entries.length === 0) return;
    const listed = new Set(this.dependencies.targetsOf(item));
    const isAttached = ({ local }: Item) =>
      settings.attachingTool(local.file.path).some((each) => entries.includes(each));
    const names = items.flatMap(
      (tool) => (nounOf(tool) === "tool" && !listed.has(tool) && isAttached(tool) && tool.local.name) || [],
    );
    if (names.length === 0) return;
    const text = `its calls will not have ${listOf(names)}. The settings attach that, but only the agent's own \`tools\` go to Talqing.`;
    session.report.say("note", item, text);
  }

  /**
   * An agent or task that is outside the paths, or has no file, is published again only if that changes nothing but
   * the versions that it runs.
   */
  private async planOther(item: Deployable): Promise<boolean> {
    if (item.state !== "same" || !isLive(item)) return true;
    const step = await this.stepFor(item);
    const isOurs = (link: Link) => this.scope.has(this.dependencies.itemOf(link) as Deployable);
    if (step.liveChanges.length > 0 || !step.updates.some(isOurs)) return true;
    this.scope.add(item);
    if (item.local) return this.planChosen(item);
    const obstacle = this.dependencies.blocked(this.scope, item);
    if (obstacle) return this.refuse("failed", item, obstacle);
    this.steps.set(item, step);
    return true;
  }

  private async stepFor(item: Deployable): Promise<Step> {
    const { translation } = this.survey;
    const { remote, content, state } = item;
    const { resource } = definitionOf(item);
    const saves = state !== "same" && state !== "remote";
    const live = remote && (await this.publisher.liveVersion(remote));
    if (!remote || !live) return { item, saves, publishes: true, liveChanges: [], updates: [] };

    const getsNewVersion = (link: Link) => this.steps.get(this.dependencies.itemOf(link))?.publishes;
    const outdated = new Set(await this.publisher.outdatedPins(remote));
    const kept = new Set(linksIn(resource, content).map(({ text }) => text));
    const updates = live.pins.filter((pin) => kept.has(pin.text) && (outdated.has(pin) || getsNewVersion(pin)));
    // A setting that the file leaves out goes live as the draft has it, so the plan must show it too.
    const next = resource.afterSave(remote.content, content);
    const liveChanges = translation.changes(resource, live.content, next).map(({ path }) => path.join("."));
    const publishes = updates.length > 0 || !isInStep(resource, live.content, content);
    return { item, saves, publishes, liveChanges, updates };
  }

  /** A file with no `id` that was moved, renamed and edited at once cannot be told from a new one. */
  private nameLostFiles(): void {
    const { lock, unpaired, session } = this.survey;
    const created = [...this.steps.values()].filter(({ item }) => !item.remote && !item.local.id);
    const nouns = new Set(created.map(({ item }) => nounOf(item)));
    for (const { resource, id, name } of unpaired.filter((each) => nouns.has(each.resource.noun))) {
      const place = placeIn(lock.ids, id);
      if (!place) continue;
      const text = `the ${resource.noun} ${name} is no longer in ${place}. If this plan creates it under a new name, first write its new path into the lock.`;
      session.report.say("note", LOCK_FILE, text);
    }
  }

  /** Takes out each step that needs an item which cannot be deployed, directly or through others. */
  private holdDependants(): void {
    for (const { item } of this.steps.values()) {
      const cause = this.dependencies.allOf(item).find((need) => this.held.has(need));
      if (!cause) continue;
      this.steps.delete(item);
      if (cause !== item)
        this.refuse("failed", item, `it needs the ${nounOf(cause)} ${nameOf(cause)}, which cannot be deployed`);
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
      const target = this.dependencies.itemOf(link);
      return !!target && reachableFrom(target, (each) => this.dependencies.targetsOf(each)).has(item);
    };
    const present = new Set(linksIn(local.resource, remote.content).map(({ text }) => text));
    const part = local.resource.mapLinks(content, (link) =>
      !present.has(link.text) && leadsBack(link) ? undefined : link.text,
    );
    const live = await this.publisher.liveVersion(remote);
    return isInStep(local.resource, remote.content, part) && (!live || isSame(live.content, remote.content));
  }
}
