// A request as plain text, and as a tool writes it, with tokens. Rules judge that template, and a run fills it in.
import type { Member, Node, Span, StringNode } from "../syntax/node";

/** The parts of a URL with tokens in it, as far as its own text shows them. Offsets are into the decoded string. */
export interface UrlParts {
  /** The text before this offset decides the host. */
  readonly hostEnd: number;
  /** The host as written, without user and port, if the URL spells out its scheme. */
  readonly host: string | undefined;
  /** Where the query or the fragment starts, or else the URL ends. */
  readonly pathEnd: number;
  /** From the `?` up to the fragment. */
  readonly query: Span | undefined;
}

export function splitUrl(url: string): UrlParts {
  const origin = /^[^/?#]*:\/\/([^/?#]*)/.exec(url);
  // A token that opens the URL may bring a path with it, so nothing after it is known to be the host.
  const hostEnd = origin ? origin[0].length : /^\s*(?:https?:?)?\$?\{/i.test(url) ? url.indexOf("}") + 1 : 0;
  const authority = origin?.[1];
  const host = authority
    ?.slice(authority.lastIndexOf("@") + 1)
    .replace(/:[^:\]]*$/, "")
    .trimEnd();
  const [mark, fragment] = [url.indexOf("?"), url.indexOf("#")];
  const end = fragment < 0 ? url.length : fragment;
  const query = mark >= 0 && mark < end ? { start: mark, end } : undefined;
  return { hostEnd, host, pathEnd: query?.start ?? end, query };
}

/** A request as plain text: in a vendor's snippet, in a `fetch`, and on the wire. */
export interface HttpMessage {
  readonly method: string;
  readonly url: string;
  readonly headers: readonly Header[];
  readonly body?: string;
}

export type Header = readonly [name: string, value: string];

export interface RequestTemplate {
  /** The JSON object that has the request's fields. */
  readonly node: Node;
  readonly method: string;
  readonly url: StringNode | undefined;
  readonly urlParts: UrlParts | undefined;
  readonly headers: readonly Member[];
  readonly query: readonly Member[];
  readonly body: Member | undefined;
}

/** Whether HTTP allows a header to have this name. */
export const isHeaderName = (name: string): boolean => /^[\w!#$%&'*+.^`|~-]+$/.test(name);

export function headerOf({ headers }: RequestTemplate, name: string): Member | undefined {
  return headers.find(({ key }) => key.value.length === name.length && key.value.toLowerCase() === name.toLowerCase());
}

/** The request's `Content-Type`, in lower case and without parameters such as `charset`. */
export function contentTypeOf(request: RequestTemplate): string | undefined {
  const header = headerOf(request, "content-type");
  return header && String(header.value).replace(/;.*/s, "").trim().toLowerCase();
}

export const FORM = "application/x-www-form-urlencoded";

export const sendsForm = (request: RequestTemplate): boolean => contentTypeOf(request) === FORM;
