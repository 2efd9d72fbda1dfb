// Splits JSON text into pieces by their syntax colour.
import type { Row } from "#protocol";

type Piece = Row["pieces"][number];

export interface ColouredPiece extends Piece {
  readonly colour?: "key" | "string" | "number" | "word" | "space";
}

const LEXEME = /("(?:[^"\\]|\\.)*")(?=\s*:)|("(?:[^"\\]|\\.)*")|(-?\d[\d.eE+-]*)|(true|false|null)|(\s+)|[^"\s\w-]+/g;
const COLOURS = ["key", "string", "number", "word", "space"] as const;
/** Longer JSON stays plain, since so many elements would slow each keystroke down. */
const LONGEST_COLOURED = 20_000;

function parsesAsJson(text: string): boolean {
  try {
    JSON.parse(text);
    return true;
  } catch {
    return false;
  }
}

/** Colours the JSON that starts at an offset and runs to the end. Undefined if that text is not JSON. */
export function coloured(pieces: readonly Piece[], from = 0): ColouredPiece[] | undefined {
  const json = pieces
    .map(({ text }) => text)
    .join("")
    .slice(from);
  if (json.length > LONGEST_COLOURED || !parsesAsJson(json)) return undefined;
  const lexemes = [
    { end: from, colour: undefined },
    ...[...json.matchAll(LEXEME)].map((match) => ({
      end: from + match.index + match[0].length,
      colour: COLOURS.find((_, index) => match[index + 1] !== undefined),
    })),
  ];
  const result: ColouredPiece[] = [];
  let [offset, next] = [0, 0];
  for (const piece of pieces) {
    const [start, end] = [offset, offset + piece.text.length];
    if (start === end) result.push(piece);
    for (let lexeme = lexemes[next]; lexeme && offset < end; lexeme = lexemes[next]) {
      const stop = Math.min(lexeme.end, end);
      const text = piece.text.slice(offset - start, stop - start);
      if (text) result.push({ ...piece, text, colour: lexeme.colour });
      offset = stop;
      if (stop === lexeme.end) next++;
    }
  }
  return result;
}
