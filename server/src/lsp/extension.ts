// The requests that only the VS Code extension makes.
import { URI } from "vscode-uri";
import {
  type Change,
  codeDeclarations,
  explain,
  type FileEdits,
  type FileInfo,
  globFor,
  isOverlooked,
  isRefusal,
  kindOf,
  openCode,
  type Project,
  preview,
  previewAsCurl,
  type Refusal,
  type Requests,
  RULES,
  relativeTo,
  runScenarios,
  type Surroundings,
  saveCode,
  saveScenario,
  scenariosIn,
  snippetOf,
  snippetText,
  TOOL_FORMATS,
} from "#core";
import { isExcluded, isInSkippedFolder, isSelected } from "../workspace/projects";
import { Places } from "./places";
import type { Session } from "./session";
import { pathOf } from "./workspace";

type Handlers = { [M in keyof Requests]: (params: Requests[M][0]) => Requests[M][1] };

const NOT_OURS: Refusal = { refusal: "This is not a tool file." };
const LABELS: Record<string, string> = { settings: "Settings", scenarios: "Scenarios" };

export function serveExtension(session: Session): void {
  const { workspace, connection } = session;

  function inFile<T, U>(uri: string, otherwise: U, answer: (around: Surroundings) => T): T | U {
    const around = workspace.around(uri);
    return around ? answer(around) : otherwise;
  }

  const textOf = (project: Project, path?: string) => new Places(workspace, project).textOf(path);

  const fileEdits = (project: Project, change: Change | Refusal): FileEdits | Refusal =>
    isRefusal(change) ? change : { uri: textOf(project, change.path).uri, edits: change.edits };

  function fileInfo(uri: string, text = ""): FileInfo {
    const file = workspace.file(uri);
    const path = pathOf(uri);
    const project = workspace.projectOf(path);
    const isLeftOut = kindOf(path) !== "other" || isExcluded(project, path) || isInSkippedFolder(project.folder, path);
    return {
      label: file?.document.dialect?.name ?? LABELS[kindOf(path)] ?? "Unknown dialect",
      settingsUri: project.has(project.settingsPath) ? URI.file(project.settingsPath).toString() : undefined,
      standing: isLeftOut
        ? "foreign"
        : isSelected(project, path)
          ? "included"
          : isOverlooked(text)
            ? "overlooked"
            : "foreign",
    };
  }

  const handlers: Handlers = {
    "tooldef/fileInfo": ({ uri, text }) => fileInfo(uri, text),
    "tooldef/include"({ uri }) {
      const path = pathOf(uri);
      const project = workspace.projectOf(path);
      const change = project.addToSettings("include", [globFor(relativeTo(project.folder, path))]);
      return fileEdits(project, change ?? { refusal: "tooldef.json has a syntax error. Mend that first." });
    },
    "tooldef/explain"({ code }) {
      const rule = RULES.get(code);
      return rule ? `# ${code}\n\n${explain(rule)}\n` : null;
    },
    "tooldef/templates": () =>
      TOOL_FORMATS.map(({ snippet }) => ({
        label: snippet.label,
        doc: snippet.doc,
        snippet: snippetOf(snippetText(snippet)),
      })),
    "tooldef/preview": (params) =>
      inFile(params.uri, NOT_OURS, (around) => {
        const file = workspace.file(params.uri);
        return preview(around, params, file && workspace.checked(file).findings);
      }),
    "tooldef/curl": (params) => inFile(params.uri, NOT_OURS, (around) => previewAsCurl(around, params, params.path)),
    "tooldef/saveScenario": (params) =>
      inFile(params.uri, NOT_OURS, (around) => fileEdits(around.project, saveScenario(around, params, params.name))),
    "tooldef/scenarios": ({ uri }) =>
      inFile(uri, null, ({ document, project }) => {
        const text = textOf(project, document.path);
        return scenariosIn(document).map(({ name, node }) => ({ name, line: text.positionAt(node.start).line }));
      }),
    "tooldef/runScenarios": ({ uri, indexes }) =>
      inFile(uri, [], (around) => [...runScenarios(around, (index) => indexes?.includes(index) ?? true).results]),
    "tooldef/openCode": ({ uri, offset }) => inFile(uri, NOT_OURS, (around) => openCode(around, offset)),
    "tooldef/codeDeclarations": ({ uri, anchor }) =>
      inFile(uri, null, (around) => codeDeclarations(around, anchor) ?? null),
    "tooldef/saveCode": ({ uri, anchor, text }) => inFile(uri, NOT_OURS, (around) => saveCode(around, anchor, text)),
  };
  for (const [method, handler] of Object.entries(handlers)) {
    connection.onRequest(method, (params: unknown): unknown => session.guarded(method, () => handler(params as never)));
  }
}
