// The one entry to the jobs that reach Talqing: diff, pull, push, publish, conflict and deploy.
import { counted, type SyncRequest, type SyncResult, sentences } from "#core";
import { FileError } from "../../host/files/files";
import { type Caller, defineJob, type Job, JobError } from "../job";
import { Verbatim } from "../secrets";
import type { Account } from "./api/connection";
import { markConflict } from "./conflict";
import { deploy } from "./deploy/deploy";
import { brokenFilesIn, diff, nameDraftsWithoutFiles } from "./diff";
import { exclusively } from "./exclusive";
import { isToolInStep, publishTools, unpublished } from "./publish";
import { pullAll, pullFiles } from "./pull/pull";
import { push } from "./push";
import { Declined, Report, Stop, type SyncEvent } from "./report";
import { openSession, pullsEverything, readWorkspace, type Session } from "./session";
import type { Checkout } from "./survey/checkout";
import { BROKEN, subjectOf } from "./survey/item";
import { Survey } from "./survey/survey";

export { accountIn } from "./api/connection";
export type { SyncEvent } from "./report";

export interface SyncParams {
  readonly request: SyncRequest;
  readonly account: Account;
  readonly listener?: (event: SyncEvent) => void;
}

type JobResult = Omit<SyncResult, "texts"> & { texts?: SyncResult["texts"] | Verbatim<SyncResult["texts"]> };
type Outcome = Omit<JobResult, "status" | "messages">;

async function perform(session: Session, checkouts: readonly Checkout[], request: SyncRequest): Promise<Outcome> {
  const { report } = session;
  if (request.job === "pull" && pullsEverything(request)) {
    for (const checkout of checkouts) await pullAll(session, checkout, request.force === true);
    return { summary: report.tally };
  }

  const remotes = await readWorkspace(session);
  const surveys = checkouts.map((checkout) => new Survey(session, checkout, remotes));
  const broken = brokenFilesIn(checkouts);
  if (request.job !== "diff" && request.job !== "publish")
    for (const file of broken) report.say("failed", file, `${BROKEN}.`);

  const published = () => `Published ${counted(report.countOf("published"), "new version")}.`;
  switch (request.job) {
    case "diff":
      if (request.paths.length === 0 && surveys.length === 1) surveys.forEach(nameDraftsWithoutFiles);
      return diff(surveys, broken, request.withDrafts === true);
    case "conflict": {
      const marked = surveys.map(markConflict);
      // These texts go into the user's files, so they keep their credentials.
      const texts = new Verbatim(marked.flatMap((each) => each.texts));
      return { summary: "", subjects: marked.flatMap((each) => each.subjects), texts };
    }
    case "pull":
      for (const survey of surveys) await pullFiles(survey, request.force === true);
      return { summary: report.tally };
    case "push":
      for (const survey of surveys) await push(survey, request.force === true, request.publish === true);
      return { summary: sentences(report.tally, request.publish && published()) };
    case "publish": {
      const toolsOf = (survey: Survey) => survey.chosen.filter((item) => survey.isPicked(item)).filter(isToolInStep);
      if (!request.only) {
        const lists = await Promise.all(surveys.map((survey) => unpublished(survey, toolsOf(survey))));
        return { summary: "", subjects: lists.flat().map(subjectOf) };
      }
      for (const survey of surveys) await publishTools(survey, toolsOf(survey));
      return { summary: published() };
    }
    case "deploy":
      return deploy(session, surveys, request.approved);
  }
}

function stopOf(job: Job, error: unknown): SyncResult["stop"] {
  if (error instanceof Stop) return { cause: error.cause, message: error.message };
  if (error instanceof JobError || error instanceof Declined) return { cause: "other", message: error.message };
  if (error instanceof FileError)
    return { cause: "other", message: `cannot use ${job.shownPath(error.path)}: ${error.message}.` };
  throw error;
}

const syncJob = defineJob(async (job, { request, account, listener }: SyncParams): Promise<JobResult> => {
  const report = new Report(job, request.env, listener);
  try {
    const outcome = await exclusively(job, request, async () => {
      const { session, targets, checkouts } = openSession(job, report, request, account);
      try {
        return await perform(session, checkouts, request);
      } finally {
        report.isIncomplete = targets.incomplete;
      }
    });
    return { ...outcome, status: report.status, messages: report.messages };
  } catch (error) {
    return { summary: "", status: "unable", messages: report.messages, stop: stopOf(job, error) };
  }
});

/** Never rejects for a fault of the user's, a disk or a server: the result says why the job stopped. */
export async function sync(params: SyncParams, caller?: Caller): Promise<SyncResult> {
  const { texts, ...result } = await syncJob(params, caller);
  return { ...result, texts: texts instanceof Verbatim ? texts.value : texts };
}
