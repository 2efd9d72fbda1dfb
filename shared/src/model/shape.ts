// What a file may hold, as data. One table of shapes drives validation, completion, hover and the JSON Schemas.
import { field, type Node, textOf } from "../syntax/node";
import { type Compose, FILE_KEY } from "../syntax/sources";
import type { Place } from "./dialect";

interface Common {
  /** Markdown, for the hover of the field that has this shape. */
  readonly doc?: string;
  readonly required?: boolean;
  readonly nullable?: boolean;
  readonly default?: string | number | boolean;
  /** Accepted, but never offered: the platform writes it. */
  readonly hidden?: boolean;
  /** Where the value's strings are sent, such as the URL. Without a place they are not searched for tokens. */
  readonly place?: Place;
  /** tooldef does not know all that the platform takes here, so a value that does not fit is not reported. */
  readonly lenient?: boolean;
}

/** What one file can refer to in another, by its id or by its name. */
export type Referable = "tool" | "task" | "agent";

export interface StringShape extends Common {
  readonly type: "string";
  /** Each choice, with what it means. */
  readonly choices?: ReadonlyMap<string, string>;
  /** Words that are near a choice and mean something else, with what to do instead. */
  readonly falseFriends?: ReadonlyMap<string, string>;
  readonly pattern?: { readonly regex: RegExp; readonly wanted: string };
  readonly reserved?: readonly string[];
  /** The string is the id or the name of a tool, a task or an agent, which may be a file of the project. */
  readonly idOf?: Referable;
  /** The choices mean very different things, so a fix to the only near choice is safe. */
  readonly distinct?: boolean;
  /** The text may be in a file of its own, named by `{ "$file": … }`. */
  readonly file?: FileShape;
}

export interface FileShape {
  /** What the file's name may end in. A new file gets the first. */
  readonly endings: readonly [string, ...string[]];
  /** Makes the text from several files. Without it, the text is that of the one file. */
  readonly compose?: Compose;
}

export interface NumberShape extends Common {
  readonly type: "number" | "integer";
  readonly above?: number;
  readonly min?: number;
  readonly max?: number;
}

export interface ArrayShape extends Common {
  readonly type: "array";
  readonly items: Shape;
}

export interface MapShape extends Common {
  readonly type: "map";
  readonly values: Shape;
}

export interface Snippet {
  readonly label: string;
  readonly doc: string;
  /** A JSON value. `«text»` in a string marks a place to fill in. */
  readonly value: unknown;
}

export interface ObjectShape extends Common {
  readonly type: "object";
  /** What messages call the object, such as "the `config` of `say`". */
  readonly label: string;
  readonly fields: ReadonlyMap<string, Shape>;
  readonly mandatory: readonly string[];
  /** Other fields are errors, unless they are ignored, or get this warning. */
  readonly others?: "ignored" | { readonly warning: string };
  /** Users chose the fields' names, so a near name is no proof of what was meant. */
  readonly userNamed?: boolean;
  readonly snippet?: Snippet;
}

/** An object whose `tag` field says which variant it is. */
export interface TaggedShape extends Common {
  readonly type: "tagged";
  /** The name of the shape's definition in a JSON Schema. */
  readonly name: string;
  readonly tag: string;
  readonly variants: Map<string, ObjectShape>;
  /** The shape to use while the tag is missing or unknown. */
  readonly untagged: ObjectShape;
}

/** The first case that a value fits: by being an array, or by having one of some fields. */
export interface EitherShape extends Common {
  readonly type: "either";
  readonly cases: readonly { readonly when: "array" | readonly string[]; readonly shape: Shape }[];
  readonly otherwise: Shape;
  /** Decides instead of the cases, where the shape depends on more than the value itself. */
  readonly pick?: (node: Node) => Shape;
}

/** A value that is lowered on its own. The walk of its parent stops at it. */
export interface UnitShape extends Common {
  readonly type: "unit";
  readonly shape: Shape;
}

export interface SimpleShape extends Common {
  readonly type: "boolean" | "any";
}

export type ConcreteShape = StringShape | NumberShape | ArrayShape | MapShape | ObjectShape | SimpleShape;
export type Shape = ConcreteShape | TaggedShape | EitherShape | UnitShape;

