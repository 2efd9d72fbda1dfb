// The reader of JSON Schema, for the arguments of a tool and for an API that is being imported.
// Where a schema is too intricate to be sure of, the reader claims nothing.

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
import { jsonText } from "./print";
import { isIndex, isOneOf, type Type, UNKNOWN } from "./type";
import { briefly } from "./type-text";
import { valueIn } from "./value";

/** The keys that a reference such as `#/$defs/place` leads through. */
const keysOfPointer = (reference: string): string[] =>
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

const MOST_LAYERS = 256;
/** With one of these, an object may have other fields than those under `properties`. */
const OPENING = ["if", "patternProperties", "dependentSchemas", "prefixItems"];

const isNull = (option: Node) => textOf(option, "type") === "null";

function typesIn(type: Node): string[] {
  const written = isString(type) ? [type] : itemsOf(type).filter(isString);
  return written.map(({ value }) => value).filter((name) => name !== "null");
}

/** The types that both lists allow. An integer is a number too. */
function commonTypes(left: readonly string[], right: readonly string[]): string[] {
  const allows = (list: readonly string[], type: string) =>
    list.includes(type) || (type === "integer" && list.includes("number"));
  return [...new Set([...left, ...right])].filter((type) => allows(left, type) && allows(right, type));
}

function commonChoices(left: readonly Node[], right: readonly Node[]): readonly Node[] {
  const allowed = new Set(left.map((choice) => jsonText(valueIn(choice))));
  const common = right.filter((choice) => allowed.has(jsonText(valueIn(choice))));
  // A schema that contradicts the one it builds on is meant to replace its choices.
  return common.length > 0 ? common : right;
}

/** One schema, together with all that it refers to or is combined with. */
export class Schema {
  /**
   * The schemas that a value must fit, starting with those that were written: the target of each `$ref`, the parts of
   * each `allOf`, and the `X` of "X or null", which is how generators write an optional value.
   */
  readonly layers: readonly Node[];
  /** A `$ref` that leads to another file, or to nothing. */
  lostReference: string | undefined;
  /** The schema combines more others than are read. */
  readonly isTooLarge: boolean;
  private knownTypes: readonly string[] | undefined;
  private knownType: Type | undefined;
  private knownRequired: ReadonlySet<unknown> | undefined;
  private children: Map<string, Schema | undefined> | undefined;

  /** References start at `root`. With several nodes, a value must fit them all. */
  constructor(
    readonly root: Node,
    written: Node | readonly Node[] = root,
  ) {
    const layers = new Set("type" in written ? [written] : written);
    for (const layer of layers) if (layers.size <= MOST_LAYERS) this.addPartsOf(layer, layers);
    this.isTooLarge = layers.size > MOST_LAYERS;
    this.layers = [...layers].slice(0, MOST_LAYERS);
  }

  private addPartsOf(layer: Node, layers: Set<Node>): void {
    const reference = textOf(layer, "$ref");
    const target = this.targetOf(layer);
    if (target) layers.add(target);
    else this.lostReference ??= reference;
    for (const part of itemsOf(field(layer, "allOf"))) layers.add(part);
    const options = field(layer, "anyOf") ?? field(layer, "oneOf");
    const real = options && itemsOf(options).filter((option) => !isNull(option));
    if (real?.length === 1) layers.add(real[0] as Node);
  }

  private targetOf(node: Node): Node | undefined {
    const reference = textOf(node, "$ref");
    return reference !== undefined && isPointer(reference) ? pointee(this.root, reference) : undefined;
  }

  /** A keyword's value in the first layer that has it. */
  get(keyword: string): Member | undefined {
    for (const layer of this.layers) {
      const member = field(layer, keyword);
      if (member) return member;
    }
    return undefined;
  }

  /** A keyword's value in each layer that has it. */
  all(keyword: string): Member[] {
    // Every check asks this of every argument, and `flatMap` takes several times as long.
    const members: Member[] = [];
    for (const layer of this.layers) {
      const member = field(layer, keyword);
      if (member) members.push(member);
    }
    return members;
  }

  text(keyword: string): string | undefined {
    const member = this.get(keyword);
    return isString(member) ? member.value : undefined;
  }

  /** The tightest value of a keyword such as `minLength` or `exclusiveMaximum`. */
  limit(keyword: string): number | undefined {
    const inclusive = keyword.replace("exclusiveM", "m");
    const exclusive = inclusive.replace(/^m(?=..imum)/, "exclusiveM");
    const values = this.layers.flatMap((layer) => {
      // In OpenAPI 3.0, `exclusiveMinimum` is a switch that changes the meaning of `minimum`.
      const isSwitched = field(layer, exclusive)?.value === true;
      const value = isSwitched ? keyword === exclusive && field(layer, inclusive)?.value : field(layer, keyword)?.value;
      return typeof value === "number" && Number.isFinite(value) ? [value] : [];
    });
    return values.length === 0 ? undefined : inclusive.startsWith("min") ? Math.max(...values) : Math.min(...values);
  }

