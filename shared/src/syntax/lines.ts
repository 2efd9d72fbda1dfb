// The habits of a file, which an edit follows.

export const lineEndOf = (text: string): string => /\r\n?|\n/.exec(text)?.[0] ?? "\n";

export const indentOf = (text: string): string => /[\r\n]([ \t]+)["{]/.exec(text)?.[1] ?? "  ";
