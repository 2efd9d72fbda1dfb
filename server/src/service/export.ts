import { applyEdits, credentialsIn, exportText, idsForNames, irregularitiesOf, isRefusal } from "#core";
import { type Located, locate, positionsIn } from "./findings";
import { defineJob, JobError } from "./job";
import { Verbatim } from "./secrets";
import type { Target } from "./target";
import { oneTarget } from "./targets";

export interface ExportResult {
  readonly file: string;
  readonly errors: readonly Located[];
  /** The strict JSON, in chunks. It keeps its credentials, or the tool would not work. Undefined if there are errors. */
  readonly json?: Verbatim<Iterable<string>>;
  /** Why a file with no errors cannot be exported, as a clause. */
  readonly refusal?: string;
  /** The line of the first credential that the JSON holds, or of the `$file` that brings it. */
  readonly credentialLine?: number;
}

function credentialLineOf({ text, document }: Target): number | undefined {
  // Comments are not exported.
  const blanks = irregularitiesOf(document.syntax, "comment").map(({ start, end }) => ({
    start,
    end,
    text: " ".repeat(end - start),
  }));
  const firstIn = (searched: string) => credentialsIn(searched).find(({ sure }) => sure)?.start;
  const inFile = (document.syntax.fileNodes ?? []).find(({ value }) => firstIn(JSON.stringify(value)) !== undefined);
  const first = firstIn(applyEdits(text, blanks)) ?? inFile?.start;
  return first === undefined ? undefined : positionsIn(text)(first).line;
}

/** Undefined if the file cannot be read. */
export const exportFile = defineJob((job, path: string): ExportResult | undefined => {
  const target = oneTarget(job, path);
  if (!target) return undefined;
  const { name: file, document, errors } = target;
  if (document.kind === "settings" || document.kind === "scenarios")
    throw new JobError(`${file} is neither a tool nor an agent, and no platform takes it.`);
  const ids = errors.length === 0 ? idsForNames(target.inProject) : undefined;
  if (ids && isRefusal(ids)) return { file, errors: [], refusal: ids.refusal };
  const chunks = ids && exportText(document, ids);
  if (!chunks) return { file, errors: locate(job, target, errors) };
  return { file, errors: [], json: new Verbatim(chunks), credentialLine: credentialLineOf(target) };
});
