import { runScenarios, saveScenario, scenariosIn, type TestingRequests } from "#core";
import { Locator } from "../locator";
import type { Session } from "../session";
import type { Handlers } from "./answers";
import { fileEdits, inFile, NOT_OURS } from "./answers";

export const testingRequests = ({ workspace, runs }: Session): Handlers<TestingRequests> => ({
  "tooldef/saveScenario": (params, token) =>
    runs.perform(token, (host) =>
      inFile(workspace, params.uri, NOT_OURS, async (inProject) =>
        fileEdits(workspace, inProject.project, await saveScenario(inProject, params, params.name, host)),
      ),
    ),
  "tooldef/scenarios": ({ uri }) =>
    inFile(workspace, uri, null, ({ document, project }) => {
      const text = new Locator(workspace, project).textOf(document.path);
      return scenariosIn(document).map(({ name, node }) => ({ name, line: text.positionAt(node.start).line }));
    }),
  "tooldef/runScenarios": ({ uri, indexes }, token) =>
    runs.perform(token, (host) =>
      inFile(workspace, uri, [], async (inProject) => [
        ...(await runScenarios(inProject, host, (index) => indexes?.includes(index) ?? true)).results,
      ]),
    ),
});
