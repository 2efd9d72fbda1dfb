import type { Span } from "./node";

export interface Edit extends Span {
  text: string;
}

export const replace = ({ start, end }: Span, text: string): Edit => ({ start, end, text });
export const insert = (offset: number, text: string): Edit => ({ start: offset, end: offset, text });

/** Applies edits, which must not overlap. */
export function applyEdits(text: string, edits: readonly Edit[]): string {
  let result = "";
  let done = 0;
  for (const edit of edits.toSorted((a, b) => a.start - b.start)) {
    result += text.slice(done, edit.start) + edit.text;
    done = edit.end;
  }
  return result + text.slice(done);
}

/** The one smallest edit that turns `before` into `after`. */
export function changedPart(before: string, after: string): Edit {
  const shorter = Math.min(before.length, after.length);
  let head = longest(shorter, (from, to) => before.slice(from, to) === after.slice(from, to));
  // An edit must not cut a surrogate pair or a CRLF in two.
  if (/[\uD800-\uDBFF\r]/.test(before.charAt(head - 1))) head--;
  const tailOf = (text: string, from: number, to: number) => text.slice(text.length - to, text.length - from);
  let tail = longest(shorter - head, (from, to) => tailOf(before, from, to) === tailOf(after, from, to));
  if (tail > 0 && [before, after].some((text) => /[\uD800-\uDBFF\r]/.test(text.charAt(text.length - tail - 1)))) tail--;
  return { start: head, end: before.length - tail, text: after.slice(head, after.length - tail) };
}

/**
 * The length of the longest match, by binary search: comparing two slices is far faster than a loop over their
 * characters.
 */
function longest(most: number, same: (from: number, to: number) => boolean): number {
  let length = 0;
  while (length < most) {
    const middle = Math.ceil((length + most) / 2);
    if (same(length, middle)) length = middle;
    else most = middle - 1;
  }
  return length;
}
