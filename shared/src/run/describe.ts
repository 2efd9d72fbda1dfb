// A run's steps as labelled rows, for the terminal and the preview panel alike.

import { jsonPieces, piecesOf } from "../model/print";
import { bare, fieldsOf, type Piece } from "../model/value";
import type { Row, StepView } from "../protocol/preview";
import type { Hide } from "../text/credentials";
import { unsendable } from "./http";
import type { Run, RunStep } from "./run";

const INDENT = "  ";

function rowsOf({ request, config, published = [] }: RunStep): [string, readonly Piece[]][] {
  const rows: [string, readonly Piece[]][] = [];
  if (request) {
    rows.push([request.method, request.url.pieces]);
    for (const [name, { pieces }] of request.headers) rows.push(["header", [{ text: `${name}: ` }, ...pieces]]);
    if (bare(request.body) !== null) rows.push(["body", piecesOf(request.body, INDENT)]);
  }
  for (const [name, value] of fieldsOf(config)) {
    if (name === "source_ts" || name === "compiled_js") continue;
    // In a comparison, the quotes matter.
    rows.push([name, name === "left" || name === "right" ? jsonPieces(value) : piecesOf(value, INDENT)]);
  }
  for (const { store, key, value } of published)
    rows.push(["stores", [{ text: `${store}.${key} = ` }, ...jsonPieces(value)]]);
  return rows;
}

/** Joins neighbours of one source, and stars out credentials. */
function shown(pieces: readonly Piece[], hide: Hide): Row["pieces"] {
  const joined: { text: string; token?: string; standIn?: boolean }[] = [];
  for (const { text, token, standIn, secret } of pieces) {
    const last = joined.at(-1);
    if (last && last.token === undefined && token === undefined) last.text += text;
    else joined.push({ text, token, standIn: standIn || (secret === undefined ? undefined : true) });
  }
  return joined.map((piece) => ({ ...piece, text: hide(piece.text) }));
}

export const describeRun = (run: Run, hide: Hide): StepView[] =>
  run.steps.map((step) => ({
    path: step.path,
    kind: step.kind,
    error: step.error && hide(step.error),
    note: step.branch
      ? `takes ${step.branch}${step.assumed ? " (assumed)" : ""}`
      : step.assumed
        ? "result assumed"
        : undefined,
    rows: rowsOf(step).map(([label, pieces]) => ({ label: hide(label), pieces: shown(pieces, hide) })),
    sends: step.request && !unsendable(step.request),
  }));
