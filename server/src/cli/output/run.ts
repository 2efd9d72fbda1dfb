// A dry run, for a terminal.
import { posix } from "node:path";
import type { Row, StepView, Transcript } from "#core";
import type { RunResult } from "../../service/run-setup";
import { printable, styled } from "../terminal";

const textOf = (pieces: Row["pieces"], margin: number) =>
  pieces
    .map(({ text, token }) =>
      text
        .split("\n")
        .map((line) => (token ? styled("cyan", printable(line)) : printable(line)))
        .join(`\n${" ".repeat(margin)}`),
    )
    .join("");

export function rowLines(rows: readonly Row[]): string[] {
  const width = rows.reduce((most, { label }) => Math.max(most, label.length), 0);
  return rows.map(
    ({ label, pieces }) => `  ${styled("gray", printable(label).padEnd(width))}  ${textOf(pieces, width + 4)}`,
  );
}

function stepText({ path, kind, note, error, thrownAt, rows }: StepView, file: string): string {
  const head = styled("bold", `${path} ${printable(kind)}`) + (note ? `: ${note}` : "");
  const failure = error === undefined ? [] : [styled("red", `  failed: ${printable(error)}`)];
  const thrower = thrownAt?.file ? posix.join(file, "..", thrownAt.file) : file;
  const place = thrownAt
    ? [`  thrown on line ${thrownAt.codeLine} of the code: ${printable(thrower)}:${thrownAt.line}:${thrownAt.column}`]
    : [];
  return [head, ...rowLines(rows), ...failure, ...place].join("\n");
}

/** The outcome, the steps, and then what the person hears and the model is told. */
export function runText({ file, ok, outcome, toldIsSentence, steps }: RunResult): string {
  const { verdict, assumed, heard, told } = outcome;
  const opening = ok ? verdict : styled("red", printable(verdict));
  const closing = [
    ...(heard ? [heard.length > 0 ? "The person hears:" : "The person hears nothing.", ...rowLines(heard)] : []),
    ...(told ? [`The model is told${toldIsSentence ? ` ${textOf(told, 0)}.` : `:\n  ${textOf(told, 2)}`}`] : []),
  ];
  return [
    assumed ? `${opening}${ok ? " " : "\n"}${styled("yellow", printable(assumed))}` : opening,
    ...steps.map((step) => stepText(step, file)),
    ...(closing.length > 0 ? [closing.join("\n")] : []),
  ].join("\n\n");
}

/** An agent's greeting and prompt, each under its name. */
export function proseText({ ok, outcome, steps }: RunResult): string {
  if (!ok) return styled("red", printable(outcome.verdict));
  const rows = steps.flatMap((step) => step.rows);
  const texts = rows.map(({ label, pieces }) => `${styled("bold", label)}\n  ${textOf(pieces, 2)}`);
  return texts.join("\n\n") || "The agent has no greeting and no prompt.";
}

/** A whole call: its outcome, and then a paragraph for its start, for each turn and for its end. */
export function transcriptText({ error, unanswered, passages }: Transcript): string {
  const verdict = error === null ? "The call succeeds." : styled("red", printable(`The call fails: ${error}`));
  const assumed = unanswered.map((call) =>
    styled("yellow", printable(`No reply fits ${call}, so its result is assumed.`)),
  );
  const paragraphs = passages.map(({ title, rows, error: failure }) => [
    styled("bold", printable(title)),
    ...rowLines(rows),
    ...(failure === undefined ? [] : [styled("red", `  failed: ${printable(failure)}`)]),
  ]);
  return [[verdict, ...assumed], ...paragraphs].map((lines) => lines.join("\n")).join("\n\n");
}
