// What a tool means: its content, without all that Talqing fills in or tidies as it saves.
import { type ConcreteShape, concrete, type ObjectShape, type Shape } from "../../../model/shape";
import { bare, type Fields, fieldsOf, isFields, isList, type Value } from "../../../model/value";
import { isSame } from "../../../sync/compare";
import { withLineFeeds } from "../../../sync/resource";
import { TRIMMED_AT_SAVE } from "../operations/fields";
import { OPERATION } from "../tool/operation-shape";
import { INLINE_TOOL, TOOL_PART } from "../tool/shapes";

/** The seven fields of a tool's content, each with the value that Talqing fills in where it is left out. */
export const blankContent = (): Fields =>
  new Map<string, Value>([
    ["name", ""],
    ["description", ""],
    ["json_schema", new Map()],
    ["operations", []],
    ["silent", false],
    ["long_running_task", false],
    ["disable_interruptions", false],
  ]);

export const isContent = (key: string): boolean => INLINE_TOOL.fields.has(key);

/** A top-level field that is neither content, nor the platform's bookkeeping. A newer Talqing may know it. */
export const isUnknown = (key: string): boolean => !TOOL_PART.fields.has(key);

/** Whether leaving the field out means the same as this value. Talqing fills in no timeout, so a number always counts. */
function isDefault(value: Value, shape: ConcreteShape | undefined, kind: Value | undefined): boolean {
  if (shape?.required) return false;
  if (value === null) return true;
  switch (shape?.type) {
    case "boolean":
      return value === false;
    case "string":
      return value === shape.default || (kind === "handoff" && typeof value === "string" && !value.trim());
    case "array":
      return isList(value) && value.length === 0;
    case "map":
    case "object":
      return isFields(value) && value.size === 0;
    default:
      return false;
  }
}

/** The known fields come first, in the order of their shape. The others are carried as they are. */
function normalFields(fields: Fields, { fields: shapes }: ObjectShape, kind: Value | undefined): Fields {
  const normal = new Map<string, Value>();
  for (const key of new Set([...shapes.keys(), ...fields.keys()])) {
    const [given, shape] = [fields.get(key), shapes.get(key)];
    if (given === undefined || shape?.hidden) continue;
    const isTrimmed = shape && typeof given === "string" && TRIMMED_AT_SAVE.includes(key);
    const value = isTrimmed ? given.trim() : shape ? normalValue(given, shape, kind) : given;
    if (!isDefault(value, shape && concrete(shape, undefined), kind)) normal.set(key, value);
  }
  return kind === "code" ? withLineFeeds(normal, "source_ts") : normal;
}

function normalOperation(operation: Fields): Fields {
  const kind = operation.get(OPERATION.tag);
  const variant = OPERATION.variants.get(String(kind));
  if (variant) return normalFields(operation, variant, kind);
  return new Map([...operation].filter(([key, value]) => value !== null && !(key === "on_error" && value === "abort")));
}

/** `kind` is the kind of the operation that holds the value. */
function normalValue(value: Value, shape: Shape, kind: Value | undefined): Value {
  switch (shape.type) {
    case "unit":
      return normalValue(value, shape.shape, kind);
    case "tagged":
      return isFields(value) ? normalOperation(value) : value;
    case "object":
      return isFields(value) ? normalFields(value, shape, kind) : value;
    case "array":
      return isList(value) ? value.map((item) => normalValue(item, shape.items, kind)) : value;
    case "number":
    case "integer":
      return bare(value) ?? null;
    default:
      return value;
  }
}

export function normalTool(tool: Value): Fields {
  const blank = blankContent();
  const counts = ([key, value]: [string, Value]) =>
    isContent(key) ? key === "operations" || !isSame(value, blank.get(key)) : isUnknown(key);
  return normalFields(new Map([...fieldsOf(tool)].filter(counts)), INLINE_TOOL, undefined);
}
