// What a dialect brings to an import, and the parts of writing a request that dialects share.
import type { Value } from "../model/value";
import { type Encoding, encode } from "../run/encoding";
import { tick } from "../text/words";
import {
  type Argument,
  type Field,
  type ImportedRequest,
  type Note,
  type OwnerValue,
  type Placeholder,
  refuse,
  type Text,
} from "./request";

export interface WrittenTool {
  readonly tool: Value;
  /** The arguments, by their names in the tool. */
  readonly arguments: ReadonlyMap<string, Argument>;
  /** What the tool's owner must set on the platform, such as "the secret `KEY`". */
  readonly needs: ReadonlyMap<string, OwnerValue>;
  /** What a scenario must give the tool, besides arguments. */
  readonly given?: Readonly<Record<string, Value | undefined>>;
}

export interface Writer {
  readonly platform: string;
  /** The roots of the tokens that the platform fills in itself. In a snippet, such tokens stay as they are. */
  readonly roots: readonly string[];
  /** Matches a snippet that can only be meant for this platform. */
  readonly marks?: RegExp;
  /** Names that no tool may have. */
  readonly reservedNames?: readonly string[];
  write(about: { name: string; description: string }, request: ImportedRequest, note: Note): WrittenTool;
}

/** Gives the token that a platform writes for a placeholder. */
export type TokenFor = (placeholder: Placeholder) => string;

/** The text, with a token for each placeholder. */
export function spell({ parts }: Text, tokenFor: TokenFor, encoding: Encoding = "none"): string {
  const literal = (part: string) => {
    const token = /\{\{\s*[A-Za-z_][\w.-]{0,200}\s*\}\}/.exec(part)?.[0];
    return token ? refuse(`it sends the text ${tick(token)}, which would be read as a token`) : encode(part, encoding);
  };
  return parts.map((part) => (typeof part === "string" ? literal(part) : tokenFor(part))).join("");
}

/** A query or a form as one string. The platform will not encode the values of its tokens. */
export const spellPairs = (fields: readonly Field[], tokenFor: TokenFor, encoding: Encoding): string =>
  fields
    .map(({ name, value, written }) => written ?? `${encode(name, encoding)}=${spell(value, tokenFor, encoding)}`)
    .join("&");

export const hasRepeatedName = (fields: readonly Field[]): boolean =>
  new Set(fields.map(({ name }) => name)).size < fields.length;

/** Whether a field has an escape that is not UTF-8, and so was damaged by decoding. */
const losesBytes = ({ name, value: { literal = "" }, written }: Field): boolean =>
  written !== undefined && (name + literal).includes("\uFFFD");

/** Refuses fields that would be sent as other bytes if they were encoded again. */
export function refuseLostBytes(fields: readonly Field[]): void {
  const lossy = fields.find(losesBytes);
  if (lossy) refuse(`its field ${tick(lossy.name)} is not UTF-8, and would be sent as other bytes`);
}

/** Whether the query would change if it were written as a map of names to values, and sent in `encoding`. */
export function changesAsMap({ query, recorded }: ImportedRequest, encoding: Encoding): boolean {
  const changes = ({ name, value: { literal = "" }, written }: Field) =>
    written !== undefined &&
    (recorded ? written !== `${encode(name, encoding)}=${encode(literal, encoding)}` : !written.includes("="));
  return hasRepeatedName(query) || query.some(changes) || query.some(losesBytes);
}
