import type { Document } from "../../model/document";
import { jsonText } from "../../model/print";
import type { FileInProject } from "../../project/file-in-project";
import { fullText } from "../../syntax/file-strings";
import { type Hide, sourceHider } from "../../text/credentials";

/** Hides each credential that a run of a file's tools starts with: the file's, its scenarios' and its agents' variables'. */
export function hiderFor(tools: FileInProject, scenarioFile: Document | undefined = tools.scenarioFile): Hide {
  const { document } = tools;
  const defaults = document.tools.flatMap((tool) =>
    tools.agentsOf(tool).map(({ agent }) => jsonText(new Map(agent.defaults))),
  );
  return sourceHider(fullText(document.syntax), scenarioFile?.syntax.text, ...new Set(defaults));
}
