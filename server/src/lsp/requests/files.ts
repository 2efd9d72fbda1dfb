import {
  explain,
  type FileInfo,
  type FileRequests,
  globFor,
  isOverlooked,
  kindOf,
  RULES,
  relativeTo,
  templates,
} from "#core";
import { isExcluded, isInSkippedFolder, isSelected } from "../../host/files/selection";
import type { Session } from "../session";
import { pathOfUri, uriOfPath } from "../uris";
import { fileEdits, type Handlers } from "./answers";

const LABELS: Record<string, string> = { settings: "Settings", scenarios: "Scenarios" };

export function fileRequests({ workspace }: Session): Handlers<FileRequests> {
  function fileInfo(uri: string, text = ""): FileInfo {
    const file = workspace.file(uri);
    const path = pathOfUri(uri);
    const project = workspace.projectOf(path);
    const isLeftOut = kindOf(path) !== "other" || isExcluded(project, path) || isInSkippedFolder(project.folder, path);
    return {
      label: file?.document.dialect?.name ?? LABELS[kindOf(path)] ?? "Unknown dialect",
      settingsUri: project.has(project.settingsPath) ? uriOfPath(project.settingsPath) : undefined,
      environments: [...project.settings.environments.keys()],
      standing: isLeftOut
        ? "foreign"
        : isSelected(project, path)
          ? "included"
          : isOverlooked(text)
            ? "overlooked"
            : "foreign",
    };
  }

  return {
    "tooldef/fileInfo": ({ uri, text }) => fileInfo(uri, text),
    "tooldef/include"({ uri }) {
      workspace.lookAgain();
      const path = pathOfUri(uri);
      const project = workspace.projectOf(path);
      const change = project.addToSettings("include", [globFor(relativeTo(project.folder, path))]);
      return fileEdits(workspace, project, change ?? { refusal: "tooldef.json has a syntax error. Mend that first." });
    },
    "tooldef/explain"({ code }) {
      const rule = RULES.get(code);
      return rule ? `# ${code}\n\n${explain(rule)}\n` : null;
    },
    "tooldef/templates": ({ name }) => templates(name),
  };
}
