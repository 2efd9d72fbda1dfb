// How two values differ, in a few lines.
import { diffArrays } from "diff";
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

/** A diff with more changes than this is slow to find, and too long to show. */
const MOST_CHANGES = 500;

function aligned(before: string[], after: string[]): Line[] {
  const same = before.findIndex((line, at) => line !== after[at]);
  const parts = diffArrays(before, after, { maxEditLength: MOST_CHANGES }) ?? [
    { value: before.slice(0, Math.max(0, same)), added: false, removed: false },
    { value: before.slice(Math.max(0, same)), added: false, removed: true },
    { value: after.slice(Math.max(0, same)), added: true, removed: false },
  ];
  return parts.flatMap(({ value, added, removed }, at) => {
    const counterpart = added ? parts[at - 1] : removed ? parts[at + 1] : undefined;
    return value.map((line, index): Line => [added ? "+" : removed ? "-" : " ", cut(line, counterpart?.value[index])]);
  });
}

const linesOf = (text: string | undefined) =>
  (text?.split("\n") ?? []).map((line) => printable(line.replace(/,$/, "")));

/** `labels` name the two sides if each is one line. An undefined side has no value. */
export function shortDiff(
  old: string | undefined,
  fresh: string | undefined,
  labels: readonly [string, string],
): string[] {
  const [before, after] = [linesOf(old), linesOf(fresh)];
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
