// How far a change to a file reaches, for an editor that explores after each save.
import { kindOf } from "../../model/file-names";
import { fieldsOf, listIn, textAt } from "../../model/value";
import { FileInProject } from "../../project/file-in-project";
import type { Project } from "../../project/project";
import type { ExploredFinding } from "./explore-project";

/** The agents that have each tool of a file. For an agent's file, the agent itself. */
function attachmentsIn(project: Project, path: string) {
  // A rule asks from its own file. This asks from an empty one, so that no file needs to be parsed.
  const file = new FileInProject(project.lower("", ""), project);
  return (project.summary(path)?.owners ?? []).flatMap((owner) => file.agentsOf(owner, path));
}

/** The files of the agents, of the tasks and of the tools that those have. Calls go through all of them together. */
export const filesInCalls = (project: Project): Set<string> =>
  new Set(project.paths().filter((path) => attachmentsIn(project, path).length > 0));

/** The files whose findings may be different after some files have changed. `before` and `after` are `filesInCalls`. */
export function affectedBy(
  changed: ReadonlySet<string>,
  project: Project,
  before: ReadonlySet<string>,
  after: ReadonlySet<string>,
): Set<string> {
  if (changed.has(project.settingsPath)) return new Set([...changed, ...project.paths()]);
  const subjects = [...changed].flatMap((path) => [
    path,
    ...(kindOf(path) === "scenarios" ? [project.toolPathOf(path) ?? path] : []),
  ]);
  const touchesCalls = subjects.some((path) => before.has(path) || after.has(path));
  return new Set(touchesCalls ? [...subjects, ...before, ...after] : subjects);
}

/** The files that a finding's call runs or takes values from. While they stay as they are, the call still goes wrong. */
export function filesBehind(
  { path, subject, scenario, finding }: ExploredFinding,
  project: Project,
  inCalls: ReadonlySet<string>,
): string[] {
  const turns = listIn(scenario.get("call"));
  const called = new Set(turns?.map((turn) => textAt(fieldsOf(turn), "tool")));
  const isInCall = (each: string) =>
    // That a request is never sent is a claim about every call, which any tool could prove wrong.
    finding.rule.code === "never-sent" ||
    project.summary(each)?.owners.some(({ role, name }) => role === "prose" || called.has(name)) ||
    attachmentsIn(project, each).some(({ hook }) => hook);
  const files = new Set([path, subject, ...(turns ? [...inCalls].filter(isInCall) : [])]);
  return [project.settingsPath, ...[...files].flatMap((each) => [each, ...project.scenarioPathsOf(each)])];
}
