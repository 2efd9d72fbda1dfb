// The values that a tool's runs start from: those of its scenarios, or else arguments that are made from its schema.
import { once } from "../collections";
import { ARGUMENTS } from "../model/dialect";
import { jsonText } from "../model/print";
import { dig, type Fields, fieldsOf, isFields, type Value } from "../model/value";
import { valueFitting } from "../run/samples";
import { expectsFailure } from "../scenarios/judging/verdict";
import { givenIn, merged, NOTHING, type Scenario, scenariosFor } from "../scenarios/scenario";
import { setupOf } from "../scenarios/setup";
import { worldOf } from "../scenarios/world";
import type { Node } from "../syntax/node";
import { nameOfTool, type Placed } from "./outcome";
import { hasFailed, type KnownReply, withSlots } from "./replies";
import { DEFAULT_NOW, type Search } from "./search";

export interface Sample {
  /** The name of its scenario. */
  readonly name?: string;
  /** What the scenario gives, with arguments that fit the schema. */
  readonly given: Fields;
  readonly replies: Fields | undefined;
  /** The replies that the scenario got when it ran as it is written. They still apply where other values change a URL. */
  readonly slots: ReadonlyMap<string, KnownReply>;
  /** The paths of the steps that sent a request in that run. */
  readonly sending: readonly string[];
  /** The text at fault, if that run failed and the scenario does not expect it to. */
  readonly failsAt?: Node;
}

/** Arguments and replies from elsewhere, such as a turn of a call. */
export type OtherSample = Pick<Sample, "name" | "given" | "replies">;

/** The world of a run that the search makes from a scenario. Its clock never moves. */
export const fixedClock = { now: Date.parse(DEFAULT_NOW) };

/** Where a schema does not say what an object holds, its fields are not known. */
function withUnknownObjects(value: Value, unknown: (path: string[]) => Value, path: string[] = []): Value {
  if (!isFields(value)) return value;
  if (value.size === 0 && path.length > 0) return unknown(path);
  return new Map([...value].map(([key, each]) => [key, withUnknownObjects(each, unknown, [...path, key])]));
}

/** Arguments that fit a tool's schema, optional ones included. Undefined if none can be found. */
function argumentsFromSchema({ tool }: Placed, { unknowns }: Search): Fields | undefined {
  const { schema } = tool;
  if (!schema) return NOTHING;
  const plain = valueFitting(schema, { withOptional: true });
  const unknown = (path: readonly string[]) => {
    const madeUp = dig(plain, path);
    return unknowns.named(
      `${nameOfTool(tool) ?? ""} ${ARGUMENTS}.${path.join(".")}`,
      madeUp === "example" ? undefined : madeUp,
    );
  };
  const args = valueFitting(schema, { withOptional: true, freeText: unknown });
  return args === undefined ? undefined : fieldsOf(withUnknownObjects(args, unknown));
}

/** Gives a function that says whether the platform takes some arguments. */
export function argumentJudge(placed: Placed, search: Search): (args: Fields) => Promise<boolean> {
  const verdicts = new Map<string, boolean>();
  const onlySchema = { ...placed, tool: { ...placed.tool, steps: [] } };
  return async (args) => {
    if (!placed.tool.schema) return true;
    const concrete = search.unknowns.replacer()(args);
    const key = jsonText(concrete);
    if (!verdicts.has(key)) {
      const input = { ...setupOf(undefined), given: new Map([[ARGUMENTS, concrete]]), standIns: false };
      verdicts.set(key, (await search.runAlone(onlySchema, input, worldOf(input, search.host))).ok);
    }
    return verdicts.get(key) as boolean;
  };
}

async function sampleOfScenario(scenario: Scenario, args: Fields, placed: Placed, search: Search): Promise<Sample> {
  const given = new Map(givenIn(scenario)).set(ARGUMENTS, args);
  const setup = { ...setupOf(scenario), given, skipsSchema: true };
  const world = worldOf(setup, search.host);
  const { steps, failure } = await search.runAlone(placed, setup, { ...world, ...fixedClock });
  const slots = new Map<string, KnownReply>();
  for (const { call, reply, slot } of withSlots(world.exchanges))
    if (reply !== undefined && call.kind !== "code") slots.set(slot, { call, reply });
  const sending = steps.filter(({ sent }) => sent.length > 0).map(({ path }) => path);
  return {
    name: scenario.name,
    given,
    replies: scenario.replies,
    slots,
    sending,
    failsAt: expectsFailure(scenario) ? undefined : failure?.place.node,
  };
}

const hasFailedRequest = ({ slots }: Sample) => [...slots.values()].some(({ reply }) => hasFailed(reply));

/** Samples in which no request fails come first. None if no arguments fit the schema. */
export async function samplesOf(
  placed: Placed,
  search: Search,
  fits: (args: Fields) => Promise<boolean>,
  others: readonly OtherSample[],
): Promise<Sample[]> {
  const madeUp = once(() => argumentsFromSchema(placed, search) ?? null);
  /** A scenario that is only about replies may have left the arguments out. */
  async function usable(given: Fields, mayBeRefused: boolean): Promise<Fields | undefined> {
    const args = fieldsOf(given.get(ARGUMENTS));
    if (await fits(args)) return args;
    const filled = mayBeRefused && args.size > 0 ? undefined : merged(madeUp() ?? NOTHING, args);
    return filled && (await fits(filled)) ? filled : undefined;
  }

  const samples: Sample[] = [];
  for (const scenario of scenariosFor(search.scenariosOf(placed.document), nameOfTool(placed.tool))) {
    const args = await usable(givenIn(scenario), expectsFailure(scenario));
    if (args) samples.push(await sampleOfScenario(scenario, args, placed, search));
  }
  // Scenarios in which a request fails must not be all, or no call would ever get past that request.
  const lacksSuccess = () => samples.every(hasFailedRequest);
  const unplayed = { slots: new Map(), sending: [] };
  for (const other of lacksSuccess() ? others : []) {
    const args = await usable(other.given, true);
    if (args) samples.push({ ...other, ...unplayed, given: new Map(other.given).set(ARGUMENTS, args) });
  }
  if (lacksSuccess()) {
    const [first] = samples;
    const args = first ? fieldsOf(first.given.get(ARGUMENTS)) : madeUp();
    const given = first?.given ?? search.sharedGivenOf(placed.document);
    if (args && (await fits(args)))
      samples.push({ given: new Map(given).set(ARGUMENTS, args), replies: undefined, ...unplayed });
  }
  return samples.sort((a, b) => Number(hasFailedRequest(a)) - Number(hasFailedRequest(b)));
}
