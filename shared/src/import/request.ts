// The one form of a request. Every source is read into it, and every dialect writes its tool from it.
import { jsonText } from "../model/print";
import { Schema } from "../model/schema";
import type { Fields, Value } from "../model/value";
import type { Node } from "../syntax/node";
import { buildTree } from "../syntax/tree";

/** The input, or one request of it, cannot be imported. The message names the cause, and never quotes a credential. */
export class Unimportable extends Error {}

export const UPLOAD = "it uploads a file, which a tool cannot do";

export function refuse(reason: string): never {
  throw new Unimportable(reason);
}

/** What `work` gives, or its refusal. */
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
  /** As the source spells it, which need not be an identifier. */
  readonly name: string;
  /** JSON Schema 2020-12, with the description. */
  readonly schema: Fields;
  readonly required: boolean;
}

/** A value that the tool's owner gives: a credential, or a setting such as the API's address. */
export interface OwnerValue {
  readonly kind: "secret" | "setting";
  readonly name: string;
  /** What it must hold, where its name does not say. */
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

  /** The argument that is the whole of it. */
  get argument(): Argument | undefined {
    const [first] = this.parts;
    return this.parts.length === 1 && typeof first === "object" && first.kind === "argument" ? first : undefined;
  }

  /** Undefined if it has a placeholder. */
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
  /** With `brackets`, what is nested is spelt `address[city]`. */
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
  /** It records what was sent, so even the spelling of its query is to be kept. */
  readonly exact?: boolean;
  readonly sampleReply?: SampleReply;
}

/** Tells the user of something that the tool does otherwise than its source. */
export type Note = (sentence: string) => void;

/** A request that a source requests. Listing it costs little, and reading it may be refused. */
export interface SourceRequest {
  /** In snake case. */
  readonly name: string;
  /** What the source itself calls it. */
  readonly id?: string;
  /** Its method and path. */
  readonly line: string;
  readonly description: string;
  read(note: Note): ImportedRequest;
}

/** `json`, with each text in it as `change` makes it. */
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
