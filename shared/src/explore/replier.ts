// Answers the external calls of a run that the search makes.
import { entry } from "../collections";
import { ARGUMENTS } from "../model/dialect";
import { dig, type Fields, fieldsOf, listIn, type Value } from "../model/value";
import type { ExternalCall } from "../run/world";
import { identical } from "../scenarios/judging/matching";
import { ReplySource } from "../scenarios/world";
import { hasArgumentChange } from "./changes";
import { type Change, nameOfTool, type Placed } from "./outcome";
import { adapted, bodyOf, failingReply, hasFailed, isSameRequest, replacedValues, slotNamer } from "./replies";
import type { Sample } from "./samples";
import type { Unknowns } from "./unknowns";

/** The run that needs replies. */
interface Asker {
  readonly sample: Sample;
  readonly changes: readonly Change[];
  readonly given: Fields;
}

/** A reply that the API is known to give, and the sample that has it. */
interface Recorded {
  readonly sample: Sample;
  readonly reply: Value;
}

/** The names of a value's fields, at every depth outside its lists. */
const shapeOf = (value: Value | undefined): string =>
  [...fieldsOf(value)]
    .map(([key, each]) => `${key}(${shapeOf(each)})`)
    .sort()
    .join();

/**
 * An argument such as `mode` can select another kind of reply. This finds one that a sample with the changed argument gets,
 * and no sample with the argument as it was.
 */
function replyForArgument(successes: readonly Recorded[], { sample: own, changes }: Asker): Recorded | undefined {
  const change = changes.find((each) => each.kind === "choice" || each.kind === "left-out");
  if (!change) return undefined;
  const argumentIn = ({ given }: Sample) => dig(given, [ARGUMENTS, ...change.path]);
  const usual = successes.filter(({ sample }) => identical(argumentIn(sample), argumentIn(own)));
  const shapes = new Set(usual.map(({ reply }) => shapeOf(bodyOf(reply))));
  return successes.find(
    ({ sample, reply }) => hasArgumentChange(sample.given, change) && !shapes.has(shapeOf(bodyOf(reply))),
  );
}

/** A call gets the reply of the run's own sample, or else another sample's, or else an unknown one. A change alters that. */
export function replierFor(
  asker: Asker,
  samples: readonly Sample[],
  { tool }: Placed,
  unknowns: Unknowns,
): (call: ExternalCall) => Value | undefined {
  const { sample: own, changes, given } = asker;
  const slotOf = slotNamer();
  const sources = new Map<Sample, ReplySource>();
  const forRun = ({ sample, reply }: Recorded) => adapted(reply, replacedValues(sample.given, given));

  function replyIn(sample: Sample, call: ExternalCall, slot: string): Value | undefined {
    const known = sample.slots.get(slot);
    const byKey = () => entry(sources, sample, () => new ReplySource(sample.replies)).take(call)?.reply;
    if (call.kind !== "fetch") return known?.reply ?? byKey();
    // The order of a step's fetches can depend on its values, so a fetch goes by its key first.
    return byKey() ?? (known && isSameRequest(call, known.call) ? known.reply : undefined);
  }

  return (call) => {
    const slot = slotOf(call);
    const recorded = samples.flatMap((sample): Recorded[] => {
      const reply = replyIn(sample, call, slot);
      return reply === undefined ? [] : [{ sample, reply }];
    });
    const successes = recorded.filter(({ reply }) => !hasFailed(reply));

    // What a scenario says of an error's body, or of a reply with no match, is truer than what the search makes up.
    const change = changes.find((each) => "slot" in each && each.slot === slot);
    if (change?.kind === "fails")
      return failingReply(call, bodyOf(recorded.find(({ reply }) => hasFailed(reply))?.reply));
    if (change?.kind === "empty") {
      const empty = successes.find(({ reply }) => listIn(dig(bodyOf(reply), change.path))?.length === 0);
      return empty ? forRun(empty) : change.reply;
    }

    const chosen = replyForArgument(successes, asker) ?? recorded.find(({ sample }) => sample === own) ?? successes[0];
    if (chosen) return forRun(chosen);
    // Code gets text, which a stand-in cannot be. A transfer connects unless it is told otherwise.
    if (call.kind === "fetch" || call.kind === "transfer") return undefined;
    const name = `reply to step ${slot.replaceAll(".", "/")} of ${nameOfTool(tool) ?? "the tool"}`;
    return new Map([["body", unknowns.named(name, new Map())]]);
  };
}
