import {
  counted,
  curlCommands,
  describeOutcome,
  describeRun,
  didYouMean,
  dryRun,
  isAgentsOwn,
  isBroken,
  listOf,
  nearest,
  type Override,
  overrideFault,
  pickTool,
  previewCall,
  runRecord,
  type StepView,
  scenariosFor,
  scenariosIn,
  setupOf,
  type Transcript,
  withOverrides,
  worldOf,
} from "#core";
import { type Located, locate } from "./findings";
import { defineJob, JobError } from "./job";
import type { Verbatim } from "./secrets";
import type { Target } from "./target";
import { oneTarget } from "./targets";

export interface PreviewParams {
  readonly path: string;
  /** Which tool, in a list or an agent. */
  readonly tool?: string;
  readonly scenario?: string;
  readonly overrides: readonly Override[];
  /** Of an agent, runs its only tool instead of its greeting and prompt. */
  readonly needsTool?: boolean;
}

/** A dry run, in each form that is shown. */
export interface RunResult {
  readonly file: string;
  /** The run is that of an agent's greeting and prompt. */
  readonly isProse: boolean;
  readonly ok: boolean;
  readonly error: string | null;
  readonly outcome: ReturnType<typeof describeOutcome>;
  /** The model is told a sentence of the platform's, and not JSON. */
  readonly toldIsSentence: boolean;
  readonly steps: readonly StepView[];
  /** What a scenario's `expect` is compared with, as JSON. */
  readonly record: Verbatim<string>;
  /** Empty if the run sends no request that curl can. */
  readonly curl: string;
}

/** A whole call, in each form that is shown. */
export interface CallResult {
  readonly transcript: Transcript;
  readonly record: Verbatim<string>;
  readonly curl: string;
}

/** The file is no tool, or does not parse. */
export interface NotRunnable {
  readonly file: string;
  readonly errors: readonly Located[];
}

function scenarioCalled(name: string, target: Target, tool: string | undefined) {
  const file = target.inProject.scenarioFile;
  if (!file) throw new JobError(`${target.name} has no scenario file beside it that can be read.`);
  if (isBroken(file.syntax))
    throw new JobError(`the scenarios of ${target.name} have a syntax error. \`tooldef check\` shows where.`);
  const all = tool === undefined ? scenariosIn(file) : scenariosFor(file, tool);
  const names = all.map((each) => each.name);
  const found = all.find((each) => each.name === name);
  if (found) return found;
  throw new JobError(
    `${target.name} has no scenario \`${name}\`. ${didYouMean(nearest(name, names)) || `It has ${listOf(names) || "none"}.`}`,
  );
}

/** Undefined if the file cannot be read. */
export const preview = defineJob(
  async (job, params: PreviewParams): Promise<RunResult | CallResult | NotRunnable | undefined> => {
    const target = oneTarget(job, params.path);
    if (!target) return undefined;
    const { name: file, document, errors } = target;
    const { dialect } = document;
    if (isBroken(document.syntax) || !dialect) return { file, errors: locate(job, target, errors) };

    const { tool: toolName, overrides, needsTool } = params;
    const scenario = params.scenario === undefined ? undefined : scenarioCalled(params.scenario, target, toolName);
    const prose =
      scenario?.call || (toolName === undefined && !scenario && !needsTool)
        ? document.tools.find(isAgentsOwn)
        : undefined;
    const tool = prose ?? pickTool(document, toolName ?? scenario?.tool);
    if (typeof tool === "string") throw new JobError(`cannot preview ${file}: ${tool}. See --tool.`);
    for (const override of overrides) {
      const fault =
        prose && /^(?:args|results)\b/.test(override[0])
          ? scenario
            ? "in a call, each turn has its own arguments and replies."
            : "name one of the agent's tools with --tool."
          : overrideFault(override, dialect, tool);
      if (fault) throw new JobError(`--set cannot set \`${override[0]}\`: ${fault}`);
    }

    if (errors.length > 0) job.note(`${file} has ${counted(errors.length, "error")}, which \`tooldef check\` shows.`);
    const setup = withOverrides(setupOf(scenario), overrides, dialect, tool);
    if (scenario?.call) {
      const edited = { ...scenario, given: setup.given, sharedGiven: new Map() };
      const call = await previewCall(target.inProject, edited, job.host, job.hide);
      if (!call) throw new JobError(`${file} is not an agent, so its scenarios cannot have a \`call\`.`);
      const { transcript, record, requests } = call;
      return { transcript, record: job.secrets.cleanJson(record), curl: curlCommands(requests, job.hide) };
    }
    const run = await dryRun(target.inProject, tool, setup, worldOf(setup, job.host));
    return {
      file,
      isProse: prose !== undefined,
      ok: run.ok,
      error: run.error,
      outcome: describeOutcome(run, job.hide),
      toldIsSentence: typeof run.model === "string",
      steps: describeRun(run, job.hide),
      record: job.secrets.cleanJson(runRecord(run)),
      curl: curlCommands(run.requests, job.hide),
    };
  },
);
