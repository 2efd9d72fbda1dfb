// A URL as Talqing's HTTP client sends it.
import { type Piece, type Traced, tracedText } from "../../../model/value";
import { encode } from "../../../run/encoding";
import { Failure } from "../../../run/failure";
import { between, changeText, isOpaque, masked, within } from "../../../run/pieces";
import type { Span } from "../../../syntax/node";
import { tick } from "../../../text/words";

const FORBIDDEN_IN_QUERY = /[^!-~]+|["<>]/gu;
const FORBIDDEN_IN_PATH = /[^!-~]+|["<>`{}]/gu;
const LAST_PORT = 65_535;

const encoded = (pieces: readonly Piece[], forbidden: RegExp) =>
  changeText(pieces, (text) => text.replace(forbidden, (run) => encode(run, "percent")));

function withoutDotSegments(path: readonly Piece[]): readonly Piece[] {
  const text = masked(path);
  if (!/\/\.\.?(?:\/|$)/.test(text)) return path;
  const kept: Span[] = [];
  for (const { 0: segment, index } of text.matchAll(/\/[^/]*/g)) {
    if (segment === "/..") kept.pop();
    else if (segment !== "/.") kept.push({ start: index, end: index + segment.length });
  }
  return within(path, kept);
}

function refuseAuthority(authority: string): void {
  const [, host = "", port = ""] = /^(\[[\da-f:.]+\](?=:|$)|[^:]*):?(.*)$/is.exec(authority) ?? [];
  if (!host) throw new Failure("value", "the URL has no host");
  if (/^\.|\.\.|[^!-~]|^[^[].*[[\]]|^\[[^\]]*$/.test(host))
    throw new Failure("value", `${tick(host)} is not a valid host`);
  if (!/^\d*$/.test(port) || Number(port) > LAST_PORT) throw new Failure("value", `${tick(port)} is not a valid port`);
}

/** Fails if the client would refuse the URL. A URL with no scheme is left for `refuseUnsendable`. */
export function tidyUrl(url: Traced): Traced {
  const pieces = changeText(url.pieces, (text) => text.replace(/[\t\r\n]/g, ""));
  const text = masked(pieces);
  // biome-ignore lint/suspicious/noControlCharactersInRegex: they are what is being looked for
  if (/[\0-\x1f\x7f]/.test(text)) throw new Failure("value", "the URL holds a control character");
  const opening = pieces.find((piece) => piece.text);
  const scheme = /^[^/?#]*:\/\//.exec(text)?.[0].length ?? 0;
  if (!scheme && !(opening && isOpaque(opening))) return tracedText(pieces);

  const endOf = (from: number, stop: RegExp) => from + text.slice(from).search(stop);
  const pathStart = endOf(scheme, /[/?#]|$/);
  const hostStart = Math.max(scheme, text.slice(0, pathStart).lastIndexOf("@") + 1);
  const queryStart = endOf(pathStart, /[?#]|$/);
  refuseAuthority(text.slice(hostStart, pathStart));
  return tracedText([
    ...between(pieces, 0, scheme),
    ...changeText(between(pieces, hostStart, pathStart), (host) => host.toLowerCase()),
    ...encoded(withoutDotSegments(between(pieces, pathStart, queryStart)), FORBIDDEN_IN_PATH),
    ...encoded(between(pieces, queryStart, endOf(queryStart, /#|$/)), FORBIDDEN_IN_QUERY),
  ]);
}
