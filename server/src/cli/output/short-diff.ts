// How two values differ, in a few lines.
import { printable, styled } from "../terminal";

const [CONTEXT, MOST_LINES, WIDTH] = [2, 12, 160];

function commonStart<T>(a: ArrayLike<T>, b: ArrayLike<T>): number {
  let count = 0;
  while (count < a.length && count < b.length && a[count] === b[count]) count++;
  return count;
}

/** A long line is cut to the part from just before `from`. */
function cut(line: string, from = 0): string {
  const start = line.length > WIDTH ? Math.max(0, from - WIDTH / 4) : 0;
  const shown = `${start > 0 ? "…" : ""}${line.slice(start, start + WIDTH)}${line.length > start + WIDTH ? "…" : ""}`;
  return shown.toWellFormed();
}

const linesOf = (text: string) => text.split("\n").map((line) => printable(line.replace(/,$/, "")));

/** `labels` name the two sides where each is one line. */
export function shortDiff(old: string | undefined, fresh: string, labels: readonly [string, string]): string[] {
  const [before, after] = [old === undefined ? [] : linesOf(old), linesOf(fresh)];
  const head = commonStart(before, after);
  const column = commonStart(before[head] ?? "", after[head] ?? "");
  if (before.length === 1 && after.length === 1)
    return [...before, ...after].map((line, side) => `${labels[side]}${cut(line, column)}`);

  const tail = commonStart(before.slice(head).reverse(), after.slice(head).reverse());
  const changed = (all: string[], sign: string, colour: "red" | "green") => {
    const own = all.slice(head, all.length - tail);
    const shown = own.slice(0, MOST_LINES).map((line, at) => styled(colour, `${sign} ${cut(line, at ? 0 : column)}`));
    return own.length > MOST_LINES ? [...shown, `${sign} … and ${own.length - MOST_LINES} more lines`] : shown;
  };
  const context = (from: number, to: number) =>
    after.slice(Math.max(0, from), to).map((line) => styled("gray", `  ${cut(line)}`));
  return [
    ...context(head - CONTEXT, head),
    ...changed(before, "-", "red"),
    ...changed(after, "+", "green"),
    ...context(after.length - tail, after.length - tail + CONTEXT),
  ];
}
