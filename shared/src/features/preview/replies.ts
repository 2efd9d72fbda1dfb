// Replies that are edited by hand. A call is known by what it asks for, so an edit stays with it when operations move.
import type { Dialect } from "../../model/dialect";
import type { Tool } from "../../model/document";
import { isIndex } from "../../model/type";
import { fieldsOf, isFields, listIn, type Value } from "../../model/value";
import { valueOfJson } from "../../run/json";
import type { Override } from "../../run/overrides";
import type { ExternalCall } from "../../run/world";
import type { Setup } from "../../scenarios/setup";
import { ToolKeys } from "../../scenarios/tool-keys";

/** The status of a call that is no request. Any other that does not start with a number is why a call fails. */
export const SUCCEEDS = "succeeds";
/** An index beyond this is taken for an object's key, such as an id. */
const LONGEST_LIST = 1000;

/** The start of the names of a call's fields. `status`, `body` or `body.PATH` follows. */
export const replyPrefix = (call: string): string => `reply(${call}).`;
export const isReplyField = (name: string): boolean => name.startsWith("reply(");

/** Names the calls of one run, in order: `GET /slots`, `GET /slots #2`. */
export function callNamer(dialect: Dialect, tool: Tool): (call: ExternalCall) => string {
  const keys = new ToolKeys(tool, dialect);
  const counts = new Map<string, number>();
  return (call) => {
    const key = keys.keyFor(call);
    const count = (counts.get(key) ?? 0) + 1;
    counts.set(key, count);
    return count > 1 ? `${key} #${count}` : key;
  };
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
    const status = text === SUCCEEDS ? 200 : Number.parseInt(text, 10);
    return Number.isNaN(status) ? new Map([["error", text]]) : fields.set("status", status);
  }
  const json = valueOfJson(text);
  const raw = fields.get("text");
  const body = typeof raw === "string" ? valueOfJson(raw) : fields.get("body");
  fields.delete("text");
  fields.delete("body");
  if (path.length > 0) return fields.set("body", withValueGrownAt(body, path, json === undefined ? text : json));
  return json === undefined ? fields.set("text", text) : fields.set("body", json);
}

export function reviserOf(edits: readonly Override[], dialect: Dialect, tool: Tool): Setup["reviser"] {
  if (edits.length === 0) return undefined;
  // A whole body comes before the values that are set in it.
  const ordered = edits.toSorted(([a], [b]) => (a < b ? -1 : 1));
  return () => {
    const nameOf = callNamer(dialect, tool);
    return (call, reply) => {
      const prefix = replyPrefix(nameOf(call));
      const own = ordered.filter(([name]) => name.startsWith(prefix));
      return own.reduce((into, [name, text]) => revised(into, [name.slice(prefix.length), text]), reply);
    };
  };
}
