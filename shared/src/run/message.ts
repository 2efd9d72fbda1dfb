// A request as the text that goes over the wire. Copied curl and `send` both start from it, so the two cannot differ.
import { piecesOf } from "../model/print";
import type { HttpMessage } from "../model/request";
import { bare, type Piece } from "../model/value";
import { escaped } from "../syntax/strings";
import { encode } from "./encoding";
import { between, changeText, masked } from "./pieces";
import { sentHeader } from "./request";
import type { Request } from "./run";

/** What an HTTP client does to a whole URL: it encodes spaces, control characters and non-ASCII text, and no more. */
const encodeForbidden = (url: string): string => url.replace(/[^!-~]+/gu, (run) => encode(run, "percent"));

const encodedAs = (pieces: readonly Piece[], encoding: Piece["encoding"]): Piece[] =>
  pieces.map((piece) => ({ ...piece, encoding: piece.encoding ?? encoding }));

/** The URL. Each piece for a secret says how the secret's value is encoded there. */
export function urlPieces({ url }: Request): Piece[] {
  const pieces = changeText(url.pieces, encodeForbidden);
  const query = masked(pieces).search(/\?|$/);
  return [...between(pieces, 0, query), ...encodedAs(between(pieces, query), "url")];
}

/** The same for the body. Undefined if the request has none. */
export function bodyPieces({ body }: Request): readonly Piece[] | undefined {
  if (bare(body) === null) return undefined;
  return typeof bare(body) === "string" ? piecesOf(body) : encodedAs(piecesOf(body), "json");
}

/** All the text of a request, for a search among its pieces. */
export const piecesIn = (request: Request): Piece[] => [
  ...request.url.pieces,
  ...[...request.headers.values()].flatMap(({ pieces }) => pieces),
  ...(bodyPieces(request) ?? []),
];

function encodedSecret(value: string, encoding: Piece["encoding"]): string {
  if (encoding === "json") return escaped(value);
  if (encoding === "url") return encodeForbidden(value).replace(/["<>]/g, encodeURIComponent);
  return encode(value, encoding ?? "none");
}

/** The request with the real value of each secret. `secrets` must have them all. */
export function httpMessageOf(request: Request, secrets: ReadonlyMap<string, string>): HttpMessage {
  const filled = (pieces: readonly Piece[]) =>
    pieces
      .map(({ text, secret, encoding }) =>
        secret === undefined ? text : encodedSecret(secrets.get(secret) as string, encoding),
      )
      .join("");
  const body = bodyPieces(request);
  const headers = [...request.headers].map(([name, { pieces }]) => [name, filled(pieces)] as const);
  if (request.bodyType && !sentHeader(request, "content-type")) headers.push(["Content-Type", request.bodyType]);
  return {
    method: request.method,
    url: encodeForbidden(filled(urlPieces(request))),
    headers,
    body: body && filled(body),
  };
}
