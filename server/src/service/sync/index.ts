// The one entry to the jobs that reach Talqing: diff, pull, push, publish, conflict and deploy.
import { counted, groupBy, type SyncDifference, type SyncRequest, type SyncResult, sentences } from "#core";
import { FileError } from "../../host/files/files";
import { type Caller, defineJob, type Job, JobError } from "../job";
import { Verbatim } from "../secrets";
import type { Checkout } from "./checkout";
import type { Account } from "./connection";
import { deploy } from "./deploy";
import { diff, markConflict, nameDraftsWithoutFiles } from "./diff";
import { BROKEN } from "./item";
import { Pull } from "./pull";
import { PulledFolder } from "./pulled-folder";
import { Push } from "./push";
import { Declined, Report, Stop, type SyncEvent } from "./report";
import { pullSecretNames } from "./secret-names";
import { exclusively, isUnrecognisable, openSession, readWorkspace, type Session } from "./session";
import { Survey } from "./survey";

export { accountIn } from "./connection";
export type { SyncEvent } from "./report";

export interface SyncParams {
  readonly request: SyncRequest;
  readonly account: Account;
  readonly listener?: (event: SyncEvent) => void;
}

type Outcome = Omit<SyncResult, "status" | "messages" | "texts"> & {
  texts?: SyncResult["texts"] | Verbatim<SyncResult["texts"]>;
};

/** The chosen files that are too broken to tell what they hold. */
const brokenFilesIn = ({ resources }: Session, checkouts: readonly Checkout[]): SyncDifference[] =>
  checkouts
    .flatMap(({ chosen }) => [...chosen].filter((file) => isUnrecognisable(file, resources)))
    .map(({ name, document: { kind } }) => ({
      noun: resources.find(({ noun }) => noun === kind)?.noun ?? "tool",
      name: "",
      file: name,
      index: 0,
      state: "broken",
      message: BROKEN,
      changes: [],
    }));

/** Pulls the whole workspace, with the drafts that have no file yet and the secrets' names. */
async function pullAll(session: Session, checkout: Checkout, force: boolean): Promise<void> {
  const { talqing, report, resources } = session;
  const secrets = await talqing.secretNames();
  const remotes = await readWorkspace(session);
  if (secrets.length + remotes.length === 0)
    return report.say(
      "empty",
      undefined,
      `${talqing.requests.connection.address} has no tools, agents or secrets, so nothing was written. Is that the right region? Any other answers with empty lists.`,
    );
  const folders = resources.map((resource) => new PulledFolder(checkout, resource));
  await new Pull(new Survey(session, checkout, remotes), force).run(folders);
  await report.attempt("the secrets' names", () => pullSecretNames(session, checkout.project, secrets));
}

async function perform(session: Session, checkouts: readonly Checkout[], request: SyncRequest): Promise<Outcome> {
  const { report } = session;
  if (request.job === "pull" && request.paths.length === 0) {
    for (const checkout of checkouts) await pullAll(session, checkout, request.force === true);
    return { summary: report.tally };
  }

  const remotes = await readWorkspace(session);
  const surveys = checkouts.map((checkout) => new Survey(session, checkout, remotes));
  const broken = brokenFilesIn(session, checkouts);
  if (request.job !== "diff" && request.job !== "publish")
    for (const file of broken) report.say("failed", file, `${BROKEN}.`);
  const published = (pushes: readonly Push[]) =>
    `Published ${counted(
      pushes.reduce((sum, { publisher }) => sum + publisher.published, 0),
      "new version",
    )}.`;

  switch (request.job) {
    case "diff": {
      const results = surveys.map((survey) => diff(survey, request.withDrafts === true));
      if (request.paths.length === 0 && surveys.length === 1) surveys.forEach(nameDraftsWithoutFiles);
      const differences = [...broken, ...results.flatMap((each) => each.differences)];
      const nouns = [
        ...broken.map(({ noun }) => noun),
        ...surveys.flatMap(({ chosen }) => chosen.map(({ local }) => local.resource.noun)),
      ];
      const compared = [...groupBy(nouns, (noun) => noun)].map(([noun, { length }]) => counted(length, noun));
      const summary = `Compared ${compared.join(", ") || "nothing"}: ${differences.length || "none"} ${differences.length > 1 ? "differ" : "differs"}.`;
      return { summary, differences, texts: results.flatMap(({ texts }) => texts) };
    }
    case "conflict": {
      const results = surveys.map(markConflict);
      // These texts go into the user's files, so they keep their credentials.
      const texts = new Verbatim(results.flatMap((each) => each.texts));
      return { summary: "", subjects: results.flatMap(({ subjects }) => subjects), texts };
    }
    case "pull":
      for (const survey of surveys) await new Pull(survey, request.force === true).run([]);
      return { summary: report.tally };
    case "push": {
      const pushes = surveys.map((survey) => new Push(survey, request.force));
      for (const push of pushes) await push.run(request.publish === true);
      return { summary: sentences(report.tally, request.publish && published(pushes)) };
    }
    case "publish": {
      const pushes = surveys.map((survey) => new Push(survey));
      if (!request.only)
        return { summary: "", subjects: (await Promise.all(pushes.map((push) => push.listUnpublished()))).flat() };
      for (const push of pushes) await push.publishPicked();
      return { summary: published(pushes) };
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

const syncJob = defineJob(async (job, { request, account, listener }: SyncParams) => {
  const report = new Report(job, listener);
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
    return {
      summary: "",
      status: "unable" as const,
      messages: report.messages,
      stop: stopOf(job, error),
      texts: undefined,
    };
  }
});

/** Never rejects for a fault of the user's, a disk or a server: the result says why the job stopped. */
export async function sync(params: SyncParams, caller?: Caller): Promise<SyncResult> {
  const { texts, ...result } = await syncJob(params, caller);
  return { ...result, texts: texts instanceof Verbatim ? texts.value : texts };
}
