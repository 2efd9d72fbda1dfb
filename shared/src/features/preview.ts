// All that the preview panel shows.
import { check } from "../analysis/check";
import type { Dialect } from "../model/dialect";
import { type Document, runnableTools, type Step, stepsByPath, type Tool } from "../model/document";
import type { Finding } from "../model/finding";
import { scenarioPathsOf } from "../project/file-names";
import type { Surroundings } from "../project/surroundings";
import { type ChartNode, isRefusal, type Preview, type PreviewChoice, type Refusal } from "../protocol";
import { curlCommand } from "../run/curl";
import { describeRun } from "../run/describe";
import type { RunStep, Setup } from "../run/run";
import { type Scenario, scenariosIn, setupOf } from "../run/scenario";
import { field, spanOf, touches } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { type Hide, headerHider } from "../text/credentials";
import { summaryOfStep } from "./outline";
import { inputsOf } from "./preview-inputs";

export interface Selection {
  readonly dialect: Dialect;
  readonly tool: Tool;
  readonly scenarioFile: Document | undefined;
  readonly scenarios: readonly Scenario[];
  readonly scenario: Scenario | undefined;
  readonly setup: Setup;
}

export const scenarioFileOf = ({ document, project }: Surroundings): Document | undefined =>
  project.document(scenarioPathsOf(document.path).find((path) => project.has(path)) ?? "");

const nameOf = (tool: Tool) => tool.name?.value ?? "";

/** What the panel's choices mean in the file as it is now. A name that has gone falls back to the first. */
export function select(around: Surroundings, choice: PreviewChoice): Selection | Refusal {
  const { document } = around;
  if (isBroken(document.syntax)) return { refusal: "The file has a syntax error." };
  const tools = runnableTools(document);
  const tool = tools.find((each) => nameOf(each) === choice.tool) ?? tools[0];
  if (!tool || !document.dialect) return { refusal: "The file holds no tool." };
  const scenarioFile = scenarioFileOf(around);
  const scenarios = scenariosIn(scenarioFile).filter((each) => (each.tool ?? nameOf(tool)) === nameOf(tool));
  const scenario = scenarios.find(({ name }) => name === choice.scenario);
  const setup = setupOf(
    scenario,
    Object.entries(choice.values).filter(([, text]) => text !== ""),
  );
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

const headOfStep = ({ node }: Step) => spanOf(field(node, "kind") ?? field(node, "url") ?? node);

export function preview(around: Surroundings, choice: PreviewChoice, findings = check(around)): Preview | Refusal {
  const selection = select(around, choice);
  if (isRefusal(selection)) return selection;
  const { dialect, tool, scenarios, scenario, setup } = selection;
  const run = dialect.run(tool, setup);
  const hide = headerHider(around.document.syntax.root);
  const faults = findings.filter(({ severity }) => severity === "error" || severity === "warning");
  return {
    dialect: dialect.name,
    tools: runnableTools(around.document).map(nameOf),
    tool: nameOf(tool),
    scenarios: scenarios.map(({ name }) => name),
    scenario: scenario?.name,
    inputs: inputsOf(dialect, tool, setupOf(scenario), run),
    chart: chartOf(tool.steps, "", faults, new Map(run.steps.map((step) => [step.path, step])), hide),
    spans: Object.fromEntries([...stepsByPath(tool)].map(([path, step]) => [path, headOfStep(step)])),
    steps: describeRun(run, hide),
    error: run.error === null ? undefined : hide(run.error),
  };
}

export function previewAsCurl(around: Surroundings, choice: PreviewChoice, path: string): string | Refusal {
  const selection = select(around, choice);
  if (isRefusal(selection)) return selection;
  const request = selection.dialect
    .run(selection.tool, selection.setup)
    .steps.find((step) => step.path === path)?.request;
  const command = request && curlCommand(request, headerHider(around.document.syntax.root));
  return command ?? { refusal: "A shell command cannot send this request." };
}
