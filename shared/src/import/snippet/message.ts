// What a curl command and a request as text have in common: an HTTP message, with its blanks still in it.
import type { Header, HttpMessage } from "../../model/request";
import type { Node } from "../../syntax/node";

export interface Message extends HttpMessage {
  /** `user:password`, for Basic authentication. */
  readonly login?: string;
  /** The fields of a multipart body. */
  readonly parts?: readonly (readonly [name: string, value: string])[];
  readonly timeout?: number;
  /** A program recorded the message, so its only blanks are shell variables. */
  readonly recorded?: boolean;
  /** Why no tool can send the message, if that is so. */
  readonly obstacle?: string;
  readonly notes?: readonly string[];
  readonly name?: string;
  readonly description?: string;
  /** The reply that follows the request. `json` is its body, if that is JSON. */
  readonly reply?: {
    readonly status: number;
    readonly headers: HttpMessage["headers"];
    readonly body: string;
    readonly json?: Node;
  };
}

/** Whether a body starts like JSON. A lone `{name}` or `{{name}}` does not. */
export const startsAsJson = (body: string): boolean => /^\s*(?:\[|\{\s*["}/])/.test(body);

export const headerIn = (headers: readonly Header[], name: string): string | undefined =>
  headers.findLast(([each]) => each.toLowerCase() === name)?.[1];

/** What stands before and after the first `separator`. */
export function cutAt(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + separator.length)];
}
