// A request that is being imported. Every kind of source is read into this form, and every dialect writes its tool from it.
import { jsonText } from "../model/print";
import { Schema } from "../model/schema";
import type { Fields, Value } from "../model/value";
import type { Node } from "../syntax/node";
import { buildTree } from "../syntax/tree";

/** The input, or one of its requests, cannot be imported. The message names the cause, and never quotes a credential. */
export class Unimportable extends Error {}

export const UPLOAD = "it uploads a file, which a tool cannot do";

export function refuse(reason: string): never {
  throw new Unimportable(reason);
}

/** The result of `work`, or the `Unimportable` that it throws. */
export function attempt<T>(work: () => T): T | Unimportable {
  try {
    return work();
  } catch (error) {
    if (error instanceof Unimportable) return error;
    throw error;
  }
}

/** A value that the model gives. */
export interface Argument {
  readonly kind: "argument";
  /** The name as the source spells it, which need not be an identifier. */
  readonly name: string;
  /** JSON Schema 2020-12, with the description. */
  readonly schema: Fields;
  readonly required: boolean;
}

/** A value that the tool's owner gives: a credential, or a setting such as the API's address. */
export interface OwnerValue {
  readonly kind: "secret" | "setting";
  readonly name: string;
  /** What the value must be, if the name does not say. */
  readonly holds?: string;
}

/** A token that the platform fills in itself, without its braces. */
export interface PlatformToken {
  readonly kind: "token";
  readonly name: string;
}

export type Placeholder = Argument | OwnerValue | PlatformToken;

/** Text with placeholders in it. */
export class Text {
  readonly parts: readonly (string | Placeholder)[];

  constructor(parts: readonly (string | Placeholder)[]) {
    this.parts = parts.filter((part) => part !== "");
  }

  get placeholders(): Placeholder[] {
    return this.parts.filter((part) => typeof part !== "string");
  }

  /** The argument, if the text is nothing but one argument. */
  get argument(): Argument | undefined {
    const [first] = this.parts;
    return this.parts.length === 1 && typeof first === "object" && first.kind === "argument" ? first : undefined;
  }

  /** The text as a string. Undefined if the text has a placeholder. */
  get literal(): string | undefined {
    return this.placeholders.length === 0 ? this.parts.join("") : undefined;
  }
}

export const text = (...parts: (string | Placeholder)[]): Text => new Text(parts);

/** A header, or a decoded pair of a query or form. */
export interface Field {
  readonly name: string;
  readonly value: Text;
  /** A pair with no placeholder, as the source encoded it. */
  readonly written?: string;
}

export type Json = Exclude<Value, string> | Text | readonly Json[] | ReadonlyMap<string, Json>;

export type Body =
  | { readonly kind: "json"; readonly value: Json }
  | { readonly kind: "text"; readonly value: Text }
  | { readonly kind: "multipart"; readonly fields: readonly Field[] }
  /** With `brackets`, a nested value is spelt `address[city]`. */
  | { readonly kind: "form"; readonly fields: readonly Field[]; readonly brackets?: boolean };

export interface SampleReply {
  readonly status: number;
  readonly body: Value;
}

export interface ImportedRequest {
  readonly method: string;
  /** The scheme and host, or a setting that brings them. */
  readonly origin: Text;
  readonly path: Text;
  readonly query: readonly Field[];
  readonly headers: readonly Field[];
  readonly body?: Body;
  /** The schemas that arguments refer to as `#/$defs/NAME`. */
  readonly definitions?: Fields;
  readonly timeout?: number;
  /** The source records a request that was sent, so even the spelling of the query is kept. */
  readonly recorded?: boolean;
  readonly sampleReply?: SampleReply;
}

/** Tells the user of something that the tool does differently from its source. */
export type Note = (sentence: string) => void;

/** A request in a source. Listing it is cheap. `read` does the real work, and may refuse. */
export interface SourceRequest {
  /** The tool's name, in snake case. */
  readonly name: string;
  /** The source's own name for the request, such as an `operationId`. */
  readonly id?: string;
  /** The method and the path. */
  readonly line: string;
  readonly description: string;
  read(note: Note): ImportedRequest;
}

/** A copy of `json`, with `change` applied to each text. */
export function mapTexts(json: Json, change: (each: Text) => Value): Value {
  if (json instanceof Text) return change(json);
  if (Array.isArray(json)) return json.map((item) => mapTexts(item, change));
  if (!(json instanceof Map)) return json as Value;
  return new Map([...json].map(([key, each]) => [key, mapTexts(each, change)]));
}

export function placeholdersInBody(body: Body): Placeholder[] {
  if ("fields" in body) return body.fields.flatMap(({ value }) => value.placeholders);
  const placeholders: Placeholder[][] = [];
  mapTexts(body.value, (each) => placeholders.push(each.placeholders));
  return placeholders.flat();
}

/** An argument's schema, for reading. `definitions` are the schemas that it refers to. */
export function schemaOf({ schema }: Argument, definitions: Fields = new Map()): Schema {
  const whole = definitions.size > 0 ? new Map([...schema, ["$defs", definitions]]) : schema;
  return new Schema(buildTree(jsonText(whole)).root as Node);
}

export const isArgument = (placeholder: Placeholder): placeholder is Argument => placeholder.kind === "argument";
