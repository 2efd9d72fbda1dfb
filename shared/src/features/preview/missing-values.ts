// Says which fields of the form need a value before a run can be saved.
import { jsonPieces } from "../../model/print";
import type { Input, InputGroup } from "../../protocol/preview";
import type { Unsaved } from "../../protocol/testing";
import { outcomeOf } from "../../scenarios/judging/expectation";
import { join, tick } from "../../text/words";
import { formOf, type ShownRun } from "./shown-run";
import { assumptionOf } from "./steps";

const MOST_NAMED = 5;

function nameIn({ isReply, title }: InputGroup, { name, label, storedAs }: Input): string {
  if (!isReply) return tick(name);
  return `${storedAs ? `${tick(label)} in ` : ""}the reply to ${tick(title)}`;
}

/** Asks for the fields of the form that `isWanted` picks. Undefined if the form has no such field without a value. */
export function askFor(
  groups: readonly InputGroup[],
  isWanted: (input: Input, group: InputGroup) => boolean,
): Unsaved | undefined {
  const wanted = groups.flatMap((group) =>
    group.inputs
      .filter((input) => input.state !== "given" && isWanted(input, group))
      .map((input) => ({ group, input })),
  );
  if (wanted.length === 0) return undefined;
  const names = wanted.slice(0, MOST_NAMED).map(({ group, input }) => nameIn(group, input));
  if (wanted.length > MOST_NAMED) names.push(`${wanted.length - MOST_NAMED} more`);
  return {
    refusal: `${join(names)} ${wanted.length > 1 ? "need" : "needs"} a value`,
    fields: wanted.map(({ input }) => input.name),
  };
}

/** A stand-in, or the body of a reply that is only assumed and has no field for a value that is stored. */
function isGuessed({ state, label }: Input, { inputs }: InputGroup): boolean {
  const isAssumed = inputs.some(({ origin }) => origin === "assumed") && !inputs.some(({ storedAs }) => storedAs);
  return state === "stand-in" || (isAssumed && label !== "status");
}

/** Undefined if the run rests on no stand-in and no guess, and so is a fact that a scenario can hold. */
export function missingValues(shown: ShownRun, form = () => formOf(shown)): Unsaved | undefined {
  const { run, captions } = shown;
  const standIns = jsonPieces(outcomeOf(run).get("steps") ?? null)
    .filter(({ standIn }) => standIn)
    .map(({ text }) => `${text.replace(/^<|>$/g, "")}.`);
  const guess = run.steps.find(({ assumed }) => assumed);
  if (!guess && standIns.length === 0) return undefined;
  const groups = form();
  const isUsed = ({ name, storedAs = name }: Input) => standIns.some((each) => each.startsWith(`${storedAs}.`));
  const reason = guess
    ? `it is only assumed that “${captions.get(guess.path)?.title}” ${assumptionOf(guess)}`
    : "it rests on a value that nobody has given";
  // What code would have stored has no field. The values that the code lacks do.
  return askFor(groups, isUsed) ?? askFor(groups, isGuessed) ?? { refusal: reason };
}
