import { type FormattingOptions, format } from "jsonc-parser";
import { applyEdits, type Edit, replace } from "./edits";
import type { Span } from "./node";
import { irregularitiesOf, isBroken, type Syntax } from "./parse";

/** The edits that format a file. A file with a syntax error gets none, since its nesting is a guess. */
export function formatText(syntax: Syntax, options: FormattingOptions, span?: Span): Edit[] {
  if (isBroken(syntax)) return [];
  // The formatter would take a token's braces for objects, so it is shown a string of the same length.
  const unquoted = irregularitiesOf(syntax, "unquoted-token");
  const text = applyEdits(
    syntax.text,
    unquoted.map((token) => replace(token, `"${" ".repeat(token.end - token.start - 2)}"`)),
  );
  const edits = format(text, span && { offset: span.start, length: span.end - span.start }, options);
  return edits.map(({ offset, length, content }) => ({ start: offset, end: offset + length, text: content }));
}
