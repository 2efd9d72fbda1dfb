import { curlCommands, dryRun, previewCall, runRecord, type Transcript, worldOf } from "#core";
import { defineJob, JobError } from "./job";
import { type NotRunnable, type RunParams, type RunResult, runResultOf, runSetupOf } from "./run-setup";
import type { Verbatim } from "./secrets";

/** A run or a call, for programs. */
interface OtherFormats {
  /** What a scenario's `expect` is compared with, as JSON. */
  readonly record: Verbatim<string>;
  /** Empty if no request is made that curl can send. */
  readonly curl: string;
}

export type ToolResult = RunResult & OtherFormats;
export type CallResult = { readonly transcript: Transcript } & OtherFormats;

/** Undefined if the file cannot be read. */
export const preview = defineJob(
  async (job, params: RunParams): Promise<ToolResult | CallResult | NotRunnable | undefined> => {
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
    const formats = { record: job.secrets.cleanJson(runRecord(run)), curl: curlCommands(run.requests, job.hide) };
    return { ...runResultOf(job, target, tool.role === "prose", run), ...formats };
  },
);
