// Applies the replies that are typed in the panel over those of the scenario.
import { isIndex } from "../../model/type";
import { fieldsOf, isFields, listIn, type Value, valueOfJson } from "../../model/value";
import { replyPrefix } from "../../protocol/preview";
import type { Override } from "../../run/overrides";
import type { Setup } from "../../scenarios/setup";
import type { ReplyIds } from "./reply-ids";

/** The status of a call that is no HTTP request, such as a transfer. */
export const SUCCEEDS = "succeeds";
/** An index beyond this is taken for an object's key, such as an id. */
const LONGEST_LIST = 1000;

/** The number in a status such as `409` or `404 Not Found`. Undefined for any other text. */
function statusIn(text: string): number | undefined {
  return text === SUCCEEDS ? 200 : /^\s*[1-5]\d\d(?!\d)/.test(text) ? Number.parseInt(text, 10) : undefined;
}

/** Like `withValueAt`, but a list that is too short grows, and keeps the entries that it has. */
function withValueGrownAt(into: Value | undefined, [key, ...rest]: readonly string[], value: Value): Value {
  if (key === undefined) return value;
  if (isFields(into) || !isIndex(key) || Number(key) > LONGEST_LIST) {
    const fields = fieldsOf(into);
    return new Map(fields).set(key, withValueGrownAt(fields.get(key), rest, value));
  }
  const list = [...(listIn(into) ?? [])];
  while (list.length < Number(key)) list.push(rest.length > 0 ? new Map() : null);
  list[Number(key)] = withValueGrownAt(list[Number(key)], rest, value);
  return list;
}

function revised(reply: Value | undefined, [name, text]: Override): Value {
  const fields = new Map(fieldsOf(reply));
  const [part, ...path] = name.split(".");
  if (part === "status") {
    fields.delete("error");
    const status = statusIn(text);
    // Any other text is the reason why no reply came.
    return status === undefined ? new Map([["error", text]]) : fields.set("status", status);
  }
  const json = valueOfJson(text);
  const raw = fields.get("text");
  const body = typeof raw === "string" ? valueOfJson(raw) : fields.get("body");
  fields.delete("text");
  fields.delete("body");
  if (path.length > 0) return fields.set("body", withValueGrownAt(body, path, json === undefined ? text : json));
  return json === undefined ? fields.set("text", text) : fields.set("body", json);
}

export function reviserOf(edits: readonly Override[], ids: ReplyIds): Setup["reviser"] {
  if (edits.length === 0) return undefined;
  // A whole body comes before the values that are set in it.
  const ordered = edits.toSorted(([a], [b]) => (a < b ? -1 : 1));
  return () => {
    const idOf = ids.forRun();
    return (call, reply) => {
      const prefix = replyPrefix(idOf(call));
      const own = ordered.filter(([name]) => name.startsWith(prefix));
      return own.reduce((into, [name, text]) => revised(into, [name.slice(prefix.length), text]), reply);
    };
  };
}
