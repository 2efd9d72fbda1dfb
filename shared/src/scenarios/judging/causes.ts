// Finds where in a tool a failure lies, and which values a call was missing.
import { entry } from "../../collections";
import { type Document, type Read, readsOf } from "../../model/document";
import { readSpan } from "../../model/spans";
import { dig, fieldsOf } from "../../model/value";
import type { PlaceInTool } from "../../protocol/testing";
import type { Failure } from "../../run/failure";
import { lineAndColumnAt } from "../../syntax/lines";
import { markOf, type Span } from "../../syntax/node";
import { placeOf } from "../../syntax/sources";
import { baseName, referenceFrom } from "../../text/paths";
import { listOf, sentences, tick } from "../../text/words";
import { runsOf, type Stage, stepAt, type TestRun, type ToolRun } from "../test-run";
import type { Mismatch } from "./expectation";
import { ABSENT } from "./matching";

export const runName = ({ tool, label, document }: ToolRun): string =>
  label ?? tick(tool.name?.value ?? baseName(document.path));

function placeAt({ path, syntax }: Document, span: Span): PlaceInTool {
  const { source, start } = placeOf(syntax.sources, span);
  return { path: source?.path ?? path, ...lineAndColumnAt(source?.text ?? syntax.text, start) };
}

export function placeOfFailure({ document }: ToolRun, failure: Failure | undefined): PlaceInTool | undefined {
  const { node, thrownAt } = failure?.place ?? {};
  if (!thrownAt) return node && placeAt(document, markOf(node));
  const { line, column, file } = thrownAt;
  const source = document.syntax.sources?.find(({ path }) => referenceFrom(document.path, path) === file);
  return { path: source?.path ?? document.path, line, column };
}

export interface MissingValue {
  readonly stage: Stage;
  readonly message: string;
  readonly place?: PlaceInTool;
}

/** Says which tools write a key that outlives a run, and whether they have written it by the end of `stage`. */
function writersText(test: TestRun, stage: Stage, root: string, key: string): string {
  const { file } = test;
  const facts = [...file.facts(`supplies ${root}`, key)];
  const writers = facts.flatMap(({ path, tool }) => {
    const found = tool === undefined ? undefined : file.documentAt(path)?.tools[tool];
    return found ? { path, name: found.name?.value ?? baseName(path) } : [];
  });
  if (writers.length === 0)
    return facts.length > 0 ? "No tool writes it, so put it in the scenario's `given`" : "No tool writes it";
  const earlier = runsOf({ ...test, stages: test.stages.slice(0, test.stages.indexOf(stage) + 1) });
  const ran = writers.filter(({ path, name }) =>
    earlier.some((each) => each.document.path === path && (each.tool.name?.value ?? baseName(path)) === name),
  );
  const names = (some: typeof writers) => listOf(some.map(({ name }) => name));
  const opening = `${names(writers)} ${writers.length > 1 ? "write" : "writes"} it`;
  if (stage.runs.some(({ run }) => run.stores.get(root)?.has(key))) return `${opening}, but only after that`;
  return ran.length > 0
    ? `${opening}, but ${ran.length === writers.length ? "did" : `${names(ran)} did`} not in this call`
    : `${opening}, and ${writers.length > 1 ? "have" : "has"} not run yet`;
}

/** The reads of a run that found no value, of keys that other tools should have written. */
function missingReads(toolRun: ToolRun, countsTests: boolean): Read[] {
  const known = new Set<string>();
  return toolRun.run.steps.flatMap(({ path, published = [] }) => {
    const step = stepAt(toolRun, path);
    const missing = (step ? readsOf(step) : []).filter((read) => {
      const [key] = read.path;
      if (read.known?.reach !== "project" || read.known.secret || key === undefined) return false;
      if (step?.tests === read && !countsTests) known.add(`${read.root}.${key}`);
      return !known.has(`${read.root}.${key}`) && dig(toolRun.given, [read.root, key]) === undefined;
    });
    for (const { store, key } of published) known.add(`${store}.${key}`);
    return missing;
  });
}

const MOST_MISSING = 3;

/** The values that were missing where the last of `stages` went wrong, each with the tools that write it. */
export function missingValues(test: TestRun, stages: readonly Stage[], found: readonly Mismatch[]): MissingValue[] {
  const last = stages.at(-1) as Stage;
  const values = new Map<string, MissingValue>();
  // An agent's texts often read a value that may be missing, which explains only a difference in a text.
  const isAboutText = found.some(({ path: [part = ""] }) => part !== "requests" && !test.dialect.roots.has(part));
  for (const stage of last.turn ? [last] : stages) {
    for (const toolRun of stage.runs.filter(({ tool }) => tool.role !== "prose" || isAboutText)) {
      // A tool that tests for a key goes on without it. That explains a difference only in the tool's own turn.
      for (const read of missingReads(toolRun, last.turn !== undefined && !toolRun.label)) {
        const [{ root }, [key = ""]] = [read, read.path];
        entry(values, `${root}.${key}`, () => {
          const present = listOf(fieldsOf(toolRun.given.get(root)).keys());
          const message = sentences(
            `${runName(toolRun)} reads ${tick(`${root}.${key}`)}, which has no value.`,
            `${writersText(test, stage, root, key)}.`,
            present && `At this point, ${tick(root)} has ${present}.`,
          );
          return { stage, message, place: placeAt(toolRun.document, readSpan(read)) };
        });
      }
    }
  }
  for (const { path, actual } of found) {
    const [root = "", key = ""] = path;
    if (actual !== ABSENT || path.length !== 2 || test.dialect.roots.get(root)?.reach !== "project") continue;
    const name = `${root}.${key}`;
    entry(values, name, () => ({
      stage: last,
      message: `${tick(name)} has no value. ${writersText(test, last, root, key)}.`,
    }));
  }
  return [...values.values()].slice(0, MOST_MISSING);
}
