// `explore --save`: adds the explored runs to the tools' scenario files, each with the `expect` that it meets.
import { entry } from "../../collections";
import { CodeCache } from "../../explore/code-cache";
import { idOfFault, nameOfTool, pathOf } from "../../explore/outcome";
import { type Alternatives, canBeSaved, isCovered, nameFor, RunChoice } from "../../explore/run-choice";
import { readBack, withName } from "../../explore/scenario";
import type { ExploredRun } from "../../explore/search";
import type { Document, Tool } from "../../model/document";
import { scenarioPathsOf } from "../../model/file-names";
import type { Fields } from "../../model/value";
import { FileInProject } from "../../project/file-in-project";
import type { Project } from "../../project/project";
import { holdsStandIn } from "../../run/pieces";
import type { Host } from "../../run/world";
import { givenIn, type Scenario, scenariosFor, scenariosIn, sharedGivenOf } from "../../scenarios/scenario";
import { runsOf, type TestRun, type ToolRun } from "../../scenarios/test-run";
import { ScenarioWriter } from "../../scenarios/writing/editor";
import { applyEdits } from "../../syntax/edits";
import { field, type Node } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import { EMPTY_FILE } from "../testing/scenario-draft";
import { Suite } from "../testing/suite";
import { recordableRun, updateScenarios } from "../testing/update-scenarios";
import { type Exploration, type ExploreOptions, exploreProject } from "./explore-project";

/** A scenario file with more scenarios. */
export interface SavedFile {
  readonly path: string;
  readonly text: string;
  /** The names of the scenarios that were added. */
  readonly added: readonly string[];
}

/** A run with made-up values may take another path than it did with unknown ones. So many are tried for one scenario. */
const MOST_TRIES = 4;
/** Each round tries one more change on top of the scenarios that the round before it saved. */
const MOST_ROUNDS = 8;

/** Adds scenarios to the file beside one file of tools. */
class FileSaver {
  private readonly path: string;
  private readonly file: FileInProject;
  private readonly suite: Suite;

  constructor(
    private readonly project: Project,
    private readonly subject: Document,
    private readonly host: Host,
  ) {
    this.path = project.scenarioPathOf(subject.path) ?? (scenarioPathsOf(subject.path)[0] as string);
    this.file = new FileInProject(project.document(this.path) ?? project.lower(this.path, EMPTY_FILE), project);
    this.suite = new Suite(this.file);
  }

  private async run(scenario: Scenario): Promise<TestRun | undefined> {
    const test = await this.suite.run(scenario, this.host, []);
    return Array.isArray(test) ? undefined : test;
  }

  /** The runs of a tool's scenarios. One that reads the real clock may take another path tomorrow, and is left out. */
  private async knownRuns(tool: Tool): Promise<ToolRun[]> {
    const runs: ToolRun[] = [];
    for (const scenario of scenariosFor(this.file.document, nameOfTool(tool))) {
      const test = await this.run(scenario);
      const isFixed = test?.clock === undefined || givenIn(scenario).has(test.dialect.scenarios.clock ?? "");
      if (test && isFixed) runs.push(...runsOf(test));
    }
    return runs;
  }

  /** The first of some runs that goes the same way as a scenario, and that an update would record. */
  private async firstRecordable(runs: Alternatives) {
    for (const explored of runs.slice(0, MOST_TRIES)) {
      const scenario = explored.scenario();
      const test = await this.run(readBack(scenario, sharedGivenOf(this.file.document)));
      const [run] = test ? runsOf(test) : [];
      if (!test || !run || pathOf(run) !== pathOf(explored)) continue;
      if (typeof (await recordableRun(test, this.suite, this.host, true)) !== "string")
        return { explored, scenario, run };
    }
    return undefined;
  }

  private async newScenarios(choices: ReadonlyMap<Tool, RunChoice>, isAllowed: (run: ExploredRun) => boolean) {
    const taken = new Set(scenariosIn(this.file.document).map(({ name }) => name));
    const scenarios: Fields[] = [];
    for (const [tool, choice] of choices) {
      const known = await this.knownRuns(tool);
      for (const runs of choice.wanted()) {
        const found = isCovered(runs, known) ? undefined : await this.firstRecordable(runs.filter(isAllowed));
        if (!found) continue;
        const name = nameFor(found.explored, taken);
        taken.add(name);
        known.push(found.run);
        scenarios.push(withName(found.scenario, name));
      }
    }
    return scenarios;
  }

