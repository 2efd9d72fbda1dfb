// Patterns with `*`, as in reply keys and `$like`.

/**
 * Whether the end of a text matches a pattern, from some offset for which `canStart` holds. In the pattern, `**` is any
 * text, and `*` any text that has no `barrier`. It keeps the set of offsets that are reached, so it never backtracks.
 */
export function endMatches(
  text: string,
  pattern: string,
  canStart: (offset: number) => boolean,
  barrier?: string,
): boolean {
  if (!text.endsWith(pattern.slice(pattern.lastIndexOf("*") + 1))) return false;
  let reached = new Uint8Array(text.length + 1).map((_, at) => Number(canStart(at)));
  for (const part of pattern.split(/(\*+)/)) {
    const next = new Uint8Array(text.length + 1);
    for (let at = 0; at <= text.length; at++) {
      if (part.startsWith("*"))
        next[at] = reached[at] || Number(next[at - 1] && (part !== "*" || text[at - 1] !== barrier));
      else if (reached[at] && text.startsWith(part, at)) next[at + part.length] = 1;
    }
    reached = next;
  }
  return reached[text.length] === 1;
}

/** Whether a whole text matches a pattern in which `*` is any text. */
export const isLike = (text: string, pattern: string): boolean => endMatches(text, pattern, (at) => at === 0);
