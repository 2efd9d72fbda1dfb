// The start of every sync job: finding the projects, and reading the workspace.
import { didYouMean, listOf, nearest, type Project, RESOURCES, type Subject, type SyncRequest } from "#core";
import type { Job } from "../job";

import { Targets } from "../targets";
import { type Account, connectionOf } from "./api/connection";
import { Requests } from "./api/requests";
import { type Remote, Talqing } from "./api/talqing";
import { type Report, Stop } from "./report";
import { Checkout, takesPart } from "./survey/checkout";

/** What the parts of one job share. */
export interface Session {
  readonly job: Job;
  readonly report: Report;
  readonly talqing: Talqing;
  readonly env: string | undefined;
  /** What the user has seen and chosen, if the job is narrowed to that. */
  readonly only: readonly Subject[] | undefined;
}

/** A pull with no paths works on the project of the current folder alone, and also brings what has no file yet. */
export const pullsEverything = ({ job, paths }: SyncRequest): boolean => job === "pull" && paths.length === 0;

function refuseUnknownEnvironment(job: Job, { settings, settingsPath }: Project, env: string | undefined): void {
  if (env === undefined || settings.environments.has(env)) return;
  const names = [...settings.environments.keys()];
  const advice =
    names.length > 0 ? `It has ${listOf(names)}.` : `Add "environments": { ${JSON.stringify(env)}: {} } to it.`;
  throw new Stop(
    "other",
    `${job.shownPath(settingsPath)} names no environment \`${env}\`. ${didYouMean(nearest(env, names)) || advice}`,
  );
}

/** One checkout for each project that has something to sync. */
function checkoutsOf(job: Job, targets: Targets, request: SyncRequest): Checkout[] {
  if (pullsEverything(request)) {
    const project = targets.projectAt(job.absolute("."));
    const checkout = new Checkout(targets, project, new Set());
    checkout.include(project.paths(), true);
    return [checkout];
  }
  const all = targets.all();
  for (const settings of targets.settingsOf(all)) settings.refuseIfBrokenSettings();
  const chosen = all.filter(takesPart);
  if (chosen.length === 0 && !targets.incomplete)
    throw new Stop(
      "other",
      `there is no whole Talqing tool, task or agent in ${request.paths.join(", ") || "this folder"}. Shukai tools and parts of tools take no part.`,
    );
  return [...new Set(chosen.map(({ project }) => project))].map(
    (project) => new Checkout(targets, project, new Set(chosen.filter((file) => file.project === project))),
  );
}

export function openSession(job: Job, report: Report, request: SyncRequest, account: Account) {
  const { env, only, paths } = request;
  const targets = new Targets(job, paths);
  const checkouts = checkoutsOf(job, targets, request);
  for (const { project } of checkouts) refuseUnknownEnvironment(job, project, env);
  const talqing = new Talqing(new Requests(job, connectionOf(account)));
  const session: Session = { job, report, talqing, env, only };
  return { session, targets, checkouts };
}

/** Every draft of the workspace. */
export async function readWorkspace({ talqing }: Session): Promise<Remote[]> {
  const remotes: Remote[] = [];
  for (const resource of RESOURCES) remotes.push(...(await talqing.all(resource)));
  return remotes;
}
