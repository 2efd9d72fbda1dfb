// What a curl command and a request as text have in common: an HTTP message, with its blanks still in it.
import type { Node } from "../../syntax/node";

export type Pair = readonly [name: string, value: string];

export interface Message {
  readonly method: string;
  readonly url: string;
  readonly headers: readonly Pair[];
  /** `user:password`, for Basic authentication. */
  readonly login?: string;
  readonly body?: string;
  /** The fields of a multipart body. */
  readonly parts?: readonly Pair[];
  readonly timeout?: number;
  /** A program recorded the message, so its only blanks are shell variables. */
  readonly recorded?: boolean;
  /** Why no tool can send the message, if that is so. */
  readonly obstacle?: string;
  readonly notes?: readonly string[];
  readonly name?: string;
  readonly description?: string;
  readonly reply?: { readonly status: number; readonly body: Node };
}

/** Whether a body starts like JSON. A lone `{name}` or `{{name}}` does not. */
export const startsAsJson = (body: string): boolean => /^\s*(?:\[|\{\s*["}/])/.test(body);

export const headerIn = (headers: readonly Pair[], name: string): string | undefined =>
  headers.findLast(([each]) => each.toLowerCase() === name)?.[1];

/** What stands before and after the first `separator`. */
export function cutAt(text: string, separator: string): [string, string | undefined] {
  const at = text.indexOf(separator);
  return at < 0 ? [text, undefined] : [text.slice(0, at), text.slice(at + separator.length)];
}
