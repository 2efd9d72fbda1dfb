// What a handler returns, as far as its literals show.
import { isOneOf, NOTHING, objectType, type Type, UNKNOWN } from "../../../model/type";

/** An object or an array is the result itself, and anything else is put under `result`. */
export function asResult(returned: Type): Type {
  if (isOneOf(returned, "object", "array")) return returned;
  const isScalar = returned === NOTHING || isOneOf(returned, "string", "number", "boolean");
  return isScalar ? objectType(new Map([["result", returned]]), "literal") : UNKNOWN;
}
