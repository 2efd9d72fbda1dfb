// The start and the end of every sync job: finding the projects, taking their locks, and reading the workspace.
import {
  didYouMean,
  listOf,
  nearest,
  type Project,
  pathIn,
  type Resource,
  type Subject,
  type SyncRequest,
  talqingResources,
} from "#core";
import { FileError } from "../../host/files/files";
import { PrivateFolder } from "../../host/files/private-folder";
import type { Job } from "../job";
import type { Target } from "../target";
import { Targets } from "../targets";
import { Checkout, isUnrecognisable } from "./checkout";
import { type Account, connectionOf } from "./connection";
import { MEMORY_FOLDER } from "./memory";
import { type Report, Stop } from "./report";
import { Requests } from "./requests";
import { type Remote, Talqing } from "./talqing";

/** What the parts of one job share. */
export interface Session {
  readonly job: Job;
  readonly report: Report;
  readonly talqing: Talqing;
  readonly resources: readonly Resource[];
  readonly env: string | undefined;
  /** What the user has seen and chosen, if the job is narrowed to that. */
  readonly only: readonly Subject[] | undefined;
}

const SECONDS_TO_WAIT = 10;

/** Runs `work` while no other sync job works on any of the projects that the request is about. */
export async function exclusively<T>(job: Job, request: SyncRequest, work: () => Promise<T>): Promise<T> {
  const isOwnProjectOnly = request.job === "pull" && request.paths.length === 0;
  const folders = new Targets(job, request.paths).projectFolders();
  const releases: (() => void)[] = [];
  let hasWaited = false;
  try {
    // Every process takes its locks in the same order, so none waits for another that waits for it.
    for (const folder of isOwnProjectOnly ? folders.slice(0, 1) : folders.sort()) {
      const onWait = () => {
        if (!hasWaited) job.note("waiting for another tooldef command that works on this project.");
        hasWaited = true;
      };
      const lock = await new PrivateFolder(pathIn(folder, MEMORY_FOLDER))
        .lock(SECONDS_TO_WAIT, onWait)
        .catch((error) => {
          if (!(error instanceof FileError)) throw error;
          // A checkout that cannot be written to can still be compared.
          if (request.job === "diff") return () => {};
          throw new Stop("other", `cannot write ${job.shownPath(error.path)}: ${error.message}.`);
        });
      if (typeof lock === "number")
        throw new Stop(
          "other",
          `another tooldef command (process ${lock}) is working on this project. Run this again when it has ended.`,
        );
      releases.push(lock);
    }
    return await work();
  } finally {
    for (const release of releases) release();
  }
}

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
function checkoutsOf(job: Job, targets: Targets, request: SyncRequest, resources: readonly Resource[]): Checkout[] {
  if (request.job === "pull" && request.paths.length === 0) {
    const project = targets.projectAt(job.absolute("."));
    const checkout = new Checkout(targets, project, new Set());
    checkout.include(project.paths(), true);
    return [checkout];
  }
  const all = targets.all();
  for (const settings of targets.settingsOf(all)) settings.refuseIfBrokenSettings();
  const takesPart = (file: Target) =>
    resources.some((resource) => resource.nodesIn(file.document).length > 0) || isUnrecognisable(file, resources);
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
  const resources = talqingResources();
  const targets = new Targets(job, paths);
  const checkouts = checkoutsOf(job, targets, request, resources);
  for (const { project } of checkouts) refuseUnknownEnvironment(job, project, env);
  const talqing = new Talqing(new Requests(job, connectionOf(account)));
  const session: Session = { job, report, talqing, resources, env, only };
  return { session, targets, checkouts };
}

/** Every draft of the workspace. */
export async function readWorkspace({ talqing, resources }: Session): Promise<Remote[]> {
  const remotes: Remote[] = [];
  for (const resource of resources) remotes.push(...(await talqing.all(resource)));
  return remotes;
}
