// What several kinds of operation do as they run.
import { piecesOf } from "../../../model/print";
import { bare, type Fields, isFields, isList, Traced, tracedText, type Value } from "../../../model/value";
import { pythonText } from "../python/text";
import type { Running } from "./kind";

/** Records the operation among the run's `effects`, with these values as its fields. */
export function addEffect({ step, state }: Running, values: Fields): undefined {
  state.recorder.effects.push(new Map([["kind", step.kind], ...values]));
}

/** Records what the person hears, unless the text is empty. */
export function hear({ state, record }: Running, label: string, text: Value | undefined): undefined {
  if (text === undefined || !bare(text)) return;
  record.heard = [label, piecesOf(text)];
  state.recorder.heard.push(record.heard);
}

/** A lone token's value as text. A value that Python takes for false gives empty text. */
export function textFormOf(value: Value = null): Value {
  const inner = bare(value);
  if (typeof inner === "string") return value;
  const isFalse = !inner || (isList(inner) && inner.length === 0) || (isFields(inner) && inner.size === 0);
  const token = value instanceof Traced ? value.pieces[0]?.token : undefined;
  return tracedText([{ text: isFalse ? "" : pythonText(value), token }]);
}
