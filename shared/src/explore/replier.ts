// Answers the external calls of a run that the search makes.
import { entry } from "../collections";
import type { Fields, Value } from "../model/value";
import type { ExternalCall } from "../run/world";
import { ReplySource } from "../scenarios/world";
import { type Change, nameOfTool, type Placed } from "./outcome";
import { adapted, failingReply, hasFailed, isSameRequest, replacedValues, slotNamer } from "./replies";
import type { Sample } from "./samples";
import type { Unknowns } from "./unknowns";

interface Asker {
  readonly sample: Sample;
  readonly changes: readonly Change[];
  readonly given: Fields;
}

/** A call gets what a change says, or else what the run's own sample or another has for it, or else an unknown reply. */
export function replierFor(
  { sample: own, changes, given }: Asker,
  samples: readonly Sample[],
  { tool }: Placed,
  unknowns: Unknowns,
): (call: ExternalCall) => Value | undefined {
  const slotOf = slotNamer();
  const sources = new Map<Sample, ReplySource>();

  function replyIn(sample: Sample, call: ExternalCall, slot: string): Value | undefined {
    const known = sample.slots.get(slot);
    const byKey = () => entry(sources, sample, () => new ReplySource(sample.replies)).take(call)?.reply;
    if (call.kind !== "fetch") return known?.reply ?? byKey();
    // The order of a step's fetches can depend on its values, so a fetch goes by its key first.
    return byKey() ?? (known && isSameRequest(call, known.call) ? known.reply : undefined);
  }

  return (call) => {
    const slot = slotOf(call);
    const change = changes.find((each) => "slot" in each && each.slot === slot);
    if (change) return change.kind === "empty" ? change.reply : failingReply(call);
    for (const sample of new Set([own, ...samples])) {
      const reply = replyIn(sample, call, slot);
      if (reply !== undefined && (sample === own || !hasFailed(reply)))
        return adapted(reply, replacedValues(sample.given, given));
    }
    // Code gets text, which a stand-in cannot be. A transfer connects unless it is told otherwise.
    if (call.kind === "fetch" || call.kind === "transfer") return undefined;
    const name = `reply to step ${slot.replaceAll(".", "/")} of ${nameOfTool(tool) ?? "the tool"}`;
    return new Map([["body", unknowns.named(name, new Map())]]);
  };
}
