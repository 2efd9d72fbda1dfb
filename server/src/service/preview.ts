import { curlCommands, dryRun, previewCall, type Transcript, worldOf } from "#core";
import { defineJob, JobError } from "./job";
import { type NotRunnable, type RunParams, type RunResult, runResultOf, runSetupOf } from "./run-setup";
import type { Verbatim } from "./secrets";

/** A whole call, in each form that is shown. */
export interface CallResult {
  readonly transcript: Transcript;
  readonly record: Verbatim<string>;
  readonly curl: string;
}

/** Undefined if the file cannot be read. */
export const preview = defineJob(
  async (job, params: RunParams): Promise<RunResult | CallResult | NotRunnable | undefined> => {
    const chosen = runSetupOf(job, params, "preview");
    if (!chosen || "errors" in chosen) return chosen;
    const { target, tool, scenario, setup } = chosen;
    if (scenario?.call) {
      const edited = { ...scenario, given: setup.given, sharedGiven: new Map() };
      const call = await previewCall(target.inProject, edited, job.host, job.hide);
      if (!call) throw new JobError(`${target.name} is not an agent, so its scenarios cannot have a \`call\`.`);
      const { transcript, record, requests } = call;
      return { transcript, record: job.secrets.cleanJson(record), curl: curlCommands(requests, job.hide) };
    }
    const run = await dryRun(target.inProject, tool, setup, worldOf(setup, job.host));
    return runResultOf(job, target, tool.role === "prose", run);
  },
);
