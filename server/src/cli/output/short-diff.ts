// How two values differ, in a few lines.
import { printable, styled } from "../terminal";

const [CONTEXT, MOST_LINES, WIDTH] = [2, 24, 160];
const COLOURS = { "-": "red", "+": "green", " ": "gray" } as const;

type Line = readonly [sign: keyof typeof COLOURS, text: string];

/** A long line is cut to the part where it starts to differ from `other`. */
function cut(line: string, other = ""): string {
  if (line.length <= WIDTH) return line;
  let same = 0;
  while (same < line.length && line[same] === other[same]) same++;
  const start = Math.max(0, same - WIDTH / 4);
  const shown = `${start > 0 ? "…" : ""}${line.slice(start, start + WIDTH)}${line.length > start + WIDTH ? "…" : ""}`;
  return shown.toWellFormed();
}

/** In one pass, so not always the shortest: a line goes if the other side has no more of it to come. */
function aligned(before: readonly string[], after: readonly string[]): Line[] {
  const lastIn = (lines: readonly string[]) => new Map(lines.map((line, index) => [line, index]));
  const [lastBefore, lastAfter] = [lastIn(before), lastIn(after)];
  const lines: Line[] = [];
  for (let [i, j] = [0, 0]; i < before.length || j < after.length; ) {
    const [old, fresh] = [before[i], after[j]];
    const comesLater = old !== undefined && (lastAfter.get(old) ?? -1) > j;
    const cameAgain = fresh !== undefined && (lastBefore.get(fresh) ?? -1) > i;
    if (old === undefined || (old !== fresh && comesLater && (!cameAgain || after.length - j > before.length - i))) {
      lines.push(["+", cut(fresh as string, before[i - 1])]);
      j++;
      continue;
    }
    lines.push(old === fresh ? [" ", cut(old)] : ["-", cut(old, fresh)]);
    i++;
    if (old === fresh) j++;
  }
  return lines;
}

const linesOf = (text: string) => text.split("\n").map((line) => printable(line.replace(/,$/, "")));

/** `labels` name the two sides where each is one line. */
export function shortDiff(old: string | undefined, fresh: string, labels: readonly [string, string]): string[] {
  const [before, after] = [old === undefined ? [] : linesOf(old), linesOf(fresh)];
  if (before.length === 1 && after.length === 1)
    return [...before, ...after].map((line, side, both) => `${labels[side]}${cut(line, both[1 - side])}`);

  const all = aligned(before, after);
  const isShown = (at: number) => all.slice(Math.max(0, at - CONTEXT), at + CONTEXT + 1).some(([sign]) => sign !== " ");
  const shown = all.flatMap(([sign, text], at) =>
    isShown(at) ? styled(COLOURS[sign], `${sign} ${text}`) : at > 0 && isShown(at - 1) ? "  …" : [],
  );
  const rest = shown.length - MOST_LINES;
  return rest > 1 ? [...shown.slice(0, MOST_LINES), `… and ${rest} more lines`] : shown;
}
