// What `test` found, and its text for people.
import { counted, type Discrepancy, inTurn, NO_VALUE } from "#core";
import { type FileReport, type LocatedFailure, type TestOutcome, tally } from "../../service/test";
import { printable, styled } from "../terminal";
import { unreadableMessage } from "./annotations";
import { shortDiff } from "./short-diff";

type Shown = Pick<TestOutcome, "reports" | "unreadable" | "untested">;

const indented = (lines: readonly string[], by = 2) => lines.map((line) => " ".repeat(by) + line);

const subjectOf = ({ turn, path = "" }: Partial<Discrepancy>) => inTurn(turn, path);

/** The first line says what failed. */
export function failureLines(failure: LocatedFailure): string[] {
  const { message, note, lines, inTool } = failure;
  const place = inTool ? [printable(`see ${inTool.file}:${inTool.start.line}:${inTool.start.column}`)] : [];
  if (!lines) return [printable(message), ...indented(place)];
  const isDiff = `${lines.expected}${lines.actual}`.includes("\n");
  const head = `${subjectOf(failure)}${note ? `: ${note}` : ""}${isDiff ? " (- expected, + actual)" : ""}`;
  return [printable(head), ...indented(shortDiff(lines.expected, lines.actual, ["expected: ", "actual:   "]))];
}

function changeLines(change: Discrepancy): string[] {
  const side = (name: "expected" | "actual") => (change[name] === NO_VALUE ? undefined : change.lines[name]);
  return [printable(subjectOf(change)), ...indented(shortDiff(side("expected"), side("actual"), ["- ", "+ "]))];
}

export const updateLines = ({ file, updates = [] }: FileReport): string[] =>
  updates.flatMap(({ name, changes, cause, missing = [], refusal }) => {
    const scenario = printable(`“${name}” in ${file}`);
    if (refusal !== undefined) return [`Did not update ${scenario}: ${printable(refusal)}`];
    const failure = cause === undefined ? [] : [styled("red", `The run that is recorded fails: ${printable(cause)}`)];
    return [
      `Updated ${scenario}`,
      ...indented([
        ...failure,
        ...missing.map((each) => styled("yellow", `Check this: ${printable(each)}`)),
        ...changes.flatMap(changeLines),
      ]),
    ];
  });

function fileText({ file, results, unreached = [] }: FileReport): string {
  const lines = results.flatMap(({ name, failures }) => [
    `${failures.length > 0 ? styled("red", "FAIL") : styled("green", "ok  ")} ${printable(name)}`,
    ...failures.flatMap((failure) => {
      const { line, column } = failure.start;
      const [head, ...details] = failureLines(failure);
      return indented([`${printable(file)}:${line}:${column}: ${head}`, ...details], 5);
    }),
  ]);
  const gaps = unreached
    .filter(({ hasScenarios }) => hasScenarios)
    .map(({ tool = "the tool", operations }) => {
      const list = operations.map(({ path, kind }) => `${path} (${kind})`).join(", ");
      return styled("gray", printable(`No scenario reached these operations of ${tool}: ${list}`));
    });
  return [styled("bold", printable(file)), ...indented([...lines, ...gaps]), ""].join("\n");
}

export const untestedNames = ({ untested }: Shown): string[] =>
  untested.map(({ file, tool }) => printable(tool ? `${file} (${tool})` : file));

/** Rounded down, so that a share which falls short never looks like enough. */
const percentOf = ({ reached, operations }: TestOutcome["coverage"]): number =>
  operations === 0 ? 100 : Math.floor((reached * 1000) / operations) / 10;

export function coverageText(coverage: TestOutcome["coverage"]): string {
  return `Scenarios reach ${coverage.reached} of ${counted(coverage.operations, "operation")} (${percentOf(coverage)}%)`;
}

export function summaryText({ reports, unreadable }: Shown): string {
  const { passed, failed } = tally(reports);
  const unread = unreadable.length > 0 ? `, ${counted(unreadable.length, "file")} could not be read` : "";
  return `${passed} passed, ${failed} failed${unread}`;
}

export function testsAsText(outcome: Shown): string {
  const block = (lines: readonly string[]) => (lines.length > 0 ? [[...lines, ""].join("\n")] : []);
  const { reports, unreadable, untested } = outcome;
  return [
    ...block(reports.flatMap(updateLines)),
    ...reports.map(fileText),
    ...unreadable.flatMap((error) =>
      block([styled("bold", printable(error.file)), `  ${printable(unreadableMessage(error))}`]),
    ),
    ...block(untested.length > 0 ? ["These tools have no scenarios:", ...indented(untestedNames(outcome))] : []),
    summaryText(outcome),
  ].join("\n");
}
