import { piecesOf } from "../../../model/print";
import { string } from "../../../model/shape";
import { Failure } from "../../../run/failure";
import { holdsStandIn, masked } from "../../../run/pieces";
import { tick } from "../../../text/words";
import { DIGITS, NOT_ON_KEYPAD } from "../tokens/places";
import { addEffect, textFormOf } from "./effects";
import { defineKind } from "./kind";

export const kind = defineKind({
  doc: "Presses keys on the phone line.",
  shape: {
    digits: string("The keys. `w` and `W` are pauses.", {
      required: true,
      place: DIGITS,
      pattern: {
        regex: /^\s*(?=\S(?:[\s\S]{0,62}\S)?\s*$)(?:[0-9*#A-DwW ]{1,64}\s*$|[\s\S]*\{)/,
        wanted: "1 to 64 characters, of `0-9 * # A-D w W` and space unless it holds a token",
      },
    }),
  },
  sample: { digits: "«1#»" },
  hasEffect: true,
  endsSilence: true,
  summary: ({ config }) => config.digits?.value ?? "",
  caption: ({ summary }) => ({ icon: "keypad", title: `Press ${summary()}` }),
  run(running) {
    const { values, record } = running;
    const digits = textFormOf(values.get("digits"));
    const text = masked(piecesOf(digits));
    const [stray] = NOT_ON_KEYPAD.exec(text) ?? [];
    if (!text.trim()) throw new Failure("value", "there are no digits to press");
    if (stray) throw new Failure("value", `the digits hold ${tick(stray)}, which no keypad has`);
    if (holdsStandIn(digits)) record.assumption = `step ${record.path} gets keypad digits`;
    return addEffect(running, new Map(values).set("digits", digits));
  },
});
