// The HTTP client. It is the only place where tooldef opens a socket, so only sync and `send` load it.
import { once } from "node:events";
import { type ClientRequest, type IncomingMessage, type OutgoingHttpHeaders, request as overHttp } from "node:http";
import { request as overHttps } from "node:https";
import { pipeline, type Readable } from "node:stream";
import { createBrotliDecompress, createUnzip } from "node:zlib";
import { HttpsProxyAgent } from "https-proxy-agent";
import { getProxyForUrl } from "proxy-from-env";
import { groupBy, type HttpMessage } from "#core";

/**
 * The URL's path and query are sent exactly as they stand, so they must be encoded already.
 * To the headers, the client adds only `Host`, `Connection` and `Content-Length`.
 */
export interface Outgoing extends HttpMessage {
  /** The time limit, from connecting to the last byte of the reply. */
  readonly seconds: number;
  /** The size limit of the reply's body, once it is decompressed. */
  readonly mostBytes: number;
  /** Set for a read that does no harm if it arrives twice. Only such a request may reuse an open connection. */
  readonly repeatable?: boolean;
  /** Once it is aborted, `exchange` rejects with its reason. */
  readonly signal?: AbortSignal;
}

export interface Incoming {
  readonly status: number;
  /** By their names in lower case. */
  readonly headers: ReadonlyMap<string, string>;
  /** The body, read as UTF-8. */
  readonly text: string;
}

/** No whole reply came. The message is a clause that says why, such as "it timed out after 20 s". */
export class NoReply extends Error {}

/** Plain http never goes through a proxy, which could read its credentials. */
function proxyAgentFor(address: URL, signal: AbortSignal): HttpsProxyAgent<string> | undefined {
  const proxy = address.protocol === "https:" && getProxyForUrl(address.href);
  if (!proxy) return undefined;
  // The message does not repeat the setting, which may hold a password.
  if (!/^https?:/i.test(proxy) || !URL.canParse(proxy))
    throw new NoReply("HTTPS_PROXY must be an http or https address, such as http://proxy.example.com:8080");
  return new HttpsProxyAgent(proxy, { signal });
}

function headersOf({ headers, body }: Outgoing): OutgoingHttpHeaders {
  // Node writes a header as Latin-1, so this has it write the bytes of UTF-8. Some headers must not be a list.
  const asBytes = (value: string) => Buffer.from(value).toString("latin1");
  const byName = groupBy(headers, ([name]) => name.toLowerCase());
  const entries = [...byName.values()].map((same) => {
    const values = same.map(([, value]) => asBytes(value));
    return [same[0]?.[0], values.length === 1 ? values[0] : values];
  });
  // Node leaves the length out for the body of a GET or a DELETE.
  const isFramed = body === undefined || byName.has("transfer-encoding");
  return Object.fromEntries(isFramed ? entries : [...entries, ["Content-Length", Buffer.byteLength(body)]]);
}

function start(outgoing: Outgoing, signal: AbortSignal): ClientRequest {
  const { method, url, body, repeatable } = outgoing;
  // `URL` would resolve `..` and encode some characters anew, so it reads only the origin.
  const [, origin = "", target = ""] = /^([^/]*\/\/[^/?#]*)([^#]*)/.exec(url) ?? [];
  const address = new URL(origin);
  const request = (address.protocol === "https:" ? overHttps : overHttp)(address, {
    method,
    path: target.startsWith("/") ? target : `/${target}`,
    headers: headersOf(outgoing),
    agent: proxyAgentFor(address, signal) ?? (repeatable ? undefined : false),
    signal,
  });
  // Otherwise the proxy's refusal would pass for the server's reply.
  request.on("proxyConnect", ({ statusCode }: IncomingMessage) => {
    if (statusCode !== 200) request.destroy(new NoReply(`the proxy in HTTPS_PROXY answered ${statusCode}`));
  });
  // An error after the reply has started is reported by the reply's stream.
  return request.on("error", () => {}).end(body === undefined ? undefined : Buffer.from(body));
}

function decompressed(response: IncomingMessage): Readable {
  const encoding = response.headers["content-encoding"]?.toLowerCase() ?? "";
  const isEmpty = response.headers["content-length"] === "0" || [204, 304].includes(response.statusCode ?? 0);
  if (isEmpty || !["gzip", "deflate", "br"].includes(encoding)) return response;
  return pipeline(response, encoding === "br" ? createBrotliDecompress() : createUnzip(), () => {});
}

async function read(response: IncomingMessage, mostBytes: number): Promise<Incoming> {
  const chunks: Buffer[] = [];
  let size = 0;
  for await (const chunk of decompressed(response)) {
    size += chunk.length;
    if (size > mostBytes) throw new NoReply(`the reply is over ${mostBytes / 2 ** 20} MB`);
    chunks.push(chunk);
  }
  const headers = Object.entries(response.headersDistinct).map(([name, all = []]) => [name, all.join(", ")] as const);
  const text = new TextDecoder().decode(Buffer.concat(chunks));
  return { status: response.statusCode ?? 0, headers: new Map(headers), text };
}

/** Sends one request, and reads its reply whole. It follows no redirect. Rejects with `NoReply`. */
export async function exchange(outgoing: Outgoing): Promise<Incoming> {
  const { seconds, signal } = outgoing;
  signal?.throwIfAborted();
  const stopper = new AbortController();
  const stop = () => stopper.abort();
  const timer = setTimeout(stop, seconds * 1000);
  signal?.addEventListener("abort", stop);
  let request: ClientRequest | undefined;
  try {
    request = start(outgoing, stopper.signal);
    const [response] = (await once(request, "response")) as [IncomingMessage];
    return await read(response, outgoing.mostBytes);
  } catch (error) {
    signal?.throwIfAborted();
    if (stopper.signal.aborted) throw new NoReply(`it timed out after ${seconds} s`);
    const { code, message } = error as NodeJS.ErrnoException;
    if (code !== "ECONNRESET") throw new NoReply(message || code);
    // The server may have closed a connection that was kept open.
    if (request?.reusedSocket) return exchange(outgoing);
    throw new NoReply("the connection was cut before the whole reply came");
  } finally {
    clearTimeout(timer);
    signal?.removeEventListener("abort", stop);
  }
}
