import { addEffect, hear, textFormOf } from "./effects";
import { text, WAIT } from "./fields";
import { defineKind } from "./kind";

export const kind = defineKind({
  doc: "Has the model reply in its own words.",
  shape: { instructions: text("What the model is to say.", "instructions"), wait_for_playback: WAIT },
  sample: { instructions: "«Tell them what you found.»" },
  hasEffect: true,
  endsSilence: true,
  textForModel: ({ config }) => config.instructions,
  summary: ({ config }) => config.instructions?.value ?? "",
  caption: ({ summary }) => ({ icon: "spark", title: `Reply to “${summary()}”` }),
  run(running) {
    const instructions = textFormOf(running.values.get("instructions"));
    addEffect(running, new Map(running.values).set("instructions", instructions));
    return hear(running, "a reply to", instructions);
  },
});
