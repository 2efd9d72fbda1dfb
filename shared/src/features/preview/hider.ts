import type { Document } from "../../model/document";
import { jsonText } from "../../model/print";
import type { FileInProject } from "../../project/file-in-project";
import { fullText } from "../../syntax/file-strings";
import { type Hide, sourceHider } from "../../text/credentials";

/** The texts that a run of a file's tools takes its values from: the file, its scenarios and its agents' variables. */
function sourcesOf(tools: FileInProject, scenarioFile: Document | undefined): (string | undefined)[] {
  const { document } = tools;
  const defaults = document.tools.flatMap((tool) =>
    tools.agentsOf(tool).map(({ agent }) => jsonText(new Map(agent.defaults))),
  );
  return [fullText(document.syntax), scenarioFile?.syntax.text, ...defaults];
}

/** Hides each credential that a run of a file's tools starts with. */
export const hiderFor = (tools: FileInProject, scenarioFile: Document | undefined = tools.scenarioFile): Hide =>
  sourceHider(...new Set(sourcesOf(tools, scenarioFile)));

export const hiderForAll = (files: readonly FileInProject[]): Hide =>
  sourceHider(...new Set(files.flatMap((file) => sourcesOf(file, file.scenarioFile))));
