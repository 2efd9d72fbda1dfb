import { literalPlace } from "../../../lowering/http";
import { choice, string } from "../../../model/shape";
import { successful } from "../../../run/world";
import { addEffect } from "./effects";
import { defineKind } from "./kind";

export const kind = defineKind({
  doc: "Transfers the call to a phone number. Nothing may follow it.",
  isTerminal: true,
  shape: {
    destination: string("The number to call, written out.", {
      required: true,
      place: literalPlace("a `destination`"),
      pattern: {
        regex: /^\s*\+[1-9]\d{6,14}\s*$/,
        wanted: "an E.164 number: a `+`, the country code and the digits, as in `+442079460123`",
      },
    }),
    mode: choice(
      "How the call is passed on.",
      { cold: "At once.", warm: "After the agent has spoken to whoever answers." },
      { default: "cold" },
    ),
    ringing_timeout: { type: "number", doc: "Seconds to let it ring.", min: 5, max: 120, default: 30, nullable: true },
    on_failure: choice(
      "What happens if nobody answers.",
      { continue: "The agent goes on.", end_call: "The call ends." },
      { default: "continue" },
    ),
  },
  sample: { destination: "+«442079460123»" },
  hasEffect: true,
  endsSilence: true,
  survivesFailure: ({ config }) => config.on_failure?.value === "end_call",
  summary: ({ config }) => config.destination?.value ?? "",
  caption: ({ summary }) => ({ icon: "phone", title: `Transfer to ${summary()}` }),
  async run(running) {
    addEffect(running, running.values);
    // A call connects unless the world says otherwise, so it needs no reply.
    const reply = await running.state.recorder.world.reply({ kind: "transfer", path: running.record.path });
    if (reply) successful(reply);
    return undefined;
  },
});
