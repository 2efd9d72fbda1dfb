// The formats of `check` that programs read.
import { explain, RULES, type Severity, summaryOf } from "#core";
import { version } from "../../../../package.json";
import { printable } from "../terminal";
import type { CheckResult } from "./findings";
import { summary } from "./text";

export function asJson({ files, findings }: CheckResult): string {
  const listed = findings.map(({ file, rule, severity, message, start, end, fixable }) => ({
    file,
    code: rule.code,
    severity,
    message,
    start,
    end,
    fixable,
  }));
  return JSON.stringify({ files, findings: listed }, null, 2);
}

const levelOf = (severity: Severity, lowest: string) =>
  severity === "error" || severity === "warning" ? severity : lowest;

/** GitHub Actions' workflow commands, in which a line break or a `::` of the user's would start another. */
export function asGithub(result: CheckResult): string {
  const escaped = (text: string, special: RegExp) => printable(text.replace(special, encodeURIComponent));
  const lines = result.findings.map(({ file, rule, severity, message, start, end }) => {
    const columns = start.line === end.line ? `,col=${start.column},endColumn=${end.column}` : "";
    const place = `file=${escaped(file, /[%\r\n:,]/g)},line=${start.line},endLine=${end.line}${columns}`;
    return `::${levelOf(severity, "notice")} ${place},title=${rule.code}::${escaped(message, /[%\r\n]/g)}`;
  });
  return [...lines, summary(result)].join("\n");
}

export function asSarif({ findings }: CheckResult): string {
  const codes = [...RULES.keys()];
  const rules = [...RULES.values()].map((rule) => ({
    id: rule.code,
    shortDescription: { text: summaryOf(rule) },
    fullDescription: { text: rule.explanation },
    help: { text: rule.explanation, markdown: explain(rule) },
    defaultConfiguration: { level: levelOf(rule.severity, "note") },
  }));
  const results = findings.map(({ file, rule, severity, message, start, end }) => ({
    ruleId: rule.code,
    ruleIndex: codes.indexOf(rule.code),
    level: levelOf(severity, "note"),
    // In a SARIF message, square brackets make a link.
    message: { text: message.replace(/\[(?=[^[\]]*\]\()/g, "\\[") },
    locations: [
      {
        physicalLocation: {
          artifactLocation: { uri: file.toWellFormed().split("/").map(encodeURIComponent).join("/") },
          region: { startLine: start.line, startColumn: start.column, endLine: end.line, endColumn: end.column },
        },
      },
    ],
  }));
  const run = { tool: { driver: { name: "tooldef", version, rules } }, columnKind: "utf16CodeUnits", results };
  return JSON.stringify(
    { $schema: "https://json.schemastore.org/sarif-2.1.0.json", version: "2.1.0", runs: [run] },
    null,
    2,
  );
}
