// The sample of a successful reply, if an operation gives one.
import { type Fields, fieldsOf, type Value } from "../../model/value";
import { listOf } from "../../text/words";
import { fieldsAt, itemsAt, typeOf } from "../fields";
import { KnownCredentials } from "../known-credentials";
import type { SampleReply } from "../request";
import { isJsonType } from "./body";
import type { Reading } from "./reading";

const MOST_PARTS = 500;
const DEEPEST = 6;

/** The schema's own example, or else one that is put together from those of its parts. */
function exampleOf(root: Value | undefined, { schemas, description }: Reading): Value | undefined {
  let parts = 0;
  const open = new Set<Value | undefined>();

  function build(schema: Value | undefined): Value | undefined {
    if (open.has(schema) || open.size > DEEPEST || parts++ > MOST_PARTS) return undefined;
    const merged = schemas.merged(schema);
    const own = merged.get("example") ?? itemsAt(merged, "examples")[0];
    if (own !== undefined) return description.copy(own);
    open.add(schema);
    const members = [...fieldsAt(merged, "properties")].map(([key, each]) => [key, build(each)] as const);
    const found = new Map(members.filter((member): member is [string, Value] => member[1] !== undefined));
    const inner = merged.get("items") ?? itemsAt(merged, "oneOf")[0] ?? itemsAt(merged, "anyOf")[0];
    const item = found.size === 0 && inner !== undefined ? build(inner) : undefined;
    open.delete(schema);
    if (item === undefined) return found.size > 0 ? found : undefined;
    return typeOf(merged) === "array" ? [item] : item;
  }

  return build(root);
}

export function sampleReplyOf(responses: Fields, reading: Reading): SampleReply | undefined {
  const { description, note } = reading;
  for (const [code, response] of responses) {
    if (!/^2(?:\d\d|XX)$/i.test(code)) continue;
    const content = fieldsAt(description.resolve(response), "content");
    const type = [...content.keys()].find(isJsonType);
    if (!type && content.size > 0)
      note(`The reply is ${listOf(content.keys(), "or", 3)}, and a tool can read only JSON.`);
    const media = fieldsOf(content.get(type ?? ""));
    const [named] = fieldsAt(media, "examples").values();
    const body =
      media.get("example") ?? description.resolve(named).get("value") ?? exampleOf(media.get("schema"), reading);
    if (body !== undefined)
      return { status: Number(code) || 200, body: new KnownCredentials().cleaned(description.copy(body)) };
  }
  return undefined;
}
