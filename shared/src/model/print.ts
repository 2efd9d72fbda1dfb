// Values as text, in pieces, so that what was substituted can still be marked.
import { escaped } from "../syntax/strings";
import { bare, type Fields, isFields, isList, type Piece, Traced, textIn, type Value } from "./value";

/**
 * JSON, on one line unless there is an `indent`. On one line, `space` follows each comma and colon.
 * Numbers and the order of keys stay as they were written.
 */
export function jsonPieces(root: Value, indent = "", space = ""): Piece[] {
  const pieces: Piece[] = [];
  let plain = "";
  const write = (text: string) => {
    plain += text;
  };
  const flush = () => {
    if (plain) pieces.push({ text: plain });
    plain = "";
  };

  function printTraced({ value, pieces: parts }: Traced): void {
    const quote = typeof value === "string" ? '"' : "";
    write(quote);
    flush();
    for (const part of parts) pieces.push(quote ? { ...part, text: escaped(part.text) } : part);
    write(quote);
  }

  function printContainer(container: Fields | readonly Value[], margin: string): void {
    const inner = indent && margin + indent;
    let count = 0;
    write(isList(container) ? "[" : "{");
    for (const [key, item] of container.entries()) {
      write(
        (count++ > 0 ? `,${space}` : "") +
          inner +
          (typeof key === "string" ? `${JSON.stringify(key)}:${indent ? " " : space}` : ""),
      );
      print(item, inner);
    }
    write((count > 0 ? margin : "") + (isList(container) ? "]" : "}"));
  }

  function print(value: Value, margin: string): void {
    if (value instanceof Traced) printTraced(value);
    else if (isList(value) || isFields(value)) printContainer(value, margin);
    else write(JSON.stringify(value));
  }

  print(root, indent && "\n");
  flush();
  return pieces;
}

export const jsonText = (value: Value, indent = ""): string => textIn(jsonPieces(value, indent));

/** Text as it is, and any other value as JSON. */
export function piecesOf(value: Value, indent = ""): readonly Piece[] {
  if (typeof bare(value) !== "string") return jsonPieces(value, indent);
  return value instanceof Traced ? value.pieces : [{ text: String(value) }];
}

export const asText = (value: Value): string => textIn(piecesOf(value));
