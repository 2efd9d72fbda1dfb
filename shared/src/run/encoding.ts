// Text as it goes into a URL or a form, and back.
import type { Treatment } from "../model/dialect";
import type { Piece } from "../model/value";
import { changeText } from "./pieces";

export type Encoding = Treatment["encoding"];

export function encode(text: string, encoding: Encoding): string {
  if (encoding === "none") return text;
  const encoded = encodeURIComponent(text.toWellFormed());
  if (encoding === "percent") return encoded;
  return encoded
    .replace(/[!'()*]/g, (each) => `%${each.charCodeAt(0).toString(16).toUpperCase()}`)
    .replaceAll("%20", "+");
}

export const encodePieces = (pieces: readonly Piece[], encoding: Encoding): readonly Piece[] =>
  encoding === "none"
    ? pieces
    : changeText(pieces, (text) => encode(text, encoding)).map((piece) => ({ ...piece, encoding }));

/** `name=value`, for a value that is encoded already. */
export const pairOf = (name: string, value: readonly Piece[], encoding: Encoding): Piece[] => [
  { text: `${encode(name, encoding)}=` },
  ...value,
];

/** Undoes `form`, and so `percent` too. A `%` that starts no escape stays. */
export const decode = (text: string): string =>
  new URLSearchParams(`_=${text.replaceAll("&", "%26")}`).get("_") as string;

/** A pattern for the `<secret:` that opens a secret's stand-in: as it is, or percent-encoded once or twice. */
export const SECRET_OPENING = "(?:<|%3C|%253C)secret(?::|%3A|%253A)";

/** A value as it is, and each way in which a URL or a form may repeat it. */
export function spellingsOf(value: string): Set<string> {
  const encoded = [encode(value, "percent"), encode(value, "form"), encodeURI(value.toWellFormed())];
  const inLowerCase = encoded.map((each) => each.replace(/%\w\w/g, (byte) => byte.toLowerCase()));
  return new Set([value, ...encoded, ...inLowerCase]);
}
