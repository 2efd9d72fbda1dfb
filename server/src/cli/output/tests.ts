// What `test` found, and its text for people.
import { counted, NO_VALUE, type TestFailure, type TestReport, type ToolCoverage, turnText, type Update } from "#core";
import { positionsIn } from "../../service/findings";
import type { Unreadable } from "../../service/targets";
import { printable, styled } from "../terminal";
import { unreadableMessage } from "./annotations";
import { shortDiff } from "./short-diff";

export interface FileReport extends TestReport {
  readonly file: string;
  readonly text: string;
  readonly updates?: readonly Update[];
}

/** What bears on a whole run, beside its files of scenarios. */
export interface Overview {
  readonly unreadable: readonly Unreadable[];
  /** The tools that have no scenario. */
  readonly untested: readonly { readonly file: string; readonly tool: string | undefined }[];
  readonly coverage?: { readonly reached: number; readonly operations: number };
}

export function tally(reports: readonly TestReport[]): { passed: number; failed: number } {
  const results = reports.flatMap((report) => report.results);
  const failed = results.filter(({ failures }) => failures.length > 0).length;
  return { passed: results.length - failed, failed };
}

/** By tool, the operations that no scenario of a file ran. */
export const gapsIn = ({ coverage, blocked }: TestReport): ToolCoverage[] =>
  (blocked ? [] : coverage)
    .map((tool) => ({ ...tool, operations: tool.operations.filter(({ runs }) => runs === 0) }))
    .filter(({ operations }) => operations.length > 0);

const indented = (lines: readonly string[], by = 2) => lines.map((line) => " ".repeat(by) + line);

/** The first line says what failed. */
export function failureLines({ message, turn, path, note, lines }: TestFailure): string[] {
  if (path === undefined || !lines) return [printable(message)];
  const isDiff = `${lines.expected}${lines.actual}`.includes("\n");
  const head = `${turn ? `${turnText(turn)}: ` : ""}${path}${note ? `: ${note}` : ""}${isDiff ? " (- expected, + actual)" : ""}`;
  return [printable(head), ...indented(shortDiff(lines.expected, lines.actual, ["expected: ", "actual:   "]))];
}

function changeLines({ turn, path, expected, actual, lines }: Update["changes"][number]): string[] {
  const side = (text: string, value: string) => (value === NO_VALUE ? undefined : text);
  const diff = shortDiff(side(lines.expected, expected), side(lines.actual, actual), ["- ", "+ "]);
  return [printable(`${turn ? `${turnText(turn)}: ` : ""}${path}`), ...indented(diff)];
}

export const updateLines = ({ file, updates = [] }: FileReport): string[] =>
  updates.flatMap(({ name, changes, cause, refusal }) => {
    const scenario = printable(`“${name}” in ${file}`);
    if (refusal !== undefined) return [`Did not update ${scenario}: ${printable(refusal)}`];
    const failure = cause === undefined ? [] : [styled("red", `The run that is recorded fails: ${printable(cause)}`)];
    return [`Updated ${scenario}`, ...indented([...failure, ...changes.flatMap(changeLines)])];
  });

function fileText(report: FileReport): string {
  const { file, text, results } = report;
  const positionOf = positionsIn(text);
  const lines = results.flatMap(({ name, failures }) => [
    `${failures.length > 0 ? styled("red", "FAIL") : styled("green", "ok  ")} ${printable(name)}`,
    ...failures.flatMap((failure) => {
      const { line, column } = positionOf(failure.span.start);
      const [head, ...details] = failureLines(failure);
      return indented([`${printable(file)}:${line}:${column}: ${head}`, ...details], 5);
    }),
  ]);
  const gaps = gapsIn(report)
    .filter(({ scenarios }) => scenarios > 0)
    .map(({ tool = "the tool", operations }) => {
      const list = operations.map(({ path, kind }) => `${path} (${kind})`).join(", ");
      return styled("gray", printable(`No scenario reached these operations of ${tool}: ${list}`));
    });
  return [styled("bold", printable(file)), ...indented([...lines, ...gaps]), ""].join("\n");
}

export const untestedNames = ({ untested }: Overview): string[] =>
  untested.map(({ file, tool }) => printable(tool ? `${file} (${tool})` : file));

/** Rounded down, so that a share which falls short never looks like enough. */
const percentOf = ({ reached, operations }: NonNullable<Overview["coverage"]>): number =>
  operations === 0 ? 100 : Math.floor((reached * 1000) / operations) / 10;

export function coverageText(coverage: NonNullable<Overview["coverage"]>): string {
  return `Scenarios reach ${coverage.reached} of ${counted(coverage.operations, "operation")} (${percentOf(coverage)}%)`;
}

export function summaryText(reports: readonly FileReport[], { unreadable }: Overview): string {
  const { passed, failed } = tally(reports);
  const unread = unreadable.length > 0 ? `, ${counted(unreadable.length, "file")} could not be read` : "";
  return `${passed} passed, ${failed} failed${unread}`;
}

export function testsAsText(reports: readonly FileReport[], overview: Overview = { unreadable: [], untested: [] }) {
  const block = (lines: readonly string[]) => (lines.length > 0 ? [[...lines, ""].join("\n")] : []);
  const { unreadable, untested } = overview;
  return [
    ...block(reports.flatMap(updateLines)),
    ...reports.map(fileText),
    ...unreadable.flatMap((error) =>
      block([styled("bold", printable(error.file)), `  ${printable(unreadableMessage(error))}`]),
    ),
    ...block(untested.length > 0 ? ["These tools have no scenarios:", ...indented(untestedNames(overview))] : []),
    summaryText(reports, overview),
  ].join("\n");
}
