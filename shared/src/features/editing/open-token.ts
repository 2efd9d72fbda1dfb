// A token that is being typed: which text around the cursor belongs to it, and which closing braces it lacks.
import type { Span } from "../../syntax/node";
import type { TokenGrammar } from "../../syntax/tokens";

/** How far from the cursor a token is looked for. No real token is longer. */
export const LOOK_AROUND = 400;

export interface OpenToken {
  /** The token has single braces, as in `{name}`. */
  readonly isSlot: boolean;
  /** The segments before the one at the cursor. */
  readonly path: readonly string[];
  /** The cursor is before a word that would become the key of a root, as in `{{|city}}`. */
  readonly hasWordAhead: boolean;
  /** Puts a last segment in the place of the one at the cursor, and closes the token. */
  finish(segment: string): Span & { text: string };
  /** Puts a root and a dot in the place of the segment at the cursor, and leaves the token open for a key. */
  begin(root: string): Span & { text: string };
}

const balanceOf = (text: string) => text.split("{").length - text.split("}").length;

/** How many of the braces right after a token close what was opened before it, as in `{"id": {{args.id}`. */
function bracesOwed(before: string, later: string): number {
  const opened = balanceOf(before.replace(/\{\{[\w. -]*\}{0,2}/g, ""));
  return Math.max(0, opened + Math.min(0, balanceOf(later)));
}

export function openTokenAt(
  text: string,
  index: number,
  { letters, spaces, roots }: TokenGrammar,
): OpenToken | undefined {
  const opened = new RegExp(`(\\{\\{|\\{)(${spaces ? " *" : ""})([.${letters}]*)$`).exec(
    text.slice(Math.max(0, index - LOOK_AROUND), index),
  );
  if (!opened) return undefined;
  const [head, opening = "", padding = "", dotted = ""] = opened;
  const path = dotted.split(".");
  const start = index - (path.pop() as string).length;

  const [tail = "", word = "", deeper = "", gap = "", braces = ""] =
    new RegExp(`^([${letters}]*)(\\.[.${letters}]*)?( *)(\\}+)`).exec(text.slice(index, index + LOOK_AROUND)) ?? [];
  const isWhole = word + deeper !== "" && braces.length >= opening.length;
  const owed = isWhole ? 0 : bracesOwed(text.slice(0, index - head.length), text.slice(index + tail.length));
  const lacking = "}".repeat(Math.max(0, opening.length - Math.max(0, braces.length - owed)));
  // The word after the cursor belongs to the token only if a closing brace follows. Otherwise it is text that was there
  // before.
  const isOwn = lacking.length < opening.length;
  const end = isOwn ? index + word.length : index;

  return {
    isSlot: opening === "{",
    path,
    hasWordAhead: isOwn && start === index && word !== "" && !roots.has(word),
    finish(segment) {
      if (!isOwn) return { start, end, text: segment + padding + lacking };
      const between = lacking && deeper + gap;
      return { start, end: end + between.length, text: segment + between + lacking };
    },
    begin(root) {
      if (isOwn && deeper) return { start, end, text: root };
      // In `{{|city}}` the word is the key.
      return { start, end: start === index && !roots.has(word) ? index : end, text: `${root}.` };
    },
  };
}
