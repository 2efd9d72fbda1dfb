// Swagger 2.0, as the OpenAPI 3 that the rest of the import reads.
import { upgradeFromTwoToThree } from "@scalar/openapi-upgrader/2.0-to-3.0";
import { jsonText } from "../../model/print";
import { valueIn } from "../../model/value";
import type { Node } from "../../syntax/node";
import { refuse } from "../request";

/** A list in a form is separated by commas unless it says otherwise. The library sees that only where it is written out. */
function withListFormat(_key: string, value: { in?: unknown; type?: unknown } | null): unknown {
  return value?.in === "formData" && value.type === "array" ? { collectionFormat: "csv", ...value } : value;
}

/** The JSON text of the upgraded description. */
export function upgraded(swagger: Node): string {
  // With no `schemes` the library would take plain http, which sends credentials in the clear.
  const document = { schemes: ["https"], ...JSON.parse(jsonText(valueIn(swagger)), withListFormat), swagger: "2.0" };
  try {
    return JSON.stringify(upgradeFromTwoToThree(document));
  } catch (error) {
    return refuse(`it is not valid Swagger 2.0 (${(error as Error).message})`);
  }
}
