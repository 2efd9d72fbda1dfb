// Reads an object's members by their shapes, so that one table gives both the checks and the TypeScript type.
import { field, type Member, type Node } from "../syntax/node";
import type { Shape } from "./shape";

export type FieldShapes = Readonly<Record<string, Shape>>;

type ValueOf<S> = S extends { readonly choices: ReadonlyMap<infer Choice, string> }
  ? Choice
  : S extends { readonly type: "string" }
    ? string
    : S extends { readonly type: "number" | "integer" }
      ? number
      : Node["value"];

/** Each member's node, with its value typed by its shape. */
export type TypedFields<Shapes extends FieldShapes> = {
  readonly [Name in keyof Shapes]?: Member & { readonly value: ValueOf<Shapes[Name]> };
};

function hasTypeOf(shape: Shape, { type, value }: Node): boolean {
  if (shape.type === "string") return type === "string" && (shape.choices?.has(value as string) ?? true);
  return shape.type === "number" || shape.type === "integer" ? type === "number" : true;
}

/** Leaves out a string or number field that holds something else, or none of its choices. The walk reports those. */
export function typedFields<Shapes extends FieldShapes>(node: Node | undefined, shapes: Shapes): TypedFields<Shapes> {
  const fields: Record<string, Member> = {};
  for (const name in shapes) {
    const member = field(node, name);
    if (member && hasTypeOf(shapes[name] as Shape, member)) fields[name] = member;
  }
  return fields as TypedFields<Shapes>;
}
