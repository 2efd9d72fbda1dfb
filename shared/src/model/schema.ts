// What a JSON Schema says about an argument. It claims nothing where the schema is not plain.

import {
  field,
  isContainer,
  isObject,
  isString,
  itemsOf,
  type Member,
  membersOf,
  type Node,
  textOf,
} from "../syntax/node";
import type { About } from "./document";
import { isIndex, isOneOf, type Type, UNKNOWN } from "./type";
import { briefly } from "./type-text";

/** The keys that a reference such as `#/$defs/place` leads through. */
export const keysOfPointer = (reference: string): string[] =>
  reference
    .split("/")
    .slice(1)
    .map((part) =>
      part
        .replace(/(?:%[\da-f]{2})+/gi, decodeBytes)
        .replaceAll("~1", "/")
        .replaceAll("~0", "~"),
    );

/** The target of a local `$ref`. */
export function pointee(root: Node, reference: string): Node | undefined {
  let node: Node | undefined = root;
  for (const name of keysOfPointer(reference)) node = field(node, name) ?? itemsOf(node)[Number(name)];
  return node;
}

const decodeBytes = (escapes: string) =>
  new TextDecoder().decode(Uint8Array.from(escapes.split("%").slice(1), (hex) => Number.parseInt(hex, 16)));

export const isPointer = (reference: string): boolean => reference === "#" || reference.startsWith("#/");

export const JSON_TYPES = ["string", "number", "integer", "boolean", "object", "array", "null"];

const MAX_HOPS = 32;
const NOT_PLAIN = ["$ref", "allOf", "anyOf", "oneOf", "if", "patternProperties", "dependentSchemas", "prefixItems"];

/** One schema of a tool's arguments, seen through its references. */
export class Schema {
  /** The schema as written, then each that it refers to. */
  readonly layers: Node[] = [];
  private knownTypes: string[] | undefined;
  private knownType: Type | undefined;
  private children: Map<string, Schema | undefined> | undefined;

  constructor(
    readonly root: Node,
    node: Node = root,
  ) {
    for (let next: Node | undefined = node; next && this.layers.length < MAX_HOPS; next = this.behind(next)) {
      this.layers.push(next);
    }
  }

  /** A local `$ref`'s target, or the `X` of "X or null", as generators write an optional value. */
  private behind(node: Node): Node | undefined {
    const reference = textOf(node, "$ref");
    if (reference !== undefined) return isPointer(reference) ? pointee(this.root, reference) : undefined;
    const options = field(node, "anyOf") ?? field(node, "oneOf") ?? field(node, "allOf");
    const real = options && itemsOf(options).filter((option) => textOf(option, "type") !== "null");
    return real?.length === 1 ? real[0] : undefined;
  }

  get(keyword: string): Member | undefined {
    for (const layer of this.layers) {
      const member = field(layer, keyword);
      if (member) return member;
    }
    return undefined;
  }

  /** Its types other than `null`. Empty where it does not say. */
  get types(): readonly string[] {
    this.knownTypes ??= this.readTypes();
    return this.knownTypes;
  }

  private readTypes(): string[] {
    const type = this.get("type");
    if (isString(type) && type.value !== "null") return [type.value];
    if (!type) return this.get("properties") ? ["object"] : this.get("items") ? ["array"] : [];
    return itemsOf(type)
      .filter(isString)
      .map(({ value }) => value)
      .filter((name) => name !== "null");
  }

  is(...names: string[]): boolean {
    return isOneOf({ kinds: this.types }, ...names);
  }

  get choices(): readonly Node[] | undefined {
    const constant = this.get("const");
    return constant ? [constant] : this.get("enum")?.children;
  }

  *propertyNames(): Generator<string> {
    for (const layer of new Set(this.layers))
      for (const { key } of membersOf(field(layer, "properties"))) yield key.value;
  }

  property(name: string): Member | undefined {
    for (const layer of this.layers) {
      const member = field(field(layer, "properties"), name);
      if (member) return member;
    }
    return undefined;
  }

  child(key: string): Schema | undefined {
    this.children ??= new Map();
    if (!this.children.has(key)) {
      const node = this.property(key) ?? (isIndex(key) && !this.get("prefixItems") ? this.get("items") : undefined);
      this.children.set(key, isObject(node) ? new Schema(this.root, node) : undefined);
    }
    return this.children.get(key);
  }

  at(path: readonly string[]): Schema | undefined {
    let schema: Schema | undefined = this;
    for (const key of path) schema = schema?.child(key);
    return schema;
  }

  /** Whether `key` is not to be expected. An object that lists properties counts as closed, unless it allows others. */
  rulesOut(key: string): boolean {
    if (this.is("string", "number", "integer", "boolean")) return true;
    if (this.is("array")) return !isIndex(key);
    const others = this.get("additionalProperties") ?? this.get("unevaluatedProperties");
    const plain = !NOT_PLAIN.some((name) => field(this.layers.at(-1), name)) && !this.get("patternProperties");
    const listed = others ? others.value === false : membersOf(this.get("properties")).length > 0;
    return this.is("object") && plain && listed && !this.property(key);
  }

  private text(keyword: string): string | undefined {
    const member = this.get(keyword);
    return isString(member) ? member.value : undefined;
  }

  /** The type of the values that fit it. */
  get type(): Type {
    this.knownType ??= {
      kinds: this.types,
      choices: this.choices?.some(isContainer) ? undefined : this.choices?.map(({ value = null }) => value),
      pattern: this.text("pattern"),
      format: this.text("format"),
      description: this.text("description"),
      basis: "schema",
      sources: ["the schema of the arguments"],
      fields: () => this.propertyNames(),
      at: (key) => this.child(key)?.type ?? (this.rulesOut(key) ? undefined : UNKNOWN),
      isOptional: (key) => !itemsOf(this.get("required")).some(({ value }) => value === key),
    };
    return this.knownType;
  }

  about(origin: string): About {
    return { origin, type: briefly(this.type), description: this.type.description };
  }
}
