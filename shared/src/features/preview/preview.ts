// All that the preview panel shows.

import { dryRun } from "../../catalog/dry-run";
import { check } from "../../catalog/rules";
import type { Dialect } from "../../model/dialect";
import { type Document, runnableTools, type Step, stepsByPath, type Tool } from "../../model/document";
import type { Finding } from "../../model/finding";
import type { FileInProject } from "../../project/file-in-project";
import { isRefusal, type Refusal } from "../../protocol/common";
import type { ChartNode, Preview, PreviewChoice } from "../../protocol/preview";
import { curlCommands } from "../../run/curl";
import { describeOutcome, describeRun } from "../../run/describe";
import type { RunStep } from "../../run/run";
import type { Host } from "../../run/world";
import { type Scenario, scenariosIn } from "../../scenarios/scenario";
import { type Setup, setupOf, withOverrides } from "../../scenarios/setup";
import { worldOf } from "../../scenarios/world";
import { spanOf, touches } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { type Hide, headerHider } from "../../text/credentials";
import { summaryOfStep } from "../editing/outline";
import { inputsOf } from "./inputs";

export interface Selection {
  readonly dialect: Dialect;
  readonly tool: Tool;
  readonly scenarioFile: Document | undefined;
  readonly scenarios: readonly Scenario[];
  readonly scenario: Scenario | undefined;
  readonly setup: Setup;
}

export const scenarioFileOf = (file: FileInProject): Document | undefined => file.scenarioFile;

const nameOf = (tool: Tool) => tool.name?.value ?? "";

/** What the panel's choices mean in the file as it is now. A name that has gone falls back to the first. */
export function select(file: FileInProject, choice: PreviewChoice): Selection | Refusal {
  const { document } = file;
  if (isBroken(document.syntax)) return { refusal: "The file has a syntax error." };
  const tools = runnableTools(document);
  const tool = tools.find((each) => nameOf(each) === choice.tool) ?? tools[0];
  if (!tool || !document.dialect) return { refusal: "The file holds no tool." };
  const scenarioFile = scenarioFileOf(file);
  const scenarios = scenariosIn(scenarioFile).filter((each) => (each.tool ?? nameOf(tool)) === nameOf(tool));
  const scenario = scenarios.find(({ name }) => name === choice.scenario);
  const overrides = Object.entries(choice.values).filter(([, text]) => text !== "");
  const setup = withOverrides(setupOf(scenario), overrides, document.dialect, tool);
  return { dialect: document.dialect, tool, scenarioFile, scenarios, scenario, setup };
}

const stateOf = (step: RunStep | undefined) => (step ? (step.status === "ok" ? "run" : "failed") : "not run");

function chartOf(
  steps: readonly Step[],
  prefix: string,
  findings: readonly Finding[],
  ran: ReadonlyMap<string, RunStep>,
  hide: Hide,
): ChartNode[] {
  let next = 0;
  return steps.map((step, index) => {
    const path = prefix + index;
    const inside: Finding[] = [];
    for (let finding = findings[next]; finding && finding.span.start < step.node.end; finding = findings[++next]) {
      if (finding.span.start >= step.node.start) inside.push(finding);
    }
    const own = inside.filter(({ span }) => !step.branches.some(({ node }) => touches(node, span.start)));
    return {
      path,
      kind: step.kind,
      summary: summaryOfStep(step, hide),
      state: stateOf(ran.get(path)),
      faults: own.slice(0, 5).map(({ severity, message }) => ({ severity, message })),
      branches: step.branches.map(({ name, steps }) => ({
        name,
        taken: ran.get(path)?.branch === name,
        nodes: chartOf(steps, `${path}.${name}.`, inside, ran, hide),
      })),
    };
  });
}

const headOfStep = ({ node, kindNode, request }: Step) => spanOf(kindNode ?? request?.url ?? node);

export async function preview(
  file: FileInProject,
  choice: PreviewChoice,
  host: Host,
  findings: readonly Finding[] = check(file),
): Promise<Preview | Refusal> {
  const selection = select(file, choice);
  if (isRefusal(selection)) return selection;
  const { dialect, tool, scenarios, scenario, setup } = selection;
  const run = await dryRun(file, tool, setup, worldOf(setup, host));
  const hide = headerHider(file.document.syntax.root);
  const faults = findings.filter(({ severity }) => severity === "error" || severity === "warning");
  return {
    dialect: dialect.name,
    tools: runnableTools(file.document).map(nameOf),
    tool: nameOf(tool),
    scenarios: scenarios.map(({ name }) => name),
    scenario: scenario?.name,
    inputs: inputsOf(dialect, tool, setupOf(scenario), run),
    chart: chartOf(tool.steps, "", faults, new Map(run.steps.map((step) => [step.path, step])), hide),
    spans: Object.fromEntries([...stepsByPath(tool)].map(([path, step]) => [path, headOfStep(step)])),
    steps: describeRun(run, hide),
    outcome: describeOutcome(run, hide),
    error: run.error === null ? undefined : hide(run.error),
  };
}

export async function previewAsCurl(
  file: FileInProject,
  choice: PreviewChoice,
  path: string,
  host: Host,
): Promise<string | Refusal> {
  const selection = select(file, choice);
  if (isRefusal(selection)) return selection;
  const { tool, setup } = selection;
  const { steps } = await dryRun(file, tool, setup, worldOf(setup, host));
  const commands = curlCommands(
    steps.find((step) => step.path === path)?.sent ?? [],
    headerHider(file.document.syntax.root),
  );
  return commands || { refusal: "A shell command cannot send this request." };
}
