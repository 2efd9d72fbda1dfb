// A run in words and labelled rows, for the terminal and the preview panel alike.
import { jsonPieces, piecesOf } from "../model/print";
import { bare, type Piece, textIn } from "../model/value";
import type { OutcomeView, Row, StepView } from "../protocol/preview";
import type { Hide } from "../text/credentials";
import { join } from "../text/words";
import { isOpaque } from "./pieces";
import type { LabelledText, ModelOutput, Request, Run, RunStep } from "./run";

export const INDENT = "  ";

function requestRows({ method, url, headers, body }: Request): LabelledText[] {
  return [
    [method, url.pieces],
    ...[...headers].map(([name, { pieces }]): LabelledText => ["header", [{ text: `${name}: ` }, ...pieces]]),
    ...(bare(body) === null ? [] : [["body", piecesOf(body, INDENT)] as const]),
  ];
}

function rowsOf({ request, sent, rows, logs = [], result, published = [] }: RunStep): LabelledText[] {
  return [
    ...(request ? [request] : sent).flatMap(requestRows),
    ...(rows?.() ?? []),
    ...logs.map((text): LabelledText => ["log", [{ text }]]),
    ...(result === undefined ? [] : [["result", jsonPieces(result, INDENT)] as const]),
    ...published.map(
      ({ store, key, value }): LabelledText => ["stores", [{ text: `${store}.${key} = ` }, ...jsonPieces(value)]],
    ),
  ];
}

/** Joins neighbours of one source, and stars out credentials. */
export function rowOf([label, pieces]: LabelledText, hide: Hide): Row {
  const hidden = hide(textIn(pieces));
  const joined: { text: string; token?: string; standIn?: boolean }[] = [];
  let offset = 0;
  for (const piece of pieces) {
    const { token } = piece;
    const text = hidden.slice(offset, offset + piece.text.length);
    offset += text.length;
    const last = joined.at(-1);
    if (last && last.token === undefined && token === undefined) last.text += text;
    else joined.push({ text, token, standIn: (token !== undefined && isOpaque(piece)) || undefined });
  }
  return { label: hide(label), pieces: joined };
}

export const describeRequest = (request: Request, hide: Hide): Row[] =>
  requestRows(request).map((row) => rowOf(row, hide));

function noteOf({ branch, assumed }: RunStep): string | undefined {
  if (branch) return `takes ${branch}${assumed ? " (assumed)" : ""}`;
  return assumed ? "result assumed" : undefined;
}

export const describeRun = (run: Run, hide: Hide): StepView[] =>
  run.steps.map((step) => ({
    path: step.path,
    kind: step.kind,
    error: step.failure && hide(step.failure.message),
    thrownAt: step.failure?.place.thrownAt,
    note: noteOf(step),
    rows: rowsOf(step).map((row) => rowOf(row, hide)),
    sends: step.sent.length > 0 || undefined,
  }));

const WORDS = { error: "that the tool failed", nothing: "nothing", done: "that the tool is done" };

const toldPieces = (told: ModelOutput): readonly Piece[] =>
  typeof told === "string" ? [{ text: WORDS[told] }] : jsonPieces(told, INDENT);

const MOST_ASSUMPTIONS = 5;

export function describeOutcome({ error, steps, heard, model }: Run, hide: Hide): OutcomeView {
  const all = steps.flatMap(({ assumption }) => assumption ?? []);
  const named = all.length > MOST_ASSUMPTIONS ? [...all.slice(0, MOST_ASSUMPTIONS), "more of the kind"] : all;
  return {
    verdict: error === null ? "The run succeeds." : `The run fails: ${hide(error)}`,
    assumed: all.length > 0 ? hide(`It is assumed that ${join(named)}.`) : undefined,
    heard: model === undefined ? undefined : heard.map((row) => rowOf(row, hide)),
    told: model === undefined ? undefined : rowOf(["told", toldPieces(model)], hide).pieces,
  };
}
