// A request as a POSIX shell command. Only a secret's token becomes a variable, and all else stays text.

import { piecesOf } from "../model/print";
import { bare, isFields, isList, type Piece, textIn } from "../model/value";
import type { Hide } from "../text/credentials";
import { unsendable } from "./http";
import type { Request } from "./run";
import { changeText, encodeForbidden } from "./substitute";

/** A control character is spelt out, since a terminal would act on one that is pasted. */
const quoted = (text: string) =>
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being looked for
  `'${text.replaceAll("'", "'\\''").replace(/(?!\n)[\0-\x1f\x7f]/g, (each) => `'"$(printf '\\${each.charCodeAt(0).toString(8)}')"'`)}'`;

function word(pieces: readonly Piece[], hide: Hide): string {
  let result = "";
  let text = "";
  for (const piece of pieces) {
    if (piece.secret === undefined) {
      text += piece.text;
      continue;
    }
    result += `${text && quoted(hide(text))}"\${SECRET_${piece.secret.replaceAll("-", "_")}:?}"`;
    text = "";
  }
  return result + (text || !result ? quoted(hide(text)) : "");
}

/** Undefined for a request that cannot be sent, or that a command line has no way to hold. */
export function curlCommand(request: Request, hide: Hide): string | undefined {
  const { url, headers } = request;
  const method = hide(request.method);
  const content = bare(request.body);
  const body = content === null ? undefined : piecesOf(request.body);
  if (unsendable(request) || textIn(body ?? []).includes("\0")) return undefined;

  // `Name;` is how curl sends an empty header, and `Name:` how it sends none.
  const lines = [...headers].map(([name, { value, pieces }]) =>
    String(value).trim() ? [{ text: `${name}: ` }, ...pieces] : [{ text: `${name};` }],
  );
  if (body && ![...headers.keys()].some((name) => name.toLowerCase() === "content-type")) {
    lines.push([{ text: isFields(content) || isList(content) ? "Content-Type: application/json" : "Content-Type:" }]);
  }
  return [
    `curl --globoff --path-as-is -X ${/^[A-Z]+$/.test(method) ? method : quoted(method)} ${word(changeText(url.pieces, encodeForbidden), hide)}`,
    ...lines.map((line) => `-H ${word(line, hide)}`),
    ...(body ? [`--data-raw ${word(body, hide)}`] : []),
  ].join(" \\\n  ");
}
