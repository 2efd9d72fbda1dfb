// What the readers of an operation's parameters, body, security and reply have in common.
import { type Fields, textAt } from "../../model/value";
import { describeArgument } from "../names";
import type { Argument, Note, Provided } from "../request";
import { type Description, prose } from "./description";
import type { Schemas } from "./schemas";

/** What the parts of one operation are read with. */
export interface Reading {
  readonly description: Description;
  readonly schemas: Schemas;
  /** A secret that no other credential has. */
  newSecret(what: string, holds?: string): Provided;
  readonly note: Note;
}

export function argumentOf(name: string, schema: Fields, required: boolean, said?: string): Argument {
  const description = prose(said) || textAt(schema, "description") || describeArgument(name);
  const head = [...schema].filter(([key]) => key === "type");
  const rest = [...schema].filter(([key]) => key !== "type" && key !== "description");
  return { kind: "argument", name, required, schema: new Map([...head, ["description", description], ...rest]) };
}

export const STRING: Fields = new Map([["type", "string"]]);
