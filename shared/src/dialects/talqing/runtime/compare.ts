import { bare, isFields, isList, listIn, type Value } from "../../../model/value";
import { Failure } from "../../../run/failure";
import { tick } from "../../../text/words";
import { areEqual, numberIn, pythonText } from "../python/text";

function number(value: Value): number {
  const read = numberIn(value);
  if (read === undefined)
    throw new Failure("value", `${tick(pythonText(value))} is not a number, so it cannot be compared`);
  return read;
}

/** Whether an `if` takes `then`. */
export function holds(left: Value, op: string, right: Value): boolean {
  switch (op) {
    case "eq":
      return areEqual(left, right);
    case "neq":
      return !areEqual(left, right);
    case "gt":
      return number(left) > number(right);
    case "lt":
      return number(left) < number(right);
    case "exists": {
      const inner = bare(left);
      return isList(inner) ? inner.length > 0 : isFields(inner) ? inner.size > 0 : inner !== null && inner !== "";
    }
    case "in": {
      const choices = listIn(right)?.map(pythonText) ?? (bare(right) ? pythonText(right) : "").split(",");
      return choices.some((choice) => choice.trim() === pythonText(left));
    }
    default:
      throw new Failure("definition", `${tick(op)} is not a comparison`);
  }
}
