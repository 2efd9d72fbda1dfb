import { string } from "../../../model/shape";
import { bare } from "../../../model/value";
import { SPEECH } from "../tokens/places";
import { addEffect, hear, textFormOf } from "./effects";
import { WAIT } from "./fields";
import { defineKind } from "./kind";

export const kind = defineKind({
  doc: "Speaks a text word for word.",
  shape: { text: string("What is said.", { required: true, place: SPEECH }), wait_for_playback: WAIT },
  sample: { text: "«One moment.»" },
  hasEffect: true,
  endsSilence: true,
  summary: ({ config }) => config.text?.value ?? "",
  caption: ({ summary }) => ({ icon: "speech", title: `Say “${summary()}”` }),
  run(running) {
    const text = textFormOf(running.values.get("text"));
    if (!bare(text)) return undefined;
    addEffect(running, new Map(running.values).set("text", text));
    return hear(running, "said", text);
  },
});
