// The formats of `test` that programs read.

import { positionsIn } from "../../service/findings";
import { printable } from "../terminal";
import { annotation, unreadableAnnotation, unreadableMessage } from "./annotations";
import { unreadableRecords } from "./for-programs";
import { type FileReport, failureLines, gapsIn, type Overview, summaryText, tally } from "./tests";

export function testsAsJson(reports: readonly FileReport[], { unreadable, untested, coverage }: Overview): string {
  const scenarios = reports.flatMap(({ file, text, results }) => {
    const positionOf = positionsIn(text);
    return results.map(({ name, failures }) => ({
      file,
      name,
      passed: failures.length === 0,
      failures: failures.map(({ span, message, path, expected, actual }) => ({
        message,
        path,
        expected,
        actual,
        start: positionOf(span.start),
      })),
    }));
  });
  const unreached = reports.flatMap((report) =>
    gapsIn(report).flatMap(({ tool, operations }) =>
      operations.map(({ path, kind }) => ({ file: report.file, tool, path, kind })),
    ),
  );
  const updates = reports.flatMap(({ file, updates = [] }) =>
    updates.map(({ name, changes, cause, refusal }) => ({
      file,
      name,
      changes: changes.map(({ path, expected, actual }) => ({ path, before: expected, after: actual })),
      cause,
      refusal,
    })),
  );
  const rest = {
    unreached,
    untested,
    coverage,
    updates: updates.length > 0 ? updates : undefined,
    unreadable: unreadableRecords(unreadable),
  };
  return JSON.stringify({ ...tally(reports), scenarios, ...rest }, null, 2);
}

const xml = (text: string) =>
  printable(text.toWellFormed())
    .replace(/[\uFFFE\uFFFF]/g, "\uFFFD")
    .replace(/[<>&"]/g, (character) => `&#${character.charCodeAt(0)};`);

export function testsAsJunit(reports: readonly FileReport[], { unreadable }: Overview): string {
  const counts = (some: readonly FileReport[], errors: number) => {
    const { passed, failed } = tally(some);
    return `tests="${passed + failed + errors}" failures="${failed}" errors="${errors}"`;
  };
  const suite = (file: string, numbers: string, cases: readonly (readonly [name: string, content: string])[]) => [
    `  <testsuite name="${xml(file)}" ${numbers}>`,
    ...cases.map(
      ([name, content]) => `    <testcase classname="${xml(file)}" name="${xml(name)}">${content}</testcase>`,
    ),
    "  </testsuite>",
  ];
  const suites = reports.flatMap((report) => {
    const cases = report.results.map(({ name, failures }) => {
      const messages = failures.map(({ message }) => xml(message));
      return [name, messages[0] ? `<failure message="${messages[0]}">${messages.join("\n")}</failure>` : ""] as const;
    });
    return suite(report.file, counts([report], 0), cases);
  });
  const unread = unreadable.flatMap((error) => {
    const { file } = error;
    return suite(file, counts([], 1), [[file, `<error message="${xml(unreadableMessage(error))}"/>`]]);
  });
  return [
    '<?xml version="1.0" encoding="UTF-8"?>',
    `<testsuites name="tooldef" ${counts(reports, unreadable.length)}>`,
    ...suites,
    ...unread,
    "</testsuites>",
  ].join("\n");
}

export function testsAsGithub(reports: readonly FileReport[], overview: Overview): string {
  const failures = reports.flatMap(({ file, text, results }) => {
    const positionOf = positionsIn(text);
    return results.flatMap(({ name, failures }) =>
      failures.map((failure) => {
        const [start, end] = [positionOf(failure.span.start), positionOf(failure.span.end)];
        return annotation({ level: "error", file, title: name, message: failureLines(failure).join("\n"), start, end });
      }),
    );
  });
  const untested = overview.untested.map(({ file, tool = "This tool" }) =>
    annotation({ level: "notice", file, title: "no scenarios", message: `${tool} has no scenarios.` }),
  );
  const unread = overview.unreadable.map(unreadableAnnotation);
  return [...unread, ...failures, ...untested, summaryText(reports, overview)].join("\n");
}
