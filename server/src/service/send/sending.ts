// A real run of one tool, for the command line and the editor alike. Each brings its own way to ask the user.
import {
  type Editable,
  type FileInProject,
  type HttpMessage,
  type LiveRun,
  listOf,
  planOf,
  type Reply,
  runLive,
  type Sender,
  type SendPlan,
  SendStopped,
} from "#core";
import { version } from "../../../../package.json";
import { exchange, NoReply } from "../../host/network";
import type { Job } from "../job";

export interface Consent extends Pick<Sender, "approve"> {
  /** Runs before the first request, and gives the secrets' values so far. Throws `SendStopped` if nothing may be sent. */
  prepare(plan: SendPlan): Promise<Sender["secrets"]>;
  /** A sentence on how to give a value that is missing. */
  readonly advice: string;
}

/** Some APIs refuse a request that has no `User-Agent`, which a platform's own client always adds. */
function headersOf({ headers }: HttpMessage): HttpMessage["headers"] {
  const isNamed = headers.some(([name]) => name.toLowerCase() === "user-agent");
  return isNamed ? headers : [...headers, ["User-Agent", `tooldef/${version}`]];
}

export async function sendForReal(
  job: Job,
  file: FileInProject,
  editable: Editable,
  consent: Consent,
): Promise<LiveRun> {
  const plan = await planOf(file, editable, job.host);
  let secrets: Sender["secrets"];
  try {
    const { standIns } = plan;
    if (standIns.length > 0)
      throw new SendStopped(
        `${listOf(standIns, "and", 8)} ${standIns.length > 1 ? "have" : "has"} only a stand-in. ${consent.advice}`,
      );
    secrets = await consent.prepare(plan);
  } catch (error) {
    if (error instanceof SendStopped) return { run: error, exchanges: [], now: Date.now() };
    throw error;
  }
  return runLive(file, editable, job.host, {
    credentials: { addValue: (value) => job.secrets.addValue(value), hide: job.hide },
    secrets,
    approve: consent.approve,
    async exchange(message, limits): Promise<Reply> {
      try {
        return await exchange({ ...message, ...limits, headers: headersOf(message), signal: job.host.signal });
      } catch (error) {
        if (error instanceof NoReply) return { status: 0, headers: new Map(), error: error.message };
        throw error;
      }
    },
  });
}
