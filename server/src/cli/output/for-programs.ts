// The formats of `check` that programs read.

import { explain, RULES, type Severity, summaryOf } from "#core";
import { version } from "../../../../package.json";
import type { CheckResult } from "../../service/check";
import type { Unreadable } from "../../service/targets";
import { annotation, repositoryPath, unreadableAnnotation, unreadableMessage } from "./annotations";
import { summary } from "./text";

/** Undefined if every file could be read, so that the JSON leaves the field out. */
export const unreadableRecords = (all: readonly Unreadable[]) => (all.length > 0 ? all : undefined);

export function asJson({ files, findings, unreadable }: CheckResult): string {
  const listed = findings.map(({ excerpt: _, ...finding }) => finding);
  return JSON.stringify({ files, findings: listed, unreadable: unreadableRecords(unreadable) }, null, 2);
}

const levelOf = <T>(severity: Severity, lowest: T) =>
  severity === "error" || severity === "warning" ? severity : lowest;

export function asGithub(result: CheckResult, ending = summary(result)): string {
  const lines = result.findings.map(({ file, code, severity, message, start, end }) =>
    annotation({ level: levelOf(severity, "notice" as const), file, title: code, message, start, end }),
  );
  return [...result.unreadable.map(unreadableAnnotation), ...lines, ending].join("\n");
}

/** In any SARIF message, a single brace starts a placeholder. */
const doubled = (text: string) => text.replace(/[{}]/g, "$&$&");

/** In a result's message, square brackets also make a link. */
const messageOf = (text: string) => ({ text: doubled(text).replace(/\[(?=[^[\]]*\]\()/g, "\\[") });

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
  const results = findings.map(({ file, code, severity, message, start, end }) => ({
    ruleId: code,
    ruleIndex: codes.indexOf(code),
    level: levelOf(severity, "note"),
    message: messageOf(message),
    locations: [
      locationOf(file, { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column }),
    ],
  }));
  const toolExecutionNotifications = unreadable.map((error) => ({
    level: "error",
    message: messageOf(`${repositoryPath(error.file)}: ${unreadableMessage(error)}`),
    locations: [locationOf(error.file)],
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
