import { counted, SEVERITIES, type Severity, sentences } from "#core";
import { printable, styled } from "../terminal";
import { type CheckResult, countOf, type Located } from "./findings";

const COLOURS = { error: "red", warning: "yellow", info: "blue", hint: "gray" } as const satisfies Record<
  Severity,
  string
>;
/** How much of a line shows on each side of the fault, and of the fault itself. */
const [CONTEXT, MOST_MARKED] = [80, 60];

const WIDE =
  /[\p{Script=Han}\p{Script=Hiragana}\p{Script=Katakana}\p{Script=Hangul}\p{Emoji_Presentation}\u3000-\u303f\uff01-\uff60]/gu;

/** About how many cells text takes in a terminal. */
const widthOf = (text: string) =>
  /^[ -~]*$/.test(text) ? text.length : [...text.replace(/[\p{M}\p{Cf}]/gu, "").replace(WIDE, "  ")].length;

function excerpt({ source: { hidden, start, end }, start: { line, column }, severity }: Located): string {
  const text = hidden();
  const lead = column - 1 > CONTEXT ? CONTEXT / 2 : column - 1;
  const before = (lead < column - 1 ? "…" : "") + text.slice(start - lead, start);
  const length = Math.min(end - start, MOST_MARKED);
  const [rest = ""] = text.slice(start, start + length + CONTEXT + 1).split(/[\r\n]/, 1);
  const shown = rest.length > length + CONTEXT ? `${rest.slice(0, length + CONTEXT / 2)}…` : rest;
  const marks = "^".repeat(Math.max(1, widthOf(printable(rest.slice(0, length)))));
  const gutter = (label: string) => styled("gray", `${label.padStart(Math.max(4, String(line).length))} |`);
  return `${gutter(String(line))} ${printable(before + shown).toWellFormed()}\n${gutter("")} ${" ".repeat(widthOf(printable(before)))}${styled(COLOURS[severity], marks)}`;
}

export function findingText(finding: Located): string {
  const { file, start, severity, rule, message } = finding;
  const place = styled("bold", `${printable(file)}:${start.line}:${start.column}`);
  return `${place}: ${styled(COLOURS[severity], severity)} ${rule.code}\n  ${printable(message)}\n${excerpt(finding)}\n`;
}

export function summary({ files, findings, fixed, unreadable }: CheckResult): string {
  const counts = SEVERITIES.filter((severity) => countOf(findings, severity) > 0).map((severity) =>
    counted(countOf(findings, severity), severity === "info" ? "note" : severity),
  );
  const fixable = findings.filter((finding) => finding.fixable).length;
  return sentences(
    `Checked ${counted(files, "file")}: ${counts.join(", ") || "no findings"}.`,
    unreadable.length > 0 && `${unreadable.length} could not be read.`,
    fixed > 0 && `Fixed ${fixed}.`,
    fixable > 0 && `--fix would mend ${fixable}.`,
  );
}

export const asText = (result: CheckResult): string =>
  [...result.findings.map(findingText), summary(result)].join("\n");
