// Values as text, in pieces, so that what was substituted can still be marked.
import { escaped } from "../syntax/strings";
import { bare, isFields, isList, type Piece, Traced, textIn, type Value } from "./value";

/** JSON, on one line unless there is an `indent`. Numbers and the order of keys stay as they were written. */
export function jsonPieces(root: Value, indent = ""): Piece[] {
  const pieces: Piece[] = [];
  const write = (text: string) => pieces.push({ text });

  function print(value: Value, margin: string): void {
    if (value instanceof Traced) {
      const quote = typeof value.value === "string" ? '"' : "";
      write(quote);
      for (const piece of value.pieces) pieces.push(quote ? { ...piece, text: escaped(piece.text) } : piece);
      return void write(quote);
    }
    if (!isList(value) && !isFields(value)) return void write(JSON.stringify(value));
    const inner = indent && margin + indent;
    let count = 0;
    write(isList(value) ? "[" : "{");
    for (const [key, item] of value.entries()) {
      write(
        (count++ > 0 ? "," : "") + inner + (typeof key === "string" ? `${JSON.stringify(key)}:${indent && " "}` : ""),
      );
      print(item, inner);
    }
    write((count > 0 ? margin : "") + (isList(value) ? "]" : "}"));
  }

  print(root, indent && "\n");
  return pieces;
}

export const jsonText = (value: Value, indent = ""): string => textIn(jsonPieces(value, indent));

/** Text as it is, and any other value as JSON. */
export function piecesOf(value: Value, indent = ""): readonly Piece[] {
  if (typeof bare(value) !== "string") return jsonPieces(value, indent);
  return value instanceof Traced ? value.pieces : [{ text: String(value) }];
}

export const asText = (value: Value): string => textIn(piecesOf(value));