type Options<S extends Shape> = Partial<Omit<S, "type">>;

export const string = (doc: string, options: Options<StringShape> = {}): StringShape => ({
  type: "string",
  doc,
  ...options,
});
export const boolean = (doc: string, options: Common = {}): SimpleShape => ({ type: "boolean", doc, ...options });
export const anyValue = (doc: string, options: Common = {}): SimpleShape => ({ type: "any", doc, ...options });
export const unit = (shape: Shape, options: Common = {}): UnitShape => ({ type: "unit", shape, ...options });

export const choice = <Choice extends string>(
  doc: string,
  choices: Record<Choice, string>,
  options: Options<StringShape> = {},
): StringShape & { readonly choices: ReadonlyMap<Choice, string> } => ({
  ...string(doc, options),
  choices: new Map(Object.entries(choices) as [Choice, string][]),
});

export const arrayOf = (items: Shape, doc: string, options: Common = {}): ArrayShape => ({
  type: "array",
  items,
  doc,
  ...options,
});
export const mapOf = (values: Shape, doc: string, options: Common = {}): MapShape => ({
  type: "map",
  values,
  doc,
  ...options,
});

export function object(label: string, fields: Record<string, Shape>, options: Options<ObjectShape> = {}): ObjectShape {
  const entries = Object.entries(fields);
  const mandatory = entries.filter(([, shape]) => shape.required).map(([name]) => name);
  return { type: "object", label, fields: new Map(entries), mandatory, ...options };
}

export const SCHEMA_FIELD = { $schema: string("A JSON Schema, for editors that have no tooldef.", { hidden: true }) };

const FILE_PATH = string(
  "The file that has this text, by a path relative to this file. `export`, `push` and `deploy` put its text here.",
  { required: true },
);
export const FILE_REFERENCE = object("a `$file`", { [FILE_KEY]: FILE_PATH });

/** Which of a shape's alternatives applies to a value. */
export function concrete(shape: Shape, node: Node | undefined): ConcreteShape {
  switch (shape.type) {
    case "unit":
      return concrete(shape.shape, node);
    case "tagged":
      return shape.variants.get(textOf(node, shape.tag) ?? "") ?? shape.untagged;
    case "either": {
      if (shape.pick && node) return concrete(shape.pick(node), node);
      const fits = shape.cases.find(({ when }) =>
        when === "array" ? node?.type === "array" : when.some((name) => field(node, name)),
      );
      return concrete(fits?.shape ?? shape.otherwise, node);
    }
    default:
      return shape;
  }
}

/** The shape of an item, or of the member called `key`. */
export function childShape(shape: ConcreteShape, key: string | undefined): Shape | undefined {
  if (key === undefined) return shape.type === "array" ? shape.items : undefined;
  if (shape.type === "string") return shape.file && key === FILE_KEY ? FILE_PATH : undefined;
  return shape.type === "map" ? shape.values : shape.type === "object" ? shape.fields.get(key) : undefined;
}

export function shapeAt(rootShape: Shape, node: Node): Shape | undefined {
  if (!node.parent) return rootShape;
  const outer = shapeAt(rootShape, node.parent);
  return outer && childShape(concrete(outer, node.parent), node.key?.value);
}

/** Every shape that a value of this shape may turn out to have. */
export function alternatives(shape: Shape): ConcreteShape[] {
  if (shape.type === "unit") return alternatives(shape.shape);
  if (shape.type === "tagged") return [...shape.variants.values()];
  if (shape.type === "either") return [...shape.cases.map((each) => each.shape), shape.otherwise].flatMap(alternatives);
  return [shape];
}

/** The smallest value that fits a shape, for a field that is being added. */
export function blankValue(shape: Shape): unknown {
  const known = concrete(shape, undefined);
  switch (known.type) {
    case "object":
      return new Map(known.mandatory.map((name) => [name, blankValue(known.fields.get(name) as Shape)]));
    case "map":
      return {};
    case "array":
      return [];
    case "boolean":
      return !known.default;
    case "number":
    case "integer":
      return known.default ?? known.min ?? 1;
    case "string":
      return known.choices?.keys().next().value ?? "";
    default:
      return "";
  }
}
