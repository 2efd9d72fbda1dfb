// The replies of a real run, for a scenario and for the panel's form.
import { stepsByPath } from "../../model/document";
import { asText, jsonText } from "../../model/print";
import { fieldsOf, fromRecord, type Value } from "../../model/value";
import { type Edits, replyPrefix } from "../../protocol/preview";
import { INDENT } from "../../run/describe";
import type { Hide } from "../../text/credentials";
import type { Editable } from "../preview/selection";
import { withoutCredentials } from "./credentials";
import type { LiveExchange, LiveRun } from "./live-run";

/** A real reply as a scenario writes it, without credentials. Of its headers, it has those that the step's code names. */
function writtenReply({ call, reply }: LiveExchange, { tool }: Editable, hide: Hide): Value {
  const { status, text = "", body, error } = reply;
  if (error !== undefined) return fromRecord({ error: hide(error) });
  const source = stepsByPath(tool).get(call.path)?.code?.node.value ?? "";
  const named = [...reply.headers].filter(([name]) => /\bheaders\b/.test(source) && source.includes(name));
  return fromRecord({
    status,
    headers: named.length > 0 ? withoutCredentials(new Map(named), hide) : undefined,
    body: body === undefined ? undefined : withoutCredentials(body, hide),
    text: body === undefined && text ? withoutCredentials(text, hide) : undefined,
  });
}

/** A real reply's body as text to show, without credentials. */
export function replyText({ reply: { text = "", body } }: LiveExchange, hide: Hide): string {
  return body === undefined ? hide(text) : jsonText(withoutCredentials(body, hide), INDENT);
}

/** The same tool and values, for a dry run whose requests get the replies of `live`, in order. */
export function replaying(editable: Editable, live: LiveRun, hide: Hide): Editable {
  const replies = live.exchanges.map((exchange) => writtenReply(exchange, editable, hide));
  const reviser: Editable["setup"]["reviser"] = () => {
    let next = 0;
    return (call, stated) => ("request" in call ? replies[next++] : call.kind === "code" ? undefined : stated);
  };
  const wholeReplies = new Set(stepsByPath(editable.tool).keys());
  return { ...editable, setup: { ...editable.setup, reviser, wholeReplies } };
}

/** The real replies as values for the panel's form. `null` clears a field that the user had typed into a reply. */
export function formValuesOf(editable: Editable, live: LiveRun, hide: Hide): Edits {
  const idOf = editable.replyIds.forRun();
  const values: Record<string, string | null> = {};
  for (const exchange of live.exchanges) {
    const prefix = replyPrefix(idOf(exchange.call));
    const reply = fieldsOf(writtenReply(exchange, editable, hide));
    for (const name of editable.edits.keys()) if (name.startsWith(prefix)) values[name] = null;
    values[`${prefix}status`] = asText(reply.get("error") ?? reply.get("status") ?? "");
    const body = reply.get("body");
    if (!reply.has("error"))
      values[`${prefix}body`] = body === undefined ? asText(reply.get("text") ?? "{}") : jsonText(body, INDENT);
  }
  return values;
}
