// What Talqing does to a request as it leaves, and to the reply.
import { jsonText, piecesOf } from "../../../model/print";
import { bare, textIn, type Value, valueOfJson } from "../../../model/value";
import { Failure } from "../../../run/failure";
import { isOpaque, masked } from "../../../run/pieces";
import { type RequestStyle, sentHeader } from "../../../run/request";
import type { Request } from "../../../run/run";
import type { Reply } from "../../../run/world";
import { tick } from "../../../text/words";
import { pythonText, withPythonNumbers } from "../python/text";
import { tidyUrl } from "./url";

export const MAX_REPLY_BYTES = 1024 * 1024;

const bytesIn = (text: string) => new TextEncoder().encode(text).length;

/** A character takes at most three bytes, so most texts need not be encoded. */
export const exceeds = (text: string, bytes: number): boolean => text.length * 3 > bytes && bytesIn(text) > bytes;

function refuseHeaders(request: Request): void {
  for (const [name, { pieces }] of request.headers) {
    const text = masked(pieces);
    if (/\P{ASCII}/u.test(text))
      throw new Failure("value", `the header ${tick(name)} holds non-ASCII text`, { header: name });
    if (/^[ \t]|[ \t]$/.test(text))
      throw new Failure("value", `the header ${tick(name)} starts or ends with white space`, { header: name });
  }
  const stated = sentHeader(request, "content-length");
  const body = stated && bare(request.body) !== null ? piecesOf(request.body) : [];
  if (!stated || [...stated.pieces, ...body].some(isOpaque)) return;
  const length = bytesIn(textIn(body));
  if (!/^\d+$/.test(String(stated.value)) || Number(stated.value) !== length)
    throw new Failure(
      "value",
      `\`Content-Length\` is ${tick(String(stated.value))}, but the body has ${length} bytes`,
      { header: "content-length" },
    );
}

export const REQUEST_STYLE: RequestStyle = {
  queryEncoding: "form",
  ownQuery: "replaced",
  trimsUrl: true,
  finish({ url, body, ...rest }) {
    const isScalar = typeof bare(body) === "number" || typeof bare(body) === "boolean";
    const request = { ...rest, url: tidyUrl(url), body: isScalar ? pythonText(body) : withPythonNumbers(body) };
    refuseHeaders(request);
    return request;
  },
};

/** Fails on a reply that is too large, for `http` and `fetch` alike. */
export function textOfReply(reply: Reply): string {
  const text = reply.text ?? (reply.body === undefined ? "" : jsonText(reply.body));
  if (exceeds(text, MAX_REPLY_BYTES)) throw new Failure("request", "the reply is over 1 MB");
  return text;
}

export function resultOfReply(reply: Reply): Value {
  const text = textOfReply(reply);
  if (!text) return new Map();
  const result = reply.text === undefined ? reply.body : valueOfJson(text);
  if (result === undefined) throw new Failure("request", "the reply is not JSON");
  return result;
}
