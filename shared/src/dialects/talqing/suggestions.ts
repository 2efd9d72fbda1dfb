// What the editor offers in Talqing's files beyond what their shapes demand.
import { anyValue, arrayOf, boolean, choice, mapOf, object, type Shape, type Snippet, string } from "../../model/shape";
import { field, isString, itemsOf, membersOf, type Node, textOf } from "../../syntax/node";
import type { Suggest } from "../suggestions";
import { HANDOFF, TASK_ENTRY, VARIABLE } from "./agent/shapes";
import { zones } from "./agent/timezone";
import { kind as setVariable } from "./operations/set-variable";

const TYPES = {
  string: "Text.",
  integer: "A whole number.",
  number: "Any number.",
  boolean: "True or false.",
  array: "A list. `items` describes its entries.",
  object: "A group of values. `properties` describes them.",
  null: "No value.",
};
const FORMATS = {
  date: "Such as `2027-03-11`.",
  time: "Such as `19:30:00Z`.",
  "date-time": "Such as `2027-03-11T19:30:00Z`.",
  email: "An email address.",
  uri: "A URL.",
  uuid: "A UUID.",
};

const number = (doc: string): Shape => ({ type: "number", doc });
const REQUIRED_NAME = string("The name of a property.");

const keywords = new Map<string, Shape>();
const ARGUMENT: Shape = {
  ...object("a schema", {}),
  fields: keywords,
  snippet: { label: "argument", doc: "A value that the model gives.", value: { type: "«string»", description: "«»" } },
};
for (const [name, shape] of Object.entries({
  type: choice("What kind of value it is.", TYPES),
  description: string("Tells the model what to give."),
  properties: mapOf(ARGUMENT, "The values in an object, by name."),
  required: arrayOf(REQUIRED_NAME, "The properties that the model must give."),
  enum: arrayOf(anyValue(""), "The only values that are allowed."),
  items: { ...ARGUMENT, doc: "The schema of each entry of a list." },
  format: choice("What kind of text it is.", FORMATS),
  pattern: string("A regular expression that the text must match."),
  examples: arrayOf(anyValue(""), "Typical values. Previews and `explore` use them."),
  minimum: number("The smallest number that is allowed."),
  maximum: number("The largest number that is allowed."),
  minLength: number("The fewest characters that the text may have."),
  maxLength: number("The most characters that the text may have."),
  minItems: number("The fewest entries that the list may have."),
  maxItems: number("The most entries that the list may have."),
  additionalProperties: boolean("Whether the object may have properties that are not listed.", { default: true }),
  anyOf: arrayOf(ARGUMENT, "Schemas of which the value must fit at least one."),
}))
  keywords.set(name, shape);

const SCHEMA_SNIPPET: Snippet = {
  label: "arguments",
  doc: "A schema with one argument.",
  value: { type: "object", properties: { "«name»": { type: "«string»", description: "«»" } }, required: [] },
};

const ENTRY_SNIPPETS = new Map<Shape, Snippet>([
  [VARIABLE, { label: "variable", doc: "A value for `{{vars.…}}`.", value: { name: "«name»", default: "«»" } }],
  [HANDOFF, { label: "handoff", doc: "Another agent.", value: { name: "«name»", agent_id: "«»", description: "«»" } }],
  [TASK_ENTRY, { label: "task", doc: "A stored task.", value: { name: "«name»", task_id: "«»", description: "«»" } }],
]);

/** Offers the names that are not `taken` yet. */
function oneOf(shape: Shape, names: Iterable<string>, taken: readonly unknown[] = []): Shape {
  const free = [...names].filter((name) => !taken.includes(name));
  return { ...string(shape.doc ?? ""), required: shape.required, choices: new Map(free.map((name) => [name, ""])) };
}

const propertiesBeside = (list: Node) => membersOf(field(list.parent, "properties")).map(({ key }) => key.value);

export const suggestForTalqing: Suggest = ({ shape, key, parent, keysInUse }) => {
  if (key === "json_schema" && shape.type === "any") return { ...ARGUMENT, doc: shape.doc, snippet: SCHEMA_SNIPPET };
  if (key === "timezone" && shape.type === "string") return oneOf(shape, [...zones()].sort());
  if (shape === REQUIRED_NAME)
    return oneOf(
      shape,
      propertiesBeside(parent),
      itemsOf(parent)
        .filter(isString)
        .map(({ value }) => value),
    );
  if (shape === VARIABLE.fields.get("name"))
    return oneOf(
      shape,
      keysInUse("vars"),
      itemsOf(parent.parent).map((variable) => textOf(variable, "name")),
    );
  if (shape === setVariable.shape.key) return oneOf(shape, keysInUse(textOf(parent, "store") ?? "userdata"));
  const snippet = ENTRY_SNIPPETS.get(shape);
  return snippet && shape.type === "object" ? { ...shape, snippet } : undefined;
};
