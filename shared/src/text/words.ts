// Pieces of the sentences that findings and hovers are made of.

const LONGEST_QUOTE = 60;

export function clip(text: string, most = LONGEST_QUOTE): string {
  return text.length <= most ? text : `${text.slice(0, most - 1).replace(/[\uD800-\uDBFF]$/, "")}…`;
}

/** Puts a name or a piece of source in backticks, for a message. */
export const tick = (text: string): string => `\`${clip(text).replace(/[\r\n]+/g, " ")}\``;

export function join(parts: readonly string[], word: "and" | "or" = "and"): string {
  return parts.length > 1 ? `${parts.slice(0, -1).join(", ")} ${word} ${parts.at(-1)}` : (parts[0] ?? "");
}

/** Lists names for a message. A long list is cut short, and the rest of the iterable is not read. */
export function listOf(names: Iterable<string>, word: "and" | "or" = "and", most = 12): string {
  const shown = new Set<string>();
  for (const name of names) {
    if (shown.size === most && !shown.has(tick(name))) return `${[...shown].join(", ")} ${word} others`;
    shown.add(tick(name));
  }
  return join([...shown], word);
}

export const didYouMean = (names: readonly string[]): string =>
  names.length > 0 ? `Did you mean ${listOf(names, "or")}?` : "";

export const sentences = (...parts: (string | false | undefined)[]): string => parts.filter(Boolean).join(" ");
export const capitalised = (text: string): string => text.charAt(0).toUpperCase() + text.slice(1);
export const counted = (count: number, noun: string): string => `${count} ${noun}${count === 1 ? "" : "s"}`;
export const withArticle = (noun: string): string => `${/^[aeiou]/.test(noun) ? "an" : "a"} ${noun}`;
