// What `preview` and `send` share: choosing a tool and its values, and the result of its run.
import {
  check,
  counted,
  describeOutcome,
  describeRun,
  FileInProject,
  isAgentsOwn,
  isBroken,
  nearestOrAll,
  type Override,
  overrideFault,
  pickTool,
  type Run,
  type Scenario,
  type StepView,
  scenariosFor,
  scenariosIn,
  setupOf,
  withOverrides,
} from "#core";
import { type Located, locate } from "./findings";
import { type Job, JobError } from "./job";
import type { Target } from "./target";
import { oneTarget } from "./targets";

export interface RunParams {
  readonly path: string;
  /** Which tool, in a list or an agent. */
  readonly tool?: string;
  readonly scenario?: string;
  readonly overrides: readonly Override[];
  /** Of an agent, runs its only tool instead of its greeting and prompt. */
  readonly needsTool?: boolean;
}

/** A run, in words and rows. */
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
  throw new JobError(`${target.name} has no scenario \`${name}\`. ${nearestOrAll(name, names)}`);
}

/** A turn that cannot be read is played as an empty one, which the transcript alone would not show. */
function noteErrorsIn(job: Job, { inProject }: Target, { name, node }: Scenario): void {
  const { scenarioFile, project } = inProject;
  const findings = scenarioFile ? check(new FileInProject(scenarioFile, project)) : [];
  const errors = findings.filter(
    ({ severity, span }) => severity === "error" && node.start <= span.start && span.start < node.end,
  );
  if (errors.length > 0)
    job.note(`the scenario \`${name}\` has ${counted(errors.length, "error")}, which \`tooldef check\` shows.`);
}

/** The tool and the values that `params` choose. Undefined if the file cannot be read. `verb` is for messages. */
export function runSetupOf(job: Job, params: RunParams, verb: string) {
  const target = oneTarget(job, params.path);
  if (!target) return undefined;
  const { name: file, document, errors } = target;
  const { dialect } = document;
  if (isBroken(document.syntax) || !dialect) return { file, errors: locate(job, target, errors) } as NotRunnable;

  const { tool: toolName, overrides, needsTool } = params;
  const scenario = params.scenario === undefined ? undefined : scenarioCalled(params.scenario, target, toolName);
  const prose =
    scenario?.call || (toolName === undefined && !scenario && !needsTool)
      ? document.tools.find(isAgentsOwn)
      : undefined;
  const tool = prose ?? pickTool(document, toolName ?? scenario?.tool);
  if (typeof tool === "string") throw new JobError(`cannot ${verb} ${file}: ${tool}. See --tool.`);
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
  if (scenario?.call) noteErrorsIn(job, target, scenario);
  const setup = withOverrides(setupOf(scenario), overrides, dialect, tool);
  return { target, dialect, tool, scenario, setup };
}

export function runResultOf(job: Job, { name: file }: Target, isProse: boolean, run: Run): RunResult {
  return {
    file,
    isProse,
    ok: run.ok,
    error: run.error,
    outcome: describeOutcome(run, job.hide),
    toldIsSentence: typeof run.model === "string",
    steps: describeRun(run, job.hide),
  };
}
