// Shapes of fields that several kinds of operation have.
import { boolean, string } from "../../../model/shape";
import { valuePlace } from "../tokens/places";

export const timeout = (seconds: { readonly default: number; readonly max: number }) =>
  ({ type: "number", doc: "Seconds to wait for the result.", above: 0, nullable: true, ...seconds }) as const;

/** The seconds that an operation really has. `limits` is its `timeout` shape. */
export function secondsOf(written: { readonly value: number } | undefined, limits: ReturnType<typeof timeout>): number {
  return written && written.value > 0 ? Math.min(written.value, limits.max) : limits.default;
}

/** Required text with tokens. `label` is what a message calls it. */
export const text = (doc: string, label: string) => string(doc, { required: true, place: valuePlace(label) });

export const WAIT = boolean("Whether the next operation waits until this has been spoken.");

export const STORES = {
  tooldata: "Kept for this run only. Prefer it.",
  userdata: "Kept for the session, seen by other tools, and saved onto the contact.",
};

/** The fields of an operation from which Talqing takes the white space at either end, as it saves. */
export const TRIMMED_AT_SAVE = ["url", "text", "instructions", "digits", "destination", "source_ts", "key", "path"];
