// What the readers of an operation's parameters, body, security and reply have in common.
import { asText } from "../../model/print";
import type { Schema } from "../../model/schema";
import { type Fields, textAt, valueIn } from "../../model/value";
import { type Node, textOf } from "../../syntax/node";
import { describeArgument } from "../names";
import type { Argument, Note, OwnerValue } from "../request";
import type { SchemaConverter } from "./converter";
import { type Description, fitted } from "./description";

export interface OperationContext {
  readonly description: Description;
  readonly converter: SchemaConverter;
  /** Makes a secret whose name no other credential of the operation has. */
  newSecret(what: string, holds?: string): OwnerValue;
  readonly note: Note;
}

export const STRING: Fields = new Map([["type", "string"]]);
const SEPARATORS = new Map(Object.entries({ spaceDelimited: "spaces", pipeDelimited: "`|`" }));

/** `said` is plain text, and takes the place of the schema's own description. */
export function argumentOf(name: string, schema: Fields, required: boolean, said = ""): Argument {
  const description = fitted(said) || textAt(schema, "description") || describeArgument(name);
  const head = [...schema].filter(([key]) => key === "type");
  const rest = [...schema].filter(([key]) => key !== "type" && key !== "description");
  return { kind: "argument", name, required, schema: new Map([...head, ["description", description], ...rest]) };
}

/** The first form of a schema that has a type. An optional parameter is often "a list, or an empty string". */
export const formOfType = (schema: Schema, type: string, { description }: OperationContext): Schema | undefined =>
  schema.forms.find((form) => description.checked(form).is(type));

/** Describes a list that is sent as one piece of text, and so is asked for as that text. `encoding` has its `style`. */
export function describeJoinedList(list: Schema, encoding: Node | undefined): string {
  const choices = list.under("items").choices?.map((choice) => asText(valueIn(choice))) ?? [];
  const separator = SEPARATORS.get(textOf(encoding, "style") ?? "") ?? "commas";
  return `A list, separated by ${separator}${choices.length > 0 ? `, of: ${choices.join(", ")}` : ""}.`;
}

/** The value of a schema that allows only one. */
export function onlyChoiceOf(schema: Schema): Node | undefined {
  const choices = schema.choices?.filter(({ type }) => type !== "null");
  return choices?.length === 1 && choices[0]?.children.length === 0 ? choices[0] : undefined;
}
