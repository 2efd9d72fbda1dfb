import { Validator } from "@cfworker/json-schema";
import type { SchemaFault, ValidationJob } from "#core";

const MOST_FAULTS = 1000;

/** Without a prototype, an object has no `constructor` for a schema to find. */
const withoutPrototype = (_key: string, value: unknown) =>
  typeof value === "object" && value !== null && !Array.isArray(value) ? Object.setPrototypeOf(value, null) : value;

export function validate({ schema, instance }: ValidationJob): SchemaFault[] | string {
  try {
    const validator = new Validator(JSON.parse(schema), "2020-12", false);
    return validator.validate(JSON.parse(instance, withoutPrototype)).errors.slice(0, MOST_FAULTS);
  } catch (error) {
    return (error as Error).message;
  }
}
