import { counted, SEVERITIES, type Severity, sentences } from "#core";
import type { CheckResult } from "../../service/check";
import { countOf, type Located } from "../../service/findings";
import { printable, styled } from "../terminal";

const COLOURS = { error: "red", warning: "yellow", info: "blue", hint: "gray" } as const satisfies Record<
  Severity,
  string
>;

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;

/** About how many cells text takes in a terminal. */
const widthOf = (text: string) =>
  /^[ -~]*$/.test(text) ? text.length : [...text.replace(/[\p{M}\p{Cf}]/gu, "").replace(WIDE, "  ")].length;

function excerptText({ excerpt: { before, marked, after }, start: { line }, severity }: Located): string {
  const marks = "^".repeat(Math.max(1, widthOf(printable(marked))));
  const gutter = (label: string) => styled("gray", `${label.padStart(Math.max(4, String(line).length))} |`);
  return `${gutter(String(line))} ${printable(before + marked + after).toWellFormed()}\n${gutter("")} ${" ".repeat(widthOf(printable(before)))}${styled(COLOURS[severity], marks)}`;
}

export function findingText(finding: Located): string {
  const { file, start, severity, code, message } = finding;
  const place = styled("bold", `${printable(file)}:${start.line}:${start.column}`);
  return `${place}: ${styled(COLOURS[severity], severity)} ${code}\n  ${printable(message)}\n${excerptText(finding)}\n`;
}

/** Such as "1 error, 2 warnings". */
export function tally(findings: readonly Located[]): string {
  const counts = SEVERITIES.filter((severity) => countOf(findings, severity) > 0).map((severity) =>
    counted(countOf(findings, severity), severity === "info" ? "note" : severity),
  );
  return counts.join(", ") || "no findings";
}

export function summary({ files, findings, fixed = 0, unreadable }: CheckResult): string {
  const fixable = findings.filter((finding) => finding.fixable).length;
  return sentences(
    `Checked ${counted(files, "file")}: ${tally(findings)}.`,
    unreadable.length > 0 && `${unreadable.length} could not be read.`,
    fixed > 0 && `Fixed ${fixed}.`,
    fixable > 0 && `--fix would mend ${fixable}.`,
  );
}

export const asText = (result: CheckResult): string =>
  [...result.findings.map(findingText), summary(result)].join("\n");
