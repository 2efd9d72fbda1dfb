// `tooldef send`: a real run of a tool in a file. The secrets come from the environment.
import {
  applyEdits,
  type Editable,
  hostNote,
  isRefusal,
  type LiveRun,
  listOf,
  obstacleToSaving,
  type Row,
  replyText,
  SendStopped,
  type SentRequest,
  saveLiveRun,
  secretVariable,
  sendableOf,
} from "#core";
import { attempt, FileError } from "../../host/files/files";
import { createText, replaceText } from "../../host/files/write";
import { defineJob, type Job, JobError } from "../job";
import { type NotRunnable, type RunParams, type RunResult, runResultOf, runSetupOf } from "../run-setup";
import type { Target } from "../target";
import { type Consent, sendForReal } from "./sending";

export interface SendParams extends RunParams {
  readonly environment: NodeJS.ProcessEnv;
  /** The name of a new scenario for the run. */
  readonly save?: string;
  /** Asks before each request. Undefined means that there is nobody to ask. */
  confirm(request: readonly Row[]): Promise<boolean | undefined>;
}

export interface SendResult {
  /** Undefined if the run was stopped, and `stopped` then says why. */
  readonly run?: RunResult;
  readonly stopped?: string;
  readonly sent: readonly (SentRequest & { readonly reply: string; readonly disagreements: readonly string[] })[];
  /** The file that the scenario was written to. Undefined if it was not, and a note then says why. */
  readonly savedIn?: string;
}

function consentOf(job: Job, { environment, confirm }: SendParams, sendable: Editable): Consent {
  const notes = new Set<string | undefined>();

  function valuesOf(names: readonly string[]): Map<string, string> {
    const missing = names.map(secretVariable).filter((variable) => !environment[variable]);
    if (missing.length > 0) throw new SendStopped(`set ${listOf(missing)} in the environment, for the tool's secrets`);
    return new Map(names.map((name) => [name, environment[secretVariable(name)] as string]));
  }

  return {
    advice:
      "Give values with --set NAME=VALUE, or take them from a scenario with --scenario NAME. To leave optional arguments out, give the others as --set 'args={…}'",
    async prepare({ secrets }) {
      const values = valuesOf(secrets);
      // A reply may repeat a secret that has not been sent yet.
      for (const value of values.values()) job.secrets.addValue(value);
      return values;
    },
    async approve(destination, rows) {
      const secrets = valuesOf(destination.secrets);
      const note = hostNote(destination, sendable);
      if (note && !notes.has(note)) job.note(note);
      notes.add(note);
      const answer = await confirm(job.secrets.clean(rows));
      if (answer === undefined)
        throw new SendStopped("there is no terminal to ask on. Add --yes to send without asking");
      if (!answer) throw new SendStopped("the answer was no");
      return secrets;
    },
  };
}

/** Returns the scenario file's name. If it cannot write, it notes why. */
async function save(job: Job, target: Target, sendable: Editable, live: LiveRun, name: string) {
  const file = target.inProject;
  const change = await saveLiveRun(file, sendable, live, name, job.host, job.hide);
  if (isRefusal(change)) return void job.note(change.refusal);
  const before = file.scenarioFile?.syntax.text;
  const text = applyEdits(before ?? "", change.edits);
  const error = attempt(() =>
    before === undefined ? createText(change.path, text) : replaceText(change.path, before, text),
  );
  return error instanceof FileError ? void job.noteFailure(error, "write") : job.shownPath(change.path);
}

/** Undefined if the file cannot be read. */
export const send = defineJob(async (job, params: SendParams): Promise<SendResult | NotRunnable | undefined> => {
  const chosen = runSetupOf(job, { ...params, needsTool: true }, "send");
  if (!chosen || "errors" in chosen) return chosen;
  const { target, dialect, tool, scenario, setup } = chosen;
  if (scenario?.call) throw new JobError("a call cannot be sent. Send its tools one at a time.");
  const sendable = sendableOf(dialect, tool, setup, params.overrides);
  if (isRefusal(sendable)) throw new JobError(sendable.refusal);
  // A request cannot be taken back, so whatever would prevent saving is found first.
  const obstacle = params.save === undefined ? undefined : obstacleToSaving(target.inProject, sendable, params.save);
  if (obstacle) throw new JobError(`nothing was sent, since the run could not be saved: ${obstacle}.`);

  const live = await sendForReal(job, target.inProject, sendable, consentOf(job, params, sendable));
  const { run } = live;
  const sent = live.exchanges.map((each) => ({
    ...each.sent,
    reply: replyText(each, job.hide),
    disagreements: each.disagreements,
  }));
  if (run instanceof SendStopped) return { stopped: run.message, sent };
  const savedIn = params.save === undefined ? undefined : await save(job, target, sendable, live, params.save);
  return { run: runResultOf(job, target, false, run), sent, savedIn };
});
