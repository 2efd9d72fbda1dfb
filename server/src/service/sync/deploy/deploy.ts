// `deploy`: makes a plan, and once it is approved, does just what the plan says.
import { counted, isSame, type Link, linksIn, type Plan, type SyncResult } from "#core";
import type { Job } from "../../job";
import type { Remote } from "../api/talqing";
import type { Session } from "../session";
import { saveDraft } from "../steps/drafts";
import { recordIds } from "../steps/ids";
import { Publisher } from "../steps/publisher";
import { definitionOf, type Item, nounOf } from "../survey/item";
import { digestOf } from "../survey/memory";
import type { Survey } from "../survey/survey";
import { refuseWrongRegion } from "../survey/wrong-workspace";
import { Dependencies, type Deployable, nameOf } from "./dependencies";
import { type Pass, Planner, type Step } from "./plan";
import { basisOf, linesOf } from "./plan-lines";

/** The deploy of one project. */
class Deployment {
  private readonly publisher: Publisher;
  private readonly dependencies: Dependencies;
  private readonly planner: Planner;
  passes: readonly Pass[] = [];
  /** Set once something has changed on Talqing that the plan rests on. Nothing is written after that. */
  isStale = false;
  private readonly failed = new Set<Step>();

  constructor(
    readonly survey: Survey,
    isOnlyProject: boolean,
  ) {
    this.dependencies = new Dependencies(survey, isOnlyProject);
    this.publisher = new Publisher(survey);
    this.planner = new Planner(survey, this.publisher, this.dependencies);
  }

  async plan(): Promise<void> {
    refuseWrongRegion(this.survey);
    this.passes = await this.planner.passes();
  }

  async apply(): Promise<void> {
    const { survey, passes } = this;
    const { job, report } = survey.session;
    const scope = [...this.planner.scope].flatMap((item) => (item.local && !("reason" in item) ? item : []));
    // The plan has named any deleted settings, so the files can be remembered as they are now.
    for (const { state, remote, content: file } of scope)
      if (state === "same") survey.memory.remember(remote, { draft: remote.content, file });
    try {
      for (const [index, pass] of passes.entries()) {
        job.progress("Deployed", index, passes.length, "steps");
        if (this.failed.has(pass.step) || this.isStale) continue;
        if (!(await report.attempt(pass.step.item, () => this.perform(pass)))) this.failed.add(pass.step);
      }
    } finally {
      await recordIds(survey, scope);
    }
    if (this.isStale) return;
    await this.publisher.nameOutdated(new Set(scope.map(({ local }) => local)));
  }

  /**
   * Whether each of `remotes` still has the live version that this deploy last saw, and `draft` also the same content.
   * If not, the deploy stops.
   */
  private async isAsPlanned(item: Deployable, remotes: readonly Remote[], draft?: Remote): Promise<boolean> {
    const { talqing, report } = this.survey.session;
    for (const known of remotes) {
      const fresh = await talqing.reread(known);
      if (fresh.live === known.live && (known !== draft || isSame(fresh.content, known.content))) continue;
      const what = known === draft ? "it" : `the ${known.resource.noun} ${known.name}`;
      const text = `${what} has changed on Talqing since the plan was made, so the deploy stopped here. Run it again.`;
      report.say("failed", item, text);
      this.isStale = true;
      return false;
    }
    return true;
  }

  /** Returns whether the pass succeeded. */
  private async perform({ step, saves, needs, without }: Pass): Promise<boolean> {
    const { survey } = this;
    const { translation, session } = survey;
    const { item } = step;
    const { local } = item;
    const { resource } = definitionOf(item);
    const cause = needs.find((need) => this.failed.has(need))?.item;
    if (cause) {
      const text = `it needs the ${nounOf(cause)} ${nameOf(cause)}, which could not be deployed. Not deployed.`;
      return session.report.say("failed", item, text) ?? false;
    }

    // Now that the steps before have run, each reference has an id.
    const whole = local ? translation.outgoing(local) : item.content;
    const isOmitted = (link: Link) => without?.some((each) => each.item === this.dependencies.itemOf(link));
    const content = without ? resource.mapLinks(whole, (link) => (isOmitted(link) ? undefined : link.text)) : whole;
    let draft = local ? translation.draftOf(local) : item.remote;
    if (saves && local) {
      if (draft && !(await this.isAsPlanned(item, [draft], draft))) return false;
      const current: Item = draft
        ? { local, content: whole, remote: draft, state: "local" }
        : { local, content: whole, state: "new" };
      const saved = await saveDraft(survey, current, content);
      if (!saved.isGood) return false;
      draft = saved.draft;
    }
    if (!step.publishes || !draft) return true;

    // Talqing publishes the draft as it is now, with the versions that are live now.
    const pinned = linksIn(resource, content).flatMap(
      (link) => (link.noun !== "agent" && translation.remoteOf(link)) || [],
    );
    if (!(await this.isAsPlanned(item, [...new Set(pinned), draft], draft))) return false;
    await this.publisher.publish(local, draft);
    return true;
  }
}

/** What `explore` finds in the files that were asked for, a line each. */
async function exploreFindings(job: Job, [survey]: readonly Survey[]): Promise<string[]> {
  const { exploreTargets } = await import("../../explore");
  const { findings } = survey ? await exploreTargets(job, survey.checkout.targets) : { findings: [] };
  return findings.map(
    ({ file, start, severity, code, message }) => `${file}:${start.line}: ${severity} ${code}: ${message}`,
  );
}

export async function deploy(
  { job, report, env, talqing }: Session,
  surveys: readonly Survey[],
  approved: true | string | undefined,
): Promise<Pick<SyncResult, "summary" | "plan">> {
  const { address } = talqing.requests.connection;
  const deployments = surveys.map((survey) => new Deployment(survey, surveys.length === 1));
  for (const each of deployments) await each.plan();
  const lines = deployments.flatMap(({ survey, passes }) => linesOf(survey, passes));
  const digest = digestOf([address, ...deployments.map(({ survey, passes }) => basisOf(survey, passes))]);

  if (lines.length > 0 && approved !== digest) {
    const target = env === undefined ? address : `${env} (${address})`;
    const plan: Plan = { target, lines, findings: await exploreFindings(job, surveys), digest };
    if (typeof approved === "string")
      report.say("failed", undefined, "The files or Talqing changed after the plan was shown. Nothing was written.");
    if (approved !== true) return { summary: "", plan };
    report.show({ plan });
  }
  for (const each of deployments) if (!deployments.some(({ isStale }) => isStale)) await each.apply();

  const [saved, published] = [report.countOf("saved"), report.countOf("published")];
  if (saved + published > 0)
    return { summary: `Saved ${counted(saved, "draft")}, and published ${counted(published, "version")}.` };
  return {
    summary: report.status === "ok" ? "Nothing to deploy: what is live equals the files." : "Nothing was deployed.",
  };
}
