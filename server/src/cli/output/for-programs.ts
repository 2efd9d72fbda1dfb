// The formats of `check` that programs read.

import { explain, RULES, type Severity, summaryOf } from "#core";
import { version } from "../../../../package.json";
import type { FileError } from "../../host/files/files";
import { hide, shownPath } from "../terminal";
import { annotation, repositoryPath, unreadableAnnotation, unreadableMessage } from "./annotations";
import type { CheckResult } from "./findings";
import { summary } from "./text";

/** Undefined where there are none, so that JSON leaves the field out. */
export const unreadableRecords = (errors: readonly FileError[]) =>
  errors.length > 0 ? errors.map(({ path, message }) => ({ file: shownPath(path), reason: message })) : undefined;

export function asJson({ files, findings, unreadable }: CheckResult): string {
  const listed = findings.map(({ file, rule, severity, message, start, end, fixable }) => ({
    file,
    code: rule.code,
    severity,
    message: hide(message),
    start,
    end,
    fixable,
  }));
  return JSON.stringify({ files, findings: listed, unreadable: unreadableRecords(unreadable) }, null, 2);
}

const levelOf = <T>(severity: Severity, lowest: T) =>
  severity === "error" || severity === "warning" ? severity : lowest;

export function asGithub(result: CheckResult): string {
  const lines = result.findings.map(({ file, rule, severity, message, start, end }) =>
    annotation({ level: levelOf(severity, "notice" as const), file, title: rule.code, message, start, end }),
  );
  return [...result.unreadable.map(unreadableAnnotation), ...lines, summary(result)].join("\n");
}

/** In any SARIF message, a single brace starts a placeholder. */
const doubled = (text: string) => text.replace(/[{}]/g, "$&$&");

/** In that of a result, square brackets also make a link. */
const messageOf = (text: string) => ({ text: doubled(hide(text)).replace(/\[(?=[^[\]]*\]\()/g, "\\[") });

function locationOf(file: string, region?: object) {
  const uri = repositoryPath(file).toWellFormed().split("/").map(encodeURIComponent).join("/");
  return { physicalLocation: { artifactLocation: { uri }, region } };
}

export function asSarif({ findings, unreadable }: CheckResult): string {
  const codes = [...RULES.keys()];
  const rules = [...RULES.values()].map((rule) => ({
    id: rule.code,
    shortDescription: { text: doubled(summaryOf(rule)) },
    fullDescription: { text: doubled(rule.explanation) },
    help: { text: doubled(rule.explanation), markdown: doubled(explain(rule)) },
    defaultConfiguration: { level: levelOf(rule.severity, "note") },
  }));
  const results = findings.map(({ file, rule, severity, message, start, end }) => ({
    ruleId: rule.code,
    ruleIndex: codes.indexOf(rule.code),
    level: levelOf(severity, "note"),
    message: messageOf(message),
    locations: [
      locationOf(file, { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column }),
    ],
  }));
  const toolExecutionNotifications = unreadable.map((error) => ({
    level: "error",
    message: messageOf(`${repositoryPath(error.path)}: ${unreadableMessage(error)}`),
    locations: [locationOf(error.path)],
  }));
  const run = {
    tool: { driver: { name: "tooldef", version, rules } },
    invocations: [{ executionSuccessful: unreadable.length === 0, toolExecutionNotifications }],
    columnKind: "utf16CodeUnits",
    results,
  };
  return JSON.stringify(
    { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] },
    null,
    2,
  );
}
