// The formats of `test` that programs read.

import { type FileReport, type TestOutcome, tally } from "../../service/test";
import { printable } from "../terminal";
import { annotation, unreadableAnnotation, unreadableMessage } from "./annotations";
import { unreadableRecords } from "./for-programs";
import { failureLines, summaryText } from "./tests";

export function testsAsJson({ reports, unreadable, untested, coverage }: TestOutcome): string {
  const scenarios = reports.flatMap(({ file, results }) =>
    results.map(({ name, failures }) => ({
      file,
      name,
      passed: failures.length === 0,
      failures: failures.map(({ message, turn, path, expected, actual, start, inTool }) => ({
        message,
        turn: turn?.number,
        path,
        expected,
        actual,
        start,
        inTool,
      })),
    })),
  );
  const unreached = reports.flatMap(({ file, unreached = [] }) =>
    unreached.flatMap(({ tool, operations }) => operations.map((operation) => ({ file, tool, ...operation }))),
  );
  const updates = reports.flatMap(({ file, updates = [] }) =>
    updates.map(({ name, changes, cause, missing, refusal }) => ({
      file,
      name,
      changes: changes.map(({ turn, path, expected, actual }) => ({
        turn: turn?.number,
        path,
        before: expected,
        after: actual,
      })),
      cause,
      missing,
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

export function testsAsJunit({ reports, unreadable }: TestOutcome): string {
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

export function testsAsGithub(outcome: TestOutcome): string {
  const failures = outcome.reports.flatMap(({ file, results }) =>
    results.flatMap(({ name, failures }) =>
      failures.map((failure) => {
        const { start, end } = failure;
        return annotation({ level: "error", file, title: name, message: failureLines(failure).join("\n"), start, end });
      }),
    ),
  );
  const untested = outcome.untested.map(({ file, tool = "This tool" }) =>
    annotation({ level: "notice", file, title: "no scenarios", message: `${tool} has no scenarios.` }),
  );
  const unread = outcome.unreadable.map(unreadableAnnotation);
  return [...unread, ...failures, ...untested, summaryText(outcome)].join("\n");
}
