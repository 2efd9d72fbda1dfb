import { addEffect } from "./effects";
import { defineKind } from "./kind";

export const kind = defineKind({
  doc: "Ends the call. Nothing may follow it.",
  isTerminal: true,
  shape: {},
  hasEffect: true,
  endsSilence: true,
  summary: () => "",
  caption: () => ({ icon: "stop", title: "End the call" }),
  run: (running) => addEffect(running, running.values),
});
