// Finds where in a tool a failure lies, and which values a call was missing.
import { type Document, readsOf } from "../../model/document";
import { readSpan } from "../../model/spans";
import { dig } from "../../model/value";
import type { PlaceInTool } from "../../protocol/testing";
import type { Failure } from "../../run/failure";
import { lineAndColumnAt } from "../../syntax/lines";
import { markOf, type Span } from "../../syntax/node";
import { placeOf } from "../../syntax/sources";
import { baseName, referenceFrom } from "../../text/paths";
import { listOf, tick } from "../../text/words";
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

/** Says which tools write a key that outlives a run, and whether they have run by the end of `stage`. */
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
  const state =
    ran.length > 0
      ? `, but ${ran.length === writers.length ? "did" : `${names(ran)} did`} not in this call`
      : `, and ${writers.length > 1 ? "have" : "has"} not run yet`;
  return `${names(writers)} ${writers.length > 1 ? "write" : "writes"} it${state}`;
}

/** The first read of each key that other tools should have written, and that had no value. */
function missingReads(stage: Stage, toolRun: ToolRun, withTests: boolean) {
  const { run, given, document } = toolRun;
  const written = new Set<string>();
  return run.steps.flatMap(({ path, published = [] }) => {
    const step = stepAt(toolRun, path);
    const missing = (step ? readsOf(step) : []).flatMap((read) => {
      const [{ root, known }, [key]] = [read, read.path];
      if (known?.reach !== "project" || known.secret || key === undefined) return [];
      // A tool that tests for a key goes on without it, so only its own turn is explained by that.
      if (step?.tests === read && !withTests) written.add(`${root}.${key}`);
      if (written.has(`${root}.${key}`) || dig(given, [root, key]) !== undefined) return [];
      return {
        stage,
        root,
        key,
        place: placeAt(document, readSpan(read)),
        reader: runName(toolRun),
      };
    });
    for (const { store, key } of published) written.add(`${store}.${key}`);
    return missing;
  });
}

const MOST_MISSING = 3;

/** The values that were missing where the last of `stages` went wrong, each with the tools that write it. */
export function missingValues(test: TestRun, stages: readonly Stage[], found: readonly Mismatch[]): MissingValue[] {
  const last = stages.at(-1) as Stage;
  const suspects = last.turn ? [last] : stages;
  // An agent's texts often read a value that may be missing, which explains only a difference in a text.
  const isAboutText = found.some(({ path: [part = ""] }) => part !== "requests" && !test.dialect.roots.has(part));
  const messages = new Map<string, MissingValue>();
  for (const each of suspects) {
    for (const toolRun of each.runs) {
      if (toolRun.tool.role === "prose" && !isAboutText) continue;
      for (const { stage, root, key, place, reader } of missingReads(each, toolRun, !!last.turn && !toolRun.label)) {
        const name = `${root}.${key}`;
        const message = () =>
          `${reader} reads ${tick(name)}, which has no value. ${writersText(test, stage, root, key)}`;
        if (!messages.has(name)) messages.set(name, { stage, message: message(), place });
      }
    }
  }
  for (const { path, actual } of found) {
    const [root = "", key] = path;
    if (actual !== ABSENT || key === undefined || path.length > 2 || test.dialect.roots.get(root)?.reach !== "project")
      continue;
    const message = `${tick(`${root}.${key}`)} has no value. ${writersText(test, last, root, key)}`;
    if (!messages.has(`${root}.${key}`)) messages.set(`${root}.${key}`, { stage: last, message });
  }
  return [...messages.values()].slice(0, MOST_MISSING);
}
