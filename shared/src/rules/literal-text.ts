import type { Dialect } from "../model/dialect";
import { applyEdits, replace } from "../syntax/edits";

/** Replaces each character of a token. No real request holds this character. */
export const BLANK = "\u0001";

/** A string with its tokens blanked out, misspelt tokens too. What is left is the literal text. */
export function literalText(value: string, { scan }: Dialect): string {
  const marks = scan(value).filter(({ form }) => form !== "slot");
  return applyEdits(
    value,
    marks.map((mark) => replace(mark, BLANK.repeat(mark.end - mark.start))),
  );
}
