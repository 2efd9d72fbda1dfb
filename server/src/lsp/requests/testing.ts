import { runScenarios, saveScenario, scenariosIn, type TestingRequests } from "#core";
import { Locator } from "../locator";
import type { Session } from "../session";
import type { Handlers } from "./answers";
import { fileEdits, inFile, NOT_OURS } from "./answers";

export const testingRequests = ({ workspace }: Session): Handlers<TestingRequests> => ({
  "tooldef/saveScenario": (params) =>
    inFile(workspace, params.uri, NOT_OURS, (inProject) =>
      fileEdits(workspace, inProject.project, saveScenario(inProject, params, params.name)),
    ),
  "tooldef/scenarios": ({ uri }) =>
    inFile(workspace, uri, null, ({ document, project }) => {
      const text = new Locator(workspace, project).textOf(document.path);
      return scenariosIn(document).map(({ name, node }) => ({ name, line: text.positionAt(node.start).line }));
    }),
  "tooldef/runScenarios": ({ uri, indexes }) =>
    inFile(workspace, uri, [], (inProject) => [
      ...runScenarios(inProject, (index) => indexes?.includes(index) ?? true).results,
    ]),
});
