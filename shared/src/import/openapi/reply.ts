// The sample of a successful reply, if an operation gives one.
import type { Schema } from "../../model/schema";
import type { Value } from "../../model/value";
import { field, itemsOf, membersOf, type Node } from "../../syntax/node";
import { listOf } from "../../text/words";
import type { SampleReply } from "../request";
import { isJsonType } from "./body";
import type { OperationContext } from "./context";
import type { Description } from "./description";

const MOST_PARTS = 500;
const DEEPEST = 6;

/** The schema's own example, or else one that is put together from the examples of its parts. Nothing is made up. */
function exampleOf(root: Schema, description: Description): Value | undefined {
  let parts = 0;
  const open = new Set<Node | undefined>();

  function build(schema: Schema): Value | undefined {
    const [written] = schema.layers;
    if (!written || open.has(written) || open.size > DEEPEST || parts++ > MOST_PARTS) return undefined;
    const own = description.checked(schema).get("example") ?? itemsOf(schema.get("examples"))[0];
    if (own) return description.copy(own);
    open.add(written);
    const members = [...schema.propertyNames()].map((name) => [name, build(schema.propertySchema(name))] as const);
    const found = new Map(members.filter((member): member is [string, Value] => member[1] !== undefined));
    const inner = schema.is("array") ? schema.under("items") : description.schema(schema.options[0]);
    const item = found.size === 0 ? build(inner) : undefined;
    open.delete(written);
    if (item === undefined) return found.size > 0 ? found : undefined;
    return schema.is("array") ? [item] : item;
  }

  return build(root);
}

export function sampleReplyOf(
  responses: Node | undefined,
  { description, note }: OperationContext,
): SampleReply | undefined {
  for (const response of membersOf(responses).filter(({ key }) => /^2(?:\d\d|XX)$/i.test(key.value))) {
    const content = membersOf(field(description.resolve(response), "content"));
    const media = content.find(({ key }) => isJsonType(key.value));
    const types = content.map(({ key }) => key.value);
    if (!media && types.length > 0) note(`The reply is ${listOf(types, "or", 3)}, and a tool can read only JSON.`);
    const [named] = membersOf(field(media, "examples"));
    const example = field(media, "example") ?? field(description.resolve(named), "value");
    const body = example
      ? description.copy(example)
      : exampleOf(description.schema(field(media, "schema")), description);
    if (body !== undefined && body !== null)
      return { status: Number(response.key.value) || 200, body: description.credentials.cleaned(body) };
  }
  return undefined;
}