  /** Appends scenarios, and records their `expect`. One that the update refuses is left out. */
  private async withScenarios(list: Node, scenarios: readonly Fields[]): Promise<SavedFile | undefined> {
    if (scenarios.length === 0) return undefined;
    const { syntax } = this.file.document;
    const entries = scenarios.map((scenario) => [undefined, scenario] as const);
    const draft = this.project.lower(
      this.path,
      applyEdits(syntax.text, new ScenarioWriter(syntax).append(list, entries)),
    );
    const added = scenariosIn(draft).slice(list.children.length);
    const ids = added.map(({ id }) => id);
    const { updates, edits } = await updateScenarios(new FileInProject(draft, this.project), this.host, ids);
    const recorded = new Set(updates.flatMap(({ name, refusal }) => (refusal === undefined ? name : [])));
    if (recorded.size < scenarios.length)
      return this.withScenarios(
        list,
        scenarios.filter((each) => recorded.has(each.get("name") as string)),
      );
    return { path: this.path, text: applyEdits(draft.syntax.text, edits), added: [...recorded] };
  }

  async save(choices: ReadonlyMap<Tool, RunChoice>, isAllowed: (run: ExploredRun) => boolean) {
    const { syntax } = this.file.document;
    const list = field(syntax.root, "scenarios");
    const isUsable = this.file.subject?.path === this.subject.path && !this.project.unreadable.has(this.path);
    if (!isUsable || isBroken(syntax) || list?.type !== "array") return undefined;
    return this.withScenarios(list, await this.newScenarios(choices, isAllowed));
  }
}

async function exploreAndChoose(project: Project, host: Host, options: ExploreOptions) {
  const choices = new Map<Document, Map<Tool, RunChoice>>();
  const onRun = (run: ExploredRun) => {
    if (options.focus?.(run.document.path) === false) return;
    const ofFile = entry(choices, run.document, () => new Map());
    entry(ofFile, run.tool, () => new RunChoice()).add(run);
  };
  return { choices, exploration: await exploreProject(project, host, { ...options, onRun }) };
}

/**
 * A saved scenario is a sample for the next search, which may then find more to save. So this saves and searches
 * until nothing is added, on a copy of the project. `exploration` is then what a later search will give.
 */
async function saveUntilSettled(
  original: Project,
  host: Host,
  options: ExploreOptions,
  isAllowed: (run: ExploredRun) => boolean,
) {
  const project = original.snapshot();
  const files = new Map<string, SavedFile>();
  const explorations: Exploration[] = [];
  for (let round = 0; round < MOST_ROUNDS; round++) {
    const { choices, exploration } = await exploreAndChoose(project, host, options);
    explorations.push(exploration);
    const saved: SavedFile[] = [];
    for (const [document, ofFile] of choices) {
      const file = await new FileSaver(project, document, host).save(ofFile, isAllowed);
      if (file) saved.push(file);
    }
    if (saved.length === 0) break;
    for (const { path, text, added } of saved) {
      project.set(project.lower(path, text));
      files.set(path, { path, text, added: [...(files.get(path)?.added ?? []), ...added] });
    }
  }
  return {
    files: [...files.values()],
    first: explorations[0] as Exploration,
    last: explorations.at(-1) as Exploration,
  };
}

const idsOf = ({ findings }: Exploration) =>
  findings
    .map(({ path, finding }) => idOfFault({ path }, { code: finding.rule.code, span: finding.span }))
    .sort()
    .join("\n");

/** Explores a project, and gives its scenario files with the runs that were worth saving. It changes no file. */
export async function exploreAndSave(project: Project, host: Host, given: ExploreOptions = {}) {
  const options = { ...given, cache: given.cache ?? new CodeCache() };
  const usual = await saveUntilSettled(project, host, options, canBeSaved);
  // A made-up value that is saved counts as real from then on. It must not bring a finding, or hide one.
  const { files, last } =
    idsOf(usual.last) === idsOf(usual.first)
      ? usual
      : await saveUntilSettled(project, host, options, (run) => canBeSaved(run) && !holdsStandIn(run.given));
  return { exploration: last, files };
}
