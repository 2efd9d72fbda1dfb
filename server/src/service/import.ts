// Makes tools of a curl command, a request as text or an OpenAPI description.
import { join } from "node:path";
import {
  filesOf,
  type Importables,
  type ImportChoices,
  type Imported,
  type ImportedTool,
  importSource,
  isRefusal,
  jsonAndJsonc,
  MAX_SIZE,
  type Refusal,
} from "#core";
import { attempt, FileError, isFile, readText } from "../host/files/files";
import { createText, handleHeldSignals } from "../host/files/write";
import { defineJob, type Job } from "./job";
import { Verbatim } from "./secrets";

/** The text to import, or the file that has it. */
export type ImportInput = { readonly text: string } | { readonly file: string };

export interface ImportResult extends Omit<Imported, "tools"> {
  /** Their credentials are secrets already, and stars on anything else would break them. */
  readonly tools: Verbatim<readonly ImportedTool[]>;
  /** The files that were written, if a folder was given. */
  readonly written: readonly string[];
  /** How many of those are tools. */
  readonly toolsWritten: number;
  /** Whether a file could not be written. A note says which. */
  readonly incomplete: boolean;
}

function sourceOf(job: Job, input: ImportInput, platform: string | undefined) {
  const text = "text" in input ? input.text : attempt(() => readText(job.absolute(input.file)));
  if (text instanceof FileError) return { refusal: text.message };
  if (text === undefined) return { refusal: `it is over ${MAX_SIZE}` };
  job.secrets.addText(text);
  return importSource(text, platform);
}

/** Scenarios are written only beside a tool that is new, since an older tool may not pass them. */
async function writeAll(job: Job, tools: readonly ImportedTool[], folder: string) {
  const result = { written: [] as string[], toolsWritten: 0, incomplete: false };
  for (const tool of tools) {
    for (const each of filesOf(tool)) {
      const path = job.absolute(join(folder, each.name));
      const existing = jsonAndJsonc(path).find(isFile);
      const failure = existing
        ? new FileError(existing, "it exists already, and is left as it is")
        : attempt(() => createText(path, each.text, { flush: false }));
      if (failure) {
        job.noteFailure(failure, "write");
        result.incomplete = true;
        break;
      }
      result.written.push(job.shownPath(path));
      if (each === tool.file) result.toolsWritten++;
    }
    await handleHeldSignals();
  }
  return result;
}

export const listImportables = defineJob(
  (job, params: ImportInput & Pick<ImportChoices, "platform" | "names">): Importables | Refusal => {
    const source = sourceOf(job, params, params.platform);
    if (isRefusal(source)) return source;
    const requests = source.pick(params.names);
    return isRefusal(requests) ? requests : { platforms: source.platforms, requests };
  },
);

export type ImportParams = ImportInput &
  ImportChoices & {
    /** Where to write the files. Left out, they are only returned. */
    readonly folder?: string;
    /** Refuses a source that gives more than one tool. */
    readonly onlyOne?: boolean;
  };

export const importTools = defineJob(async (job, params: ImportParams): Promise<ImportResult | Refusal> => {
  const source = sourceOf(job, params, params.platform);
  if (isRefusal(source)) return source;
  const imported = source.convert(params, params.onlyOne ? 2 : undefined);
  if (isRefusal(imported)) return imported;
  const { tools } = imported;
  if (params.onlyOne && tools.length > 1) {
    const count = params.names?.length || source.requests.length;
    return {
      refusal: `there are ${count} requests. Pick one with --only NAME, or write them all with --out FOLDER. --list shows their names`,
    };
  }
  const files = await writeAll(job, params.folder === undefined ? [] : tools, params.folder ?? "");
  return { ...imported, ...files, tools: new Verbatim(tools) };
});
