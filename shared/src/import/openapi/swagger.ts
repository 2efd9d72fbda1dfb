// Swagger 2.0, as the OpenAPI 3 that the rest of the import reads.
import { upgradeFromTwoToThree } from "@scalar/openapi-upgrader/2.0-to-3.0";
import { jsonText } from "../../model/print";
import { bare, isFields, isList, type Value, valueIn } from "../../model/value";
import type { Node } from "../../syntax/node";
import { refuse } from "../request";

/** A list in a form is separated by commas unless it says otherwise. The library sees that only where it is written out. */
function withListFormat(_key: string, value: { in?: unknown; type?: unknown } | null): unknown {
  return value?.in === "formData" && value.type === "array" ? { collectionFormat: "csv", ...value } : value;
}

/** A character that Unicode keeps for a program's own use, so no description has it. */
const NUMBER_MARK = "\ufdd2";
const MARKED_NUMBER = new RegExp(`"${NUMBER_MARK}([-+.\\deE]+)"`, "g");

/** The library takes plain numbers, in which a long integer would lose digits. So each goes through it as marked text. */
function withLongNumbersMarked(value: Value): Value {
  if (isList(value)) return value.map(withLongNumbersMarked);
  if (isFields(value)) return new Map([...value].map(([key, each]) => [key, withLongNumbersMarked(each)]));
  const plain = bare(value);
  return typeof plain === "number" && Math.abs(plain) > Number.MAX_SAFE_INTEGER ? NUMBER_MARK + jsonText(value) : value;
}

/** The JSON text of the upgraded description. */
export function upgraded(swagger: Node): string {
  const json = jsonText(withLongNumbersMarked(valueIn(swagger)));
  // With no `schemes` the library would take plain http, which sends credentials in the clear.
  const document = { schemes: ["https"], ...JSON.parse(json, withListFormat), swagger: "2.0" };
  try {
    return JSON.stringify(upgradeFromTwoToThree(document)).replace(MARKED_NUMBER, "$1");
  } catch (error) {
    return refuse(`it is not valid Swagger 2.0 (${(error as Error).message})`);
  }
}
