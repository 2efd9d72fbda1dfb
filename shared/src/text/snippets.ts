// Tells a pasted request from other text. This runs on files as they are edited, so it reads only their start.

/** What a shell, or a page of docs, shows before a command. */
export const CURL = String.raw`(?:(?:\([\w.-]+\) )?(?:[\w.-]+@[^\n$%#]{1,200}|PS [^\n>]{1,200})?[$%#>\u276f\u279c][ \t]*)?curl(?:\.exe)?(?=\s|$)`;
export const REQUEST_LINE = String.raw`(GET|POST|PUT|PATCH|DELETE|HEAD|OPTIONS)[ \t]+(?=https?://|[/{$<]|[\w-]+\.[\w.-]+/)`;

const START = new RegExp(`^(?:(${CURL})|${REQUEST_LINE})`);
/** A root shell's prompt looks like a comment. */
export const AFTER_ROOT_PROMPT = /^# ?curl (?=-|['"]?https?:)/;
/** Blank lines, comments, a Markdown fence, variables that are set, and the awk that tooldef's own curl may start with. */
const PREAMBLE = /^(?:$|#|\/\/|```|(?:\$ )?(?:export |@)?[\w-]+ ?=|\w+_encode\(\)|for \(i = |printf "%s")/;
const ENOUGH = 4096;

export type SnippetKind = "curl command" | "request";

/** The kind of snippet that a text starts with, and where its first line is. Undefined for any other text. */
export function snippetIn(text: string): { kind: SnippetKind; start: number; end: number } | undefined {
  let commented: ReturnType<typeof snippetIn>;
  for (const { 0: whole, index } of text.slice(0, ENOUGH).matchAll(/\S.*/g)) {
    const line = whole.trimEnd();
    const span = { start: index, end: index + line.length };
    const match = line.startsWith("#") ? null : START.exec(line);
    if (match) return { kind: match[1] ? "curl command" : "request", ...span };
    if (AFTER_ROOT_PROMPT.test(line)) commented ??= { kind: "curl command", ...span };
    if (!PREAMBLE.test(line)) break;
  }
  return commented;
}
