// Runs a file of scenarios as tests.

import { dryRun } from "../../catalog/dry-run";
import { check } from "../../catalog/rules";
import { entry } from "../../collections";
import { runnableTools, stepsByPath, type Tool } from "../../model/document";
import type { Finding } from "../../model/finding";
import { FileInProject } from "../../project/file-in-project";
import type { TestFailure, TestResult } from "../../protocol/testing";
import type { Host } from "../../run/world";
import { mismatches } from "../../scenarios/expectation";
import { partOf, pickTool, type Scenario, scenariosIn } from "../../scenarios/scenario";
import { setupOf } from "../../scenarios/setup";
import { worldOf } from "../../scenarios/world";
import { field, type Node, type Span, spanOf, touches, wholeOf } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { type Hide, headerHider } from "../../text/credentials";
import { baseName } from "../../text/paths";
import { counted } from "../../text/words";

export interface TestReport {
  readonly results: readonly TestResult[];
  /** The operations that no scenario ran. */
  readonly unreached: readonly { readonly tool: string | undefined; readonly path: string; readonly kind: string }[];
}

const errorsIn = (file: FileInProject) => check(file).filter(({ severity }) => severity === "error");
const asFailure = ({ span, message }: Finding): TestFailure => ({ span: spanOf(span), message });

/** Why no scenario of the file can be run. */
function obstacle({ subject, project }: FileInProject): string | undefined {
  if (!subject) return "there is no tool file beside the scenarios";
  const errors = errorsIn(new FileInProject(subject, project));
  if (errors[0])
    return `${baseName(subject.path)} has ${counted(errors.length, "error")}. ${errors[0].rule.code}: ${errors[0].message}`;
  return isBroken(subject.syntax) ? `${baseName(subject.path)} does not parse` : undefined;
}

export async function runScenarios(
  file: FileInProject,
  host: Host,
  wanted: (index: number) => boolean = () => true,
): Promise<TestReport> {
  const { document, subject } = file;
  const errors = errorsIn(file);
  const scenarios = scenariosIn(document);
  if (isBroken(document.syntax) || (scenarios.length === 0 && errors.length > 0)) {
    const span = { start: 0, end: 0 };
    const failures = errors.length > 0 ? errors.map(asFailure) : [{ span, message: "the file does not parse" }];
    return { results: [{ name: baseName(document.path), failures }], unreached: [] };
  }

  const blocked = obstacle(file);
  const hide = headerHider(subject?.syntax.root, document.syntax.root);
  const reached = new Map<Tool, Set<string>>();
  let next = 0;

  async function failuresOf(scenario: Scenario): Promise<TestFailure[]> {
    const span = headSpan(scenario);
    while ((errors[next]?.span.start ?? Infinity) < scenario.node.start) next++;
    const own: TestFailure[] = [];
    for (let error = errors[next]; error && touches(scenario.node, error.span.start); error = errors[++next])
      own.push(asFailure(error));
    if (blocked || !subject) return [{ span, message: blocked ?? "" }];
    if (own.length > 0) return own;
    const tool = pickTool(subject, scenario.tool);
    if (typeof tool === "string") return [{ span, message: `${baseName(subject.path)}: ${tool}` }];
    const paths = entry(reached, tool, () => new Set());
    return judge(scenario, tool, new FileInProject(subject, file.project), host, paths);
  }

  const results: TestResult[] = [];
  for (const scenario of scenarios.filter((_, index) => wanted(index))) {
    const failures = await failuresOf(scenario);
    results.push({ name: scenario.name, failures: failures.map((failure) => concealed(failure, hide)) });
  }
  const unreached = (subject && !blocked ? runnableTools(subject) : []).flatMap((tool) =>
    [...stepsByPath(tool)]
      .filter(([path]) => !reached.get(tool)?.has(path))
      .map(([path, { kind }]) => ({ tool: tool.name?.value, path, kind })),
  );
  return { results, unreached };
}

const headSpan = ({ node }: Scenario): Span => spanOf(field(node, "name") ?? node);

async function judge(
  scenario: Scenario,
  tool: Tool,
  file: FileInProject,
  host: Host,
  reached: Set<string>,
): Promise<TestFailure[]> {
  const span = headSpan(scenario);
  const expected = partOf(scenario.node, "expect") ?? new Map();
  if (expected.size === 0) return [{ span, message: "the scenario has no `expect`, so it tests nothing" }];
  const setup = setupOf(scenario);
  const run = await dryRun(file, tool, setup, worldOf(setup, host));
  for (const { path } of run.steps) reached.add(path);

  const guessed = run.steps.find(({ assumed }) => assumed);
  if (guessed?.kind === "code") return [{ span, message: `it would have to be assumed that ${guessed.assumption}` }];
  if (guessed)
    return [
      { span, message: `step ${guessed.path} (${guessed.kind}) publishes, but \`results\` has no "${guessed.path}"` },
    ];
  const failures: TestFailure[] = mismatches(expected, run).map(({ path, expected, actual }) => {
    const node = path.reduce<Node | undefined>(field, field(scenario.node, "expect"));
    return { span: node ? wholeOf(node) : span, path: path.join("."), expected, actual, message: "" };
  });
  const stopped = failures.length > 0 && run.error !== null && !expected.has("error");
  return stopped ? [...failures, { span, message: `the run failed: ${run.error}` }] : failures;
}

function concealed(failure: TestFailure, hide: Hide): TestFailure {
  const { path, message } = failure;
  if (path === undefined) return { ...failure, message: hide(message) };
  const [expected, actual] = [hide(failure.expected ?? ""), hide(failure.actual ?? "")];
  return { ...failure, expected, actual, message: `${path}: expected ${expected}, but got ${actual}` };
}
