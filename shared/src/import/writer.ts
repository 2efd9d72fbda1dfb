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
  /** By the names that the tool gives them. */
  readonly arguments: ReadonlyMap<string, Argument>;
  /** What its owner must set on the platform, such as "the secret `KEY`". */
  readonly needs: ReadonlyMap<string, OwnerValue>;
  /** What a scenario must give it, beside arguments. */
  readonly given?: Readonly<Record<string, Value | undefined>>;
}

export interface Writer {
  readonly platform: string;
  /** The roots of the tokens that the platform fills in itself. In a snippet, those stay as they are. */
  readonly roots: readonly string[];
  /** Matches a snippet that can only be meant for this platform. */
  readonly marks?: RegExp;
  /** What no tool may be called. */
  readonly reservedNames?: readonly string[];
  write(about: { name: string; description: string }, request: ImportedRequest, note: Note): WrittenTool;
}

export type Fill = (placeholder: Placeholder) => string;

/** Text with a token in each placeholder. */
export function spell({ parts }: Text, fill: Fill, encoding: Encoding = "none"): string {
  const literal = (part: string) => {
    const token = /\{\{\s*[A-Za-z_][\w.-]{0,200}\s*\}\}/.exec(part)?.[0];
    return token ? refuse(`it sends the text ${tick(token)}, which would be read as a token`) : encode(part, encoding);
  };
  return parts.map((part) => (typeof part === "string" ? literal(part) : fill(part))).join("");
}

/** A query or a form as one string, in which nothing encodes what fills a placeholder. */
export const spellPairs = (fields: readonly Field[], fill: Fill, encoding: Encoding): string =>
  fields
    .map(({ name, value, written }) => written ?? `${encode(name, encoding)}=${spell(value, fill, encoding)}`)
    .join("&");

export const hasRepeatedName = (fields: readonly Field[]): boolean =>
  new Set(fields.map(({ name }) => name)).size < fields.length;

/** It has an escape that is not UTF-8, which decoding has lost. */
const losesBytes = ({ name, value: { literal = "" }, written }: Field): boolean =>
  written !== undefined && (name + literal).includes("\uFFFD");

/** For fields that are about to be encoded anew. */
export function refuseLostBytes(fields: readonly Field[]): void {
  const lossy = fields.find(losesBytes);
  if (lossy) refuse(`its field ${tick(lossy.name)} is not UTF-8, and would be sent as other bytes`);
}

/** Whether a map of names to values, sent in `encoding`, would make another query of this one. */
export function changesAsMap({ query, exact }: ImportedRequest, encoding: Encoding): boolean {
  const changes = ({ name, value: { literal = "" }, written }: Field) =>
    written !== undefined &&
    (exact ? written !== `${encode(name, encoding)}=${encode(literal, encoding)}` : !written.includes("="));
  return hasRepeatedName(query) || query.some(changes) || query.some(losesBytes);
}

/** For a field that a tool leaves out where it has nothing. */
export const unlessEmpty = <T extends ReadonlyMap<string, unknown> | readonly unknown[]>(all: T): T | undefined =>
  ("size" in all ? all.size : all.length) > 0 ? all : undefined;
