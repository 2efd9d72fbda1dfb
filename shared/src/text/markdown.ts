// Hovers are Markdown. Whatever a user wrote goes through `literal` or `code`, and so stays text.
import { clip } from "./words";

export const literal = (text: string): string =>
  clip(text, 2000)
    .replace(/\s+/g, " ")
    .replace(/[!-/:-@[-`{-~]/g, "\\$&");

export function code(text: string): string {
  const line = clip(text, 200).replace(/\s+/g, " ") || " ";
  const longest = Math.max(0, ...(line.match(/`+/g) ?? []).map(({ length }) => length));
  const [fence, gap] = ["`".repeat(longest + 1), longest > 0 ? " " : ""];
  return fence + gap + line + gap + fence;
}

export const paragraphs = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join("\n\n");

/** Markdown as plain text, for editors that cannot show it. Code keeps its backticks. */
export const plainText = (markdown: string): string =>
  markdown.replace(/\\(.)|(`+).*?\2/g, (whole, character?: string) => character ?? whole);
