import { literalPlace } from "../../../lowering/http";
import { asText } from "../../../model/print";
import { anyValue, string } from "../../../model/shape";
import { bare, valueOfJson } from "../../../model/value";
import { successful } from "../../../run/world";
import { valuePlace } from "../tokens/places";
import { addEffect } from "./effects";
import { timeout } from "./fields";
import { defineKind } from "./kind";

export const kind = defineKind({
  doc: "Calls a method of the page or app that the person is using.",
  hasResult: true,
  shape: {
    method: string("The name under which the front end registered the method.", {
      required: true,
      place: literalPlace("a `method`"),
      pattern: {
        regex: /^[A-Za-z_][A-Za-z0-9_.-]*$/,
        wanted: "made of ASCII letters, digits, `_`, `.` and `-`, with a letter or `_` first",
      },
    }),
    payload: anyValue("What the method is called with.", { place: valuePlace("the payload") }),
    timeout: timeout({ default: 5, max: 60 }),
  },
  sample: { method: "«cart.show»", payload: {} },
  hasEffect: true,
  summary: ({ config }) => config.method?.value ?? "",
  caption: ({ config }) => ({ icon: "screen", title: `Call the app’s ${config.method?.value ?? ""}` }),
  async run(running) {
    const { values, record, state } = running;
    const payload = values.get("payload") ?? null;
    addEffect(running, new Map(values).set("payload", bare(payload) === null ? new Map() : payload));
    const method = asText(values.get("method") ?? "");
    const reply = await state.recorder.ask(record, { kind: "rpc", path: record.path, method });
    if (!reply) return undefined;
    const { body = new Map(), text = body } = successful(reply);
    if (typeof text !== "string") return text;
    const json = valueOfJson(text);
    return json === undefined ? new Map([["result", text]]) : json;
  },
});
