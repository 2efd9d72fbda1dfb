// A request as a POSIX shell command. Only secrets and credentials become variables, and all else stays text.
import { piecesOf } from "../model/print";
import { bare, type Piece, textIn } from "../model/value";
import type { Hide } from "../text/credentials";
import { encode } from "./encoding";
import { between, changeText, masked } from "./pieces";
import { sentHeader } from "./request";
import type { Request } from "./run";
import { quoted, ShellVariables } from "./shell";

/** What an HTTP client does to a whole URL: it encodes spaces, control characters and non-ASCII text, and no more. */
const encodeForbidden = (url: string): string => url.replace(/[^!-~]+/gu, (run) => encode(run, "percent"));

const encodedAs = (pieces: readonly Piece[], encoding: Piece["encoding"]): Piece[] =>
  pieces.map((piece) => ({ ...piece, encoding: piece.encoding ?? encoding }));

function urlPieces({ url }: Request): Piece[] {
  const pieces = changeText(url.pieces, encodeForbidden);
  const query = masked(pieces).search(/\?|$/);
  return [...between(pieces, 0, query), ...encodedAs(between(pieces, query), "url")];
}

/** Undefined where a command line has no way to hold the request. */
function curlCommand(request: Request, hide: Hide, variables: ShellVariables): string | undefined {
  const { method, headers, bodyType } = request;
  const content = bare(request.body);
  const text = content === null ? undefined : piecesOf(request.body);
  const body = text && typeof content !== "string" ? encodedAs(text, "json") : text;
  if (textIn(body ?? []).includes("\0")) return undefined;

  // `Name;` is how curl sends an empty header, and `Name:` how it sends none.
  const lines = [...headers].map(([name, { value, pieces }]) =>
    variables.word(String(value).trim() ? [{ text: `${name}: ` }, ...pieces] : [{ text: `${name};` }], name),
  );
  if (body && !sentHeader(request, "content-type"))
    lines.push(quoted(`Content-Type:${bodyType ? ` ${bodyType}` : ""}`));
  const verb = /^[A-Z]+$/.test(hide(method)) ? method : variables.word([{ text: method }], "method");
  const command = [
    `curl --globoff --path-as-is -X ${verb} ${variables.word(urlPieces(request), "url")}`,
    ...lines.map((line) => `-H ${line}`),
    ...(body ? [`--data-raw ${variables.word(body, "body")}`] : []),
  ].join(" \\\n  ");
  return [...variables.takePreamble(), command].join("\n");
}

/** For requests that were sent. Empty where none can be a command. */
export function curlCommands(requests: readonly Request[], hide: Hide): string {
  const variables = new ShellVariables(hide);
  return requests.flatMap((request) => curlCommand(request, hide, variables) ?? []).join("\n\n");
}
