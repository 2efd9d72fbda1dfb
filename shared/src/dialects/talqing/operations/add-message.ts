import { addEffect, textFormOf } from "./effects";
import { text } from "./fields";
import { defineKind } from "./kind";

export const kind = defineKind({
  doc: "Adds a message to the conversation, without speaking it.",
  shape: { text: text("The message.", "a message") },
  sample: { text: "«What the model should know.»" },
  hasEffect: true,
  textForModel: ({ config }) => config.text,
  summary: ({ config }) => config.text?.value ?? "",
  caption: ({ summary }) => ({ icon: "note", title: `Note “${summary()}”` }),
  run: (running) => addEffect(running, new Map(running.values).set("text", textFormOf(running.values.get("text")))),
});
