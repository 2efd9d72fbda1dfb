// From a text to tool files.

import { createProject, lower } from "../../catalog/formats";
import { check } from "../../catalog/rules";
import { entry } from "../../collections";
import { WRITERS } from "../../dialects/writers";
import { snakeCase, UniqueNames } from "../../import/names";
import {
  attempt,
  type ImportedRequest,
  type Note,
  refuse,
  type SourceRequest,
  Unimportable,
} from "../../import/request";
import { scenarioFile } from "../../import/scenario";
import { requestsIn } from "../../import/sources";
import type { Writer, WrittenTool } from "../../import/writer";
import type { Finding } from "../../model/finding";
import { inLines } from "../../model/laid-out";
import { textAt } from "../../model/value";
import { FileInProject } from "../../project/file-in-project";
import type { Importables, ImportChoices, Imported, ImportedTool, NewFile, Refusal } from "../../protocol";
import { isTooLarge, MAX_SIZE } from "../../syntax/parse";
import { snippetIn } from "../../text/snippets";
import { nearest } from "../../text/spelling";
import { didYouMean, listOf, tick } from "../../text/words";
import { Choices } from "./choices";

export interface Source extends Importables {
  /** The requests that `names` pick, by a tool's name or an `operationId`. No names pick them all. */
  pick(names?: readonly string[]): Importables["requests"] | Refusal;
  /** Stops once it has `most` tools. */
  convert(choices?: ImportChoices, most?: number): Imported | Refusal;
}

const METHODS = ["GET", "POST", "PUT", "PATCH", "DELETE"];
/** Models choose and fill in larger tools less well. */
const MOST_ARGUMENTS = 15;
const TOO_MANY = `It has over ${MOST_ARGUMENTS} arguments, which is hard on a model. Leave out the optional ones with --required-only, or give some a value with --fill NAME=TEXT.`;

/** The findings of a file that belongs to no project. */
export function checkAlone({ name, text }: NewFile): readonly Finding[] {
  const [project, document] = [createProject("/"), lower(`/${name}`, text)];
  project.set(document);
  return check(new FileInProject(document, project));
}

function writerFor(text: string, platform: string | undefined): Writer {
  const nameOf = (writer: Writer) => writer.platform.toLowerCase();
  if (platform !== undefined)
    return (
      WRITERS.find((each) => nameOf(each) === platform.toLowerCase()) ??
      refuse(`there is no platform ${tick(platform)}. Choose ${listOf(WRITERS.map(nameOf), "or")}`)
    );
  return (snippetIn(text) && WRITERS.find(({ marks }) => marks?.test(text))) || WRITERS[0];
}

function scenariosOf(name: string, request: ImportedRequest, written: WrittenTool, note: Note): NewFile | undefined {
  const { sampleReply } = request;
  const content = sampleReply && attempt(() => scenarioFile(request, sampleReply, written));
  if (content instanceof Unimportable) return void note(`It has no scenario: ${content.message}.`);
  return content ? { name: `${name}.scenarios.json`, text: `${inLines(content)}\n` } : undefined;
}

/** The tool, and a sentence for each secret or variable that it needs. */
function toolOf({ name, description }: SourceRequest, request: ImportedRequest, writer: Writer, note: Note) {
  if (!METHODS.includes(request.method)) refuse(`${writer.platform} cannot send a ${tick(request.method)} request`);
  const written = writer.write({ name, description }, request, note);
  const file = { name: `${name}.tool.json`, text: `${inLines(written.tool)}\n` };
  // The rules know best what else a platform refuses, such as a header that is not ASCII.
  for (const { severity, message } of checkAlone(file)) {
    if (severity === "error") refuse(message.replace(/\.$/, ""));
    if (severity === "warning") note(message);
  }
  const args = [...written.arguments.values()].map(({ name, required, schema }) => ({
    name,
    required,
    description: textAt(schema, "description") ?? "",
  }));
  const tool: ImportedTool = { name, arguments: args, file, scenarios: scenariosOf(name, request, written, note) };
  const needs = [...written.needs].map(
    ([what, { holds }]) => `On ${writer.platform}, set ${what}${holds ? ` to ${holds}` : ""}.`,
  );
  return { tool, needs };
}

function convert(requests: readonly SourceRequest[], writer: Writer, given: ImportChoices, most: number): Imported {
  const choices = new Choices(given, writer);
  const tools: ImportedTool[] = [];
  const skipped: string[] = [];
  const toolsByNote = new Map<string, string[]>();
  const needs = new Set<string>();
  for (const request of requests) {
    if (tools.length === most) break;
    const { name, line } = request;
    const notes = new Set<string>();
    const note: Note = (sentence) => notes.add(sentence);
    const result = attempt(() => toolOf(request, choices.applyTo(name, request.read(note)), writer, note));
    if (result instanceof Unimportable) {
      skipped.push(`Skipped ${tick(name)} (${line}): ${result.message}.`);
      continue;
    }
    tools.push(result.tool);
    if (result.tool.arguments.length > MOST_ARGUMENTS && !given.requiredOnly && !given.isReviewed) note(TOO_MANY);
    for (const need of result.needs) needs.add(need);
    for (const sentence of notes) entry(toolsByNote, sentence, () => []).push(name);
  }
  if (tools.length > 0 && tools.length < most) choices.refuseUnused();
  const notes = [...toolsByNote].map(([note, names]) =>
    requests.length > 1 ? `${listOf(names, "and", 5)}: ${note}` : note,
  );
  return { tools, remarks: [...skipped, ...notes, ...needs], skipped: skipped.length };
}

function picked(all: readonly SourceRequest[], wanted: readonly string[] = []): readonly SourceRequest[] {
  const names = new Set(all.map(({ name }) => name));
  // An id in snake case counts too, since the tool's name may be a shorter form of it.
  const namesOf = ({ name, id }: SourceRequest) => [
    name,
    ...(id ? [id, snakeCase(id)].filter((each) => !names.has(each)) : []),
  ];
  const known = new Set(all.flatMap(namesOf));
  const unknown = wanted.find((name) => !known.has(name));
  if (unknown !== undefined)
    refuse(
      `no request is called ${tick(unknown)}. ${didYouMean(nearest(unknown, [...known])) || "--list shows their names"}`,
    );
  const isWanted = new Set(wanted);
  return wanted.length === 0 ? all : all.filter((request) => namesOf(request).some((name) => isWanted.has(name)));
}

function orRefusal<T>(work: () => T): T | Refusal {
  const result = attempt(work);
  return result instanceof Unimportable ? { refusal: result.message } : result;
}

/** With no `platform`, the text decides. A refusal is a clause, such as "it is empty". */
export const readSource = (text: string, platform?: string): Source | Refusal =>
  orRefusal((): Source => {
    if (isTooLarge(text)) refuse(`it is over ${MAX_SIZE}`);
    const writer = writerFor(text, platform);
    const unique = new UniqueNames(writer.reservedNames);
    const all = requestsIn(text, writer.roots).map((request) => ({ ...request, name: unique.take(request.name) }));
    const listed = (requests: readonly SourceRequest[]) => requests.map(({ read: _, ...importable }) => importable);
    return {
      platforms: [...new Set([writer, ...WRITERS])].map((each) => each.platform),
      requests: listed(all),
      pick: (names) => orRefusal(() => listed(picked(all, names))),
      convert: (choices = {}, most = Infinity) =>
        orRefusal(() => convert(picked(all, choices.names), writer, choices, most)),
    };
  });
