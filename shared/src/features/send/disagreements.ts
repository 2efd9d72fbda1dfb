// Where a real reply differs from the one that a scenario has for it. Values may differ; statuses, fields and types may not.
import { bare, isFields, isList, type Value, valueOfJson } from "../../model/value";
import type { Reply } from "../../run/world";
import { tick } from "../../text/words";

function typeOf(value: Value): string {
  const inner = bare(value);
  if (inner === null) return "`null`";
  if (typeof inner === "object") return isList(inner) ? "a list" : "an object";
  return typeof inner === "string" ? "text" : `a ${typeof inner}`;
}

function* differences(expected: Value, real: Value | undefined, path: string): Generator<string> {
  if (real === undefined) return yield `${tick(path)} is not there.`;
  if (typeOf(real) !== typeOf(expected))
    return yield `${tick(path)} is ${typeOf(real)}, where the scenario has ${typeOf(expected)}.`;
  const [wanted, found] = [bare(expected), bare(real)];
  if (isFields(wanted) && isFields(found))
    for (const [key, each] of wanted) yield* differences(each, found.get(key), `${path}.${key}`);
  if (!isList(wanted) || !isList(found)) return;
  // The length of a list is data, unless there is no item at all.
  if (found.length === 0 && wanted.length > 0) yield `${tick(`${path}.0`)} is not there: the list is empty.`;
  for (const [index, item] of wanted.slice(0, found.length).entries())
    yield* differences(item, found[index], `${path}.${index}`);
}

/** A sentence for each difference. The `real` reply has its JSON in `body`. */
export function disagreementsOf(expected: Reply, real: Reply): string[] {
  const outcome = ({ status, error }: Reply) => (error === undefined ? `the status ${status}` : "no reply");
  const ofStatus =
    outcome(real) === outcome(expected)
      ? []
      : [`The API gave ${outcome(real)}, where the scenario has ${outcome(expected)}.`];
  const isFailure = ({ status, error }: Reply) => error !== undefined || status >= 300;
  const [wanted, found] = [expected.text === undefined ? expected.body : valueOfJson(expected.text), real.body];
  // The body of an error says nothing about the body of a success.
  if (wanted === undefined || real.error !== undefined || isFailure(real) !== isFailure(expected)) return ofStatus;
  if (found === undefined && real.text) return [...ofStatus, "The reply is not JSON, where the scenario's is."];
  return [...ofStatus, ...differences(wanted, found === undefined ? new Map() : found, "body")];
}
