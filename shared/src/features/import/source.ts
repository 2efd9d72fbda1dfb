// From a text to tool files. With the parsers and writers below it, this is a bundle of its own.

import { entry } from "../../collections";
import { WRITERS } from "../../dialects/writers";
import { UniqueNames } from "../../import/names";
import { attempt, type Note, type Offer, refuse, Unimportable } from "../../import/request";
import { scenarioFile } from "../../import/scenario";
import { offersIn } from "../../import/sources";
import type { Writer } from "../../import/writer";
import type { Finding } from "../../model/finding";
import { inLines } from "../../model/laid-out";
import type { Importable, Imported, ImportedTool, NewFile, Refusal } from "../../protocol";
import { isTooLarge, MAX_SIZE } from "../../syntax/parse";
import { snippetIn } from "../../text/snippets";
import { listOf, tick } from "../../text/words";

export interface Source {
  readonly importables: readonly Importable[];
  /** Stops once it has `most` tools. */
  convert(names: readonly string[], most?: number): Imported;
}

export type Check = (file: NewFile) => readonly Finding[];

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];

function writerFor(text: string, platform: string | undefined): Writer {
  const nameOf = (writer: Writer) => writer.platform.toLowerCase();
  if (platform !== undefined)
    return (
      WRITERS.find((each) => nameOf(each) === platform.toLowerCase()) ??
      refuse(`there is no platform ${tick(platform)}. Choose ${listOf(WRITERS.map(nameOf), "or")}`)
    );
  return (snippetIn(text) && WRITERS.find(({ marks }) => marks?.test(text))) || WRITERS[0];
}

function toolOf(offer: Offer, writer: Writer, check: Check, note: Note): [ImportedTool, needs: string[]] {
  const { name, description } = offer;
  const request = offer.read(note);
  if (!METHODS.includes(request.method)) refuse(`${writer.platform} cannot send a ${tick(request.method)} request`);
  const written = writer.write({ name, description }, request, note);
  const file = { name: `${name}.tool.json`, text: `${inLines(written.tool)}\n` };
  // The rules know best what else a platform refuses, such as a header that is not ASCII.
  for (const { severity, message } of check(file)) {
    if (severity === "error") refuse(message.replace(/\.$/, ""));
    if (severity === "warning") note(message);
  }

  const { sampleReply } = request;
  const sample = sampleReply && attempt(() => scenarioFile(request, sampleReply, written));
  if (sample instanceof Unimportable) note(`It has no scenario: ${sample.message}.`);
  const scenarios =
    !sample || sample instanceof Unimportable
      ? undefined
      : { name: `${name}.scenarios.json`, text: `${inLines(sample)}\n` };
  const needs = [...written.needs].map(
    ([what, { holds }]) => `On ${writer.platform}, set ${what}${holds ? ` to ${holds}` : ""}.`,
  );
  return [{ file, scenarios }, needs];
}

function convert(offers: readonly Offer[], writer: Writer, check: Check, most: number): Imported {
  const tools: ImportedTool[] = [];
  const skipped: string[] = [];
  const noted = new Map<string, string[]>();
  const needs = new Set<string>();
  for (const offer of offers) {
    if (tools.length === most) break;
    const notes = new Set<string>();
    const result = attempt(() => toolOf(offer, writer, check, (note) => notes.add(note)));
    if (result instanceof Unimportable) {
      skipped.push(`Skipped ${tick(offer.name)} (${offer.line}): ${result.message}.`);
      continue;
    }
    tools.push(result[0]);
    for (const need of result[1]) needs.add(need);
    for (const note of notes) entry(noted, note, () => []).push(offer.name);
  }
  const notes = [...noted].map(([note, names]) => (offers.length > 1 ? `${listOf(names, "and", 5)}: ${note}` : note));
  return { tools, remarks: [...skipped, ...notes, ...needs], skipped: skipped.length };
}

/** With no `platform`, the text decides. A refusal is a clause about the text, such as "it is empty". */
export function readSource(text: string, platform: string | undefined, check: Check): Source | Refusal {
  const source = attempt((): Source => {
    if (isTooLarge(text)) refuse(`it is over ${MAX_SIZE}`);
    const writer = writerFor(text, platform);
    const unique = new UniqueNames(writer.reservedNames);
    const offers = offersIn(text, writer.roots).map((offer) => ({ ...offer, name: unique.take(offer.name) }));
    return {
      importables: offers.map(({ name, id, line, description }) => ({ name, id, line, description })),
      convert(names, most = Infinity) {
        const picked = new Set(names);
        return convert(
          offers.filter(({ name }) => picked.has(name)),
          writer,
          check,
          most,
        );
      },
    };
  });
  return source instanceof Unimportable ? { refusal: source.message } : source;
}
