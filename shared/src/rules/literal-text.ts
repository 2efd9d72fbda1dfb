import type { Dialect } from "../model/dialect";
import { applyEdits, replace } from "../syntax/edits";

/** It stands for each character of a token. No request has it as text. */
export const BLANK = "\u0001";

/** A string with its tokens blanked out, misspelt ones too, so that what is left is what its author wrote out. */
export function literalText(value: string, { scan }: Dialect): string {
  const marks = scan(value).filter(({ form }) => form !== "slot");
  return applyEdits(
    value,
    marks.map((mark) => replace(mark, BLANK.repeat(mark.end - mark.start))),
  );
}
