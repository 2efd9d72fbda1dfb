// The lines of a text, and the line ends and indentation that an edit should follow.

export const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

export const indentOf = (text: string): string => /[\r\n]([ \t]+)["{]/.exec(text)?.[1] ?? "  ";

/** The line of an offset, counted from 1. With no offset, the last line. */
export const lineAt = (text: string, offset?: number): number => text.slice(0, offset).split(/\r\n?|\n/).length;

/** The line and the column of an offset, both counted from 1. */
export function lineAndColumnAt(text: string, offset: number): { line: number; column: number } {
  const before = text.slice(0, offset).split(/\r\n?|\n/);
  return { line: before.length, column: (before.at(-1) ?? "").length + 1 };
}
