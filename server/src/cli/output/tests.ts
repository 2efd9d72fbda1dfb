// The formats of `test`.
import { groupBy, type TestReport } from "#core";
import { printable, styled } from "../terminal";
import { positionsIn } from "./findings";

export interface FileReport extends TestReport {
  readonly file: string;
  readonly text: string;
}

export function tally(reports: readonly TestReport[]): { passed: number; failed: number } {
  const results = reports.flatMap((report) => report.results);
  const failed = results.filter(({ failures }) => failures.length > 0).length;
  return { passed: results.length - failed, failed };
}

function fileText({ file, text, results, unreached }: FileReport): string {
  const positionOf = positionsIn(text);
  const lines = results.flatMap(({ name, failures }) => [
    `  ${failures.length > 0 ? styled("red", "FAIL") : styled("green", "ok  ")} ${printable(name)}`,
    ...failures.flatMap(({ span, message, path, expected, actual }) => {
      const { line, column } = positionOf(span.start);
      const details = path === undefined ? [] : [`  expected: ${expected}`, `  actual:   ${actual}`];
      return [`${file}:${line}:${column}: ${path ?? message}`, ...details].map((each) => `       ${printable(each)}`);
    }),
  ]);
  const gaps = [...groupBy(unreached, ({ tool }) => tool ?? "the tool")].map(([tool, steps]) =>
    styled(
      "gray",
      printable(
        `  No scenario reached these operations of ${tool}: ${steps.map(({ path, kind }) => `${path} (${kind})`).join(", ")}`,
      ),
    ),
  );
  return [styled("bold", printable(file)), ...lines, ...gaps, ""].join("\n");
}

export function testsAsText(reports: readonly FileReport[]): string {
  const { passed, failed } = tally(reports);
  return [...reports.map(fileText), `${passed} passed, ${failed} failed`].join("\n");
}

export function testsAsJson(reports: readonly FileReport[]): string {
  const scenarios = reports.flatMap(({ file, text, results }) => {
    const positionOf = positionsIn(text);
    return results.map(({ name, failures }) => ({
      file,
      name,
      passed: failures.length === 0,
      failures: failures.map(({ span, ...failure }) => ({ ...failure, start: positionOf(span.start) })),
    }));
  });
  const unreached = reports.flatMap(({ file, unreached }) => unreached.map((step) => ({ file, ...step })));
  return JSON.stringify({ ...tally(reports), scenarios, unreached }, null, 2);
}

const xml = (text: string) =>
  printable(text.toWellFormed())
    .replace(/[\uFFFE\uFFFF]/g, "\uFFFD")
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

export function testsAsJunit(reports: readonly FileReport[]): string {
  const counts = (some: readonly FileReport[]) => {
    const { passed, failed } = tally(some);
    return `tests="${passed + failed}" failures="${failed}"`;
  };
  const suites = reports.flatMap((report) => [
    `  <testsuite name="${xml(report.file)}" ${counts([report])}>`,
    ...report.results.map(({ name, failures }) => {
      const messages = failures.map(({ message }) => xml(message));
      const failure = messages.length > 0 ? `<failure message="${messages[0]}">${messages.join("\n")}</failure>` : "";
      return `    <testcase classname="${xml(report.file)}" name="${xml(name)}">${failure}</testcase>`;
    }),
    "  </testsuite>",
  ]);
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="tooldef" ${counts(reports)}>`,
    ...suites,
    "</testsuites>",
  ].join("\n");
}
