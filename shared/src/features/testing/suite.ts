// A file of scenarios, ready to be run.
import { dryRun } from "../../catalog/dry-run";
import { check } from "../../catalog/rules";
import { entry, once } from "../../collections";
import { platformOf } from "../../dialects";
import type { Dialect } from "../../model/dialect";
import type { Tool } from "../../model/document";
import type { Finding } from "../../model/finding";
import { FileInProject } from "../../project/file-in-project";
import type { Host } from "../../run/world";
import { outcomeOf } from "../../scenarios/judging/expectation";
import { headOfSection, type Problem, pickTool, type Scenario, scenariosIn } from "../../scenarios/scenario";
import { setupOf } from "../../scenarios/setup";
import { runsOf, type TestRun, type ToolRun } from "../../scenarios/test-run";
import { clockNow, worldOf } from "../../scenarios/world";
import { withCredentialsOf } from "../../scenarios/writing/redaction";
import { fullText } from "../../syntax/file-strings";
import { type Node, spanOf, touches } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { type Hide, sourceHider } from "../../text/credentials";
import { baseName } from "../../text/paths";
import { counted } from "../../text/words";
import { hiderFor } from "../preview/hider";

/** A key that is written twice is only a warning elsewhere. Here it silently drops a reply, a check or whole scenarios. */
const stopsScenario = ({ severity, rule }: Finding) => severity === "error" || rule.code === "duplicate-key";
const asProblem = ({ span, message }: Finding): Problem => ({ span: spanOf(span), message });

/** Whether an error in a file of tools is known to be no mistake. */
export type ErrorFilter = (error: Finding) => boolean;

/** Why no scenario can be run on a file of tools. */
export function obstacleInTools(tools: FileInProject, isIgnored?: ErrorFilter): string | undefined {
  const name = baseName(tools.document.path);
  const errors = check(tools).filter((each) => each.severity === "error" && !isIgnored?.(each));
  if (errors[0]) return `${name} has ${counted(errors.length, "error")}. ${errors[0].rule.code}: ${errors[0].message}`;
  return isBroken(tools.document.syntax) ? `${name} does not parse` : undefined;
}

export class Suite {
  readonly scenarios: readonly Scenario[];
  /** The errors of a file that is too broken to have any scenario. */
  readonly faults: readonly Problem[] = [];
  /** Why the tool beside the scenarios cannot be run. */
  readonly obstacle: string | undefined;
  private readonly tools: FileInProject | undefined;
  /** The file's errors, by the node of the scenario that they are in. Those outside any scenario are under `undefined`. */
  private readonly errors = new Map<Node | undefined, Problem[]>();
  /** All runs show one moment, so that running a scenario again gives the same. */
  private readonly now = clockNow();
  private readonly hider = once(() =>
    this.tools ? hiderFor(this.tools, this.file.document) : sourceHider(this.file.document.syntax.text),
  );
  private readonly callTester = once(() => {
    const { agent, dialect } = this.tools?.document ?? {};
    return this.tools && agent && dialect && platformOf(dialect).calls?.testerFor(this.tools);
  });
  /** For each file that a call has run a tool of: why it cannot be run, or empty text. */
  private readonly obstacles = new Map<string, string>();

  constructor(
    private readonly file: FileInProject,
    private readonly isIgnored?: ErrorFilter,
  ) {
    const { document, subject, project } = file;
    const errors = check(file).filter(stopsScenario).map(asProblem);
    this.tools = subject && new FileInProject(subject, project);
    this.obstacle = this.tools ? obstacleInTools(this.tools, isIgnored) : "there is no tool file beside the scenarios";
    this.scenarios = isBroken(document.syntax) ? [] : scenariosIn(document);
    if (isBroken(document.syntax) && errors.length === 0)
      errors.push({ span: { start: 0, end: 0 }, message: "the file does not parse" });
    if (this.scenarios.length === 0) this.faults = errors;

    let next = 0;
    for (const error of errors) {
      while ((this.scenarios[next]?.node.end ?? Infinity) < error.span.start) next++;
      const node = this.scenarios[next]?.node;
      entry(this.errors, node && touches(node, error.span.start) ? node : undefined, () => []).push(error);
    }
  }

  readonly hide: Hide = (text) => this.hider()(text);

  hiderOf(test: TestRun): Hide {
    const others = sourceHider(...new Set(runsOf(test).map(({ document }) => fullText(document.syntax))));
    return withCredentialsOf(test, test.scenario.call ? (text) => others(this.hide(text)) : this.hider());
  }

  /** A call stops at the first tool or agent whose file has an error. */
  private withToolErrors(test: TestRun): TestRun {
    const obstacleOf = ({ document }: ToolRun) =>
      entry(
        this.obstacles,
        document.path,
        () => obstacleInTools(new FileInProject(document, this.file.project), this.isIgnored) ?? "",
      );
    const stages = test.stages.map((stage) => ({
      ...stage,
      obstacle: stage.runs.map(obstacleOf).find(Boolean) ?? stage.obstacle,
    }));
    return { ...test, stages };
  }

  chosen(ids: readonly string[] | undefined): readonly Scenario[] {
    const wanted = new Set(ids);
    return this.scenarios.filter(({ id }) => !ids || wanted.has(id));
  }

  toolOf(scenario: Scenario): Tool | undefined {
    const tool = this.tools && !scenario.call ? pickTool(this.tools.document, scenario.tool) : undefined;
    return typeof tool === "string" ? undefined : tool;
  }

  /** The errors in a scenario, and those that concern the whole file, as in the shared `given`. */
  errorsOf({ node }: Scenario): Problem[] {
    return [undefined, node].flatMap((each) => this.errors.get(each) ?? []);
  }

  /** Runs a scenario, or says why it cannot be run. `later` puts the clock forward by that many milliseconds. */
  async run(scenario: Scenario, host: Host, errors = this.errorsOf(scenario), later = 0): Promise<TestRun | Problem[]> {
    const span = headOfSection(scenario);
    if (this.obstacle !== undefined) return [{ span, message: this.obstacle }];
    if (errors.length > 0) return errors;
    const tools = this.tools as FileInProject;
    if (scenario.call) {
      const test = await this.callTester()?.(scenario, host, this.now + later);
      return test ? this.withToolErrors(test) : [{ span, message: "only an agent's scenarios can have a `call`" }];
    }
    const tool = pickTool(tools.document, scenario.tool);
    if (typeof tool === "string") return [{ span, message: `${baseName(tools.document.path)}: ${tool}` }];

    const setup = setupOf(scenario);
    const world = worldOf(setup, host);
    const run = await dryRun(tools, tool, setup, { ...world, now: this.now + later });
    const runs = [{ document: tools.document, tool, given: setup.given, run, exchanges: world.exchanges }];
    const stages = [{ section: scenario, runs, outcome: outcomeOf(run), error: run.error ?? undefined }];
    return { scenario, file: tools, dialect: tools.document.dialect as Dialect, stages, clock: run.clock };
  }
}
