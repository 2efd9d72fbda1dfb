// The lines of a text, and its habits in them, which an edit follows.

export const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

export const indentOf = (text: string): string => /[\r\n]([ \t]+)["{]/.exec(text)?.[1] ?? "  ";

/** Counted from 1. With no offset, the last. */
export const lineAt = (text: string, offset?: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;

/** Both count from 1. */
export function lineAndColumnAt(text: string, offset: number): { line: number; column: number } {
  const before = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: before.length, column: (before.at(-1) ?? "").length + 1 };
}
