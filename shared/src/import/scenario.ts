// A first scenario for an imported tool: arguments that fit its schema, and the source's sample reply.
import { jsonText } from "../model/print";
import { fromRecord, type Value } from "../model/value";
import { valueFitting } from "../run/samples";
import { tick } from "../text/words";
import { type ImportedRequest, refuse, type SampleReply, schemaOf } from "./request";
import type { WrittenTool } from "./writer";

const LARGEST_REPLY = 100_000;

export function scenarioFile(
  { method, path, definitions }: ImportedRequest,
  reply: SampleReply,
  written: WrittenTool,
): Value {
  if (jsonText(reply.body).length > LARGEST_REPLY) refuse("its sample reply is too large");
  const args = [...written.arguments]
    .filter(([, { required }]) => required)
    .map(([name, argument]) => {
      const value = valueFitting(schemaOf(argument, definitions));
      return [name, value === undefined ? refuse(`no value was found that fits ${tick(name)}`) : value] as const;
    });
  const end = path.parts.map((part) => (typeof part === "string" ? part.replace(/[^!-~]+/g, "*") : "*")).join("");
  const given = { args: args.length > 0 ? new Map(args) : undefined, ...written.given };
  return fromRecord({
    scenarios: [
      {
        name: "gets the sample reply",
        given: Object.values(given).some(Boolean) ? given : undefined,
        replies: { [`${method} ${end || "**"}`]: { status: reply.status, body: reply.body } },
        expect: { ok: true, requests: [{ method }] },
      },
    ],
  });
}
