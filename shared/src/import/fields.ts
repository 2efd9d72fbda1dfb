// Reads schemas and descriptions, in which any field may be missing or of the wrong type.
import { JSON_TYPES } from "../model/schema";
import { bare, type Fields, fieldsOf, listIn, type Value } from "../model/value";

export const itemsAt = (fields: Fields, key: string): readonly Value[] => listIn(fields.get(key)) ?? [];
export const fieldsAt = (fields: Fields, key: string): Fields => fieldsOf(fields.get(key));

export function typesOf(schema: Fields): string[] {
  const written = (listIn(schema.get("type")) ?? [schema.get("type")]).map(bare);
  const types = JSON_TYPES.filter((type) => written.includes(type));
  if (types.length === 0) return schema.has("properties") ? ["object"] : schema.has("items") ? ["array"] : [];
  return schema.get("nullable") === true ? [...new Set([...types, "null"])] : types;
}

/** The type of a schema that has just one, beside `null`. */
export function typeOf(schema: Fields): string | undefined {
  const types = typesOf(schema).filter((type) => type !== "null");
  return types.length === 1 ? types[0] : undefined;
}