  /** The types that the schema allows, other than `null`. Empty if it does not say. */
  get types(): readonly string[] {
    this.knownTypes ??= this.readTypes();
    return this.knownTypes;
  }

  private readTypes(): string[] {
    const lists = this.all("type").map(typesIn);
    if (lists.length === 0) return this.get("properties") ? ["object"] : this.get("items") ? ["array"] : [];
    const common = lists.reduce(commonTypes);
    return common.length > 0 ? common : (lists[0] as string[]);
  }

  is(...names: string[]): boolean {
    return isOneOf({ kinds: this.types }, ...names);
  }

  /** Whether the schema allows `null` in so many words, as JSON Schema or OpenAPI 3.0 writes that. */
  get isNullable(): boolean {
    return (
      this.all("nullable").some(({ value }) => value === true) ||
      this.all("type").some((type) => [type, ...itemsOf(type)].some(({ value }) => value === "null")) ||
      this.optionLists().some((list) => list.some(isNull))
    );
  }

  /** The values that every `enum` and `const` allows. */
  get choices(): readonly Node[] | undefined {
    const lists = [...this.all("const").map((constant) => [constant]), ...this.all("enum").map(itemsOf)];
    return lists.length > 0 ? lists.reduce(commonChoices) : undefined;
  }

  private optionLists(): (readonly Node[])[] {
    return [...this.all("oneOf"), ...this.all("anyOf")].map(itemsOf);
  }

  /** The options, other than `null`, of an `anyOf` or `oneOf`. Empty if there are none, or if this schema is one of them. */
  get options(): readonly Node[] {
    const isTaken = (option: Node) =>
      this.layers.includes(option) || this.layers.includes(this.targetOf(option) ?? option);
    const open = this.optionLists().find((list) => !list.some(isTaken));
    return open?.filter((option) => !isNull(option)) ?? [];
  }

  /** The forms that a value can take: this schema with each of its options in turn, or else this schema alone. */
  get forms(): Schema[] {
    const { root, layers, options } = this;
    return options.length > 0 ? options.map((option) => new Schema(root, [option, ...layers])) : [this];
  }

  /** The schema under a keyword such as `items`, with what every layer says of it. */
  under(keyword: string): Schema {
    return new Schema(this.root, this.all(keyword));
  }

  propertyNames(): Set<string> {
    return new Set(this.all("properties").flatMap((each) => membersOf(each).map(({ key }) => key.value)));
  }

  requires(name: string): boolean {
    this.knownRequired ??= new Set(this.all("required").flatMap((list) => itemsOf(list).map(({ value }) => value)));
    return this.knownRequired.has(name);
  }

  /** The schema of a property, with what every layer says of it. It has no layers if the property is not declared. */
  propertySchema(name: string): Schema {
    return new Schema(
      this.root,
      this.all("properties").flatMap((each) => field(each, name) ?? []),
    );
  }

  /** Where a property is first declared. */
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
      const isItem = !this.property(key) && isIndex(key) && !this.get("prefixItems");
      const child = isItem ? this.under("items") : this.propertySchema(key);
      this.children.set(key, child.layers.some(isObject) ? child : undefined);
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
    const listed = others ? others.value === false : membersOf(this.get("properties")).length > 0;
    return this.is("object") && listed && !this.property(key) && this.listsAllFields();
  }

  private listsAllFields(): boolean {
    const isOpen =
      this.lostReference !== undefined ||
      this.isTooLarge ||
      OPENING.some((keyword) => this.get(keyword)) ||
      this.all("allOf").some((parts) => itemsOf(parts).length !== 1);
    return !isOpen && this.options.length === 0;
  }

  /** The type of the values that fit the schema. */
  get type(): Type {
    const choices = this.knownType ? undefined : this.choices;
    this.knownType ??= {
      kinds: this.types,
      choices: choices?.some(isContainer) ? undefined : choices?.map(({ value = null }) => value),
      pattern: this.text("pattern"),
      format: this.text("format"),
      description: this.text("description"),
      basis: "schema",
      sources: ["the schema of the arguments"],
      fields: () => this.propertyNames(),
      at: (key) => this.child(key)?.type ?? (this.rulesOut(key) ? undefined : UNKNOWN),
      isOptional: (key) => !this.requires(key),
    };
    return this.knownType;
  }

  about(origin: string): About {
    return { origin, type: briefly(this.type), description: this.type.description };
  }
}
