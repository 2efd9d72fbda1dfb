// The shape of a scenario that is a whole call. Each turn's shape follows from the tool that it names.
import { entry } from "../../collections";
import { ARGUMENTS, type Dialect } from "../../model/dialect";
import {
  anyValue,
  arrayOf,
  choice,
  type EitherShape,
  mapOf,
  type ObjectShape,
  object,
  type Shape,
  string,
} from "../../model/shape";
import { field, type Node, textOf } from "../../syntax/node";
import { type Callable, type CallOutliner, type ToolInFile, type TurnOutline, turnNodesOf } from "../calls";
import { scenariosFor } from "../scenario";
import { entriesOf, REQUEST } from "./shapes";
import { argumentsShape, expectShape, NAMING, type Parts, partsFor, repliesShape } from "./tool-shapes";

const DOCS = {
  call: "The turns of a whole call. It starts at the agent beside this file, and the person hangs up after the last turn.",
  user: "What the person says.",
  tool: "The tool, handoff or task that the model calls. It must belong to the agent or task that has the call.",
  args: "The arguments that the model gives. They are merged over those of the scenario that the turn is `like`.",
  like: "The name of one of this tool's own scenarios. The turn takes its arguments and replies.",
  ofTurn: "What the requests of this turn get back. These come before the call's `replies`.",
  ofCall: "What any request of the call gets back, those of hooks too.",
  given: "The values that the call starts with.",
};

const SNIPPETS = {
  call: {
    label: "call",
    doc: "A whole call, turn by turn.",
    value: { name: "«what it shows»", call: [{ user: "«Hello»" }, { tool: "«»" }] },
  },
  user: { label: "user turn", doc: "The person says something.", value: { user: "«Hello»" } },
  tool: { label: "tool turn", doc: "The model calls a tool.", value: { tool: "«»" } },
};

/** The fields of a tool's `given` that each turn settles for itself. */
const SET_BY_TURN = [ARGUMENTS, "agent"];

/** The outline of each turn of a file's calls, worked out once. */
export class Outlines {
  private readonly byScenario = new Map<Node, readonly TurnOutline[]>();
  private readonly byTurn = new Map<Node, TurnOutline | undefined>();

  constructor(private readonly outline: CallOutliner) {}

  /** One for each turn, and one for the end. */
  ofScenario(scenario: Node): readonly TurnOutline[] {
    return entry(this.byScenario, scenario, () => {
      const turns = turnNodesOf(scenario);
      const outlines = this.outline(turns);
      for (const [index, turn] of turns.entries()) this.byTurn.set(turn, outlines[index]);
      return outlines;
    });
  }

  ofTurn(turn: Node): TurnOutline | undefined {
    const scenario = turn.parent?.parent;
    if (scenario) this.ofScenario(scenario);
    return this.byTurn.get(turn);
  }

  /** What a turn calls. There are several if different agents that may have the call have a tool of that name. */
  callablesOf(turn: Node): readonly Callable[] {
    return this.ofTurn(turn)?.callables.get(textOf(turn, "tool") ?? "") ?? [];
  }

  /** What a turn calls, if that is certain. */
  callableOf(turn: Node): Callable | undefined {
    const [first, ...others] = this.callablesOf(turn);
    const isSame = others.every(({ own }) => own && own.tool === first?.own?.tool);
    return isSame && this.ofTurn(turn)?.whyNot ? first : undefined;
  }
}

function parametersShape({ name, own, parameters }: Callable, dialect: Dialect): Shape | undefined {
  if (own) return argumentsShape(dialect, own.tool);
  const fields = parameters?.map((each) => [each, anyValue("")]);
  return fields && object(`the \`${ARGUMENTS}\` of \`${name}\``, Object.fromEntries(fields), { userNamed: true });
}

const toolNamesShapes = new WeakMap<TurnOutline, Shape>();

/** The names that a turn may call. All turns with one outline share the list, since an agent may have hundreds of tools. */
const toolNamesShape = (outline: TurnOutline): Shape =>
  entry(toolNamesShapes, outline, () => {
    const names = [...outline.callables].map(([name, [first]]) => [name, first?.doc ?? ""]);
    // `checkTurns` reports a name that is not there, with better advice.
    return choice(DOCS.tool, Object.fromEntries(names), { lenient: true });
  });

/** `any` has the parts for a tool that is not known. */
function turnShape(dialect: Dialect, any: Parts, outline?: TurnOutline, callable?: Callable, kind?: "user" | "tool") {
  const { own } = callable ?? {};
  const likes = scenariosFor(callable?.scenarioFile?.(), callable?.name).map(({ name, node }) => [
    name,
    textOf(node, "description") ?? "",
  ]);
  const ofTool = {
    tool: outline ? toolNamesShape(outline) : string(DOCS.tool),
    like: outline ? choice(DOCS.like, Object.fromEntries(likes), { lenient: true }) : string(DOCS.like),
    args: { ...((callable && parametersShape(callable, dialect)) ?? mapOf(anyValue(""), "")), doc: DOCS.args },
  };
  const fields = {
    ...(kind !== "tool" && { user: string(DOCS.user) }),
    ...(kind !== "user" && ofTool),
    replies: repliesShape([...(own ? [own] : []), ...(outline?.hooks ?? [])], DOCS.ofTurn),
    expect: expectShape(own ? partsFor(dialect, own.tool) : any, "the `expect` of a turn"),
  };
  return object(kind === "user" ? "a turn of the person" : "a turn", fields, { snippet: kind && SNIPPETS[kind] });
}

function turnsShape(dialect: Dialect, any: Parts, outlines: Outlines | undefined): Shape {
  const known = new Map<TurnOutline | undefined, Map<Callable | string | undefined, ObjectShape>>();
  const general = (kind?: "user" | "tool") => turnShape(dialect, any, undefined, undefined, kind);
  const turn: EitherShape = {
    type: "either",
    cases: [
      { when: ["tool"], shape: general("tool") },
      { when: ["user"], shape: general("user") },
    ],
    otherwise: general(),
    pick(node) {
      const kind = (["tool", "user"] as const).find((each) => field(node, each));
      const [outline, callable] = [outlines?.ofTurn(node), outlines?.callableOf(node)];
      const shapes = entry(known, outline, () => new Map());
      return entry(shapes, callable ?? kind, () => turnShape(dialect, any, outline, callable, kind));
    },
  };
  return arrayOf(turn, DOCS.call);
}

/** The tools that a call may run. */
function toolsOf(scenario: Node, outlines: Outlines): ToolInFile[] {
  const called = turnNodesOf(scenario).flatMap((turn) => outlines.callablesOf(turn).flatMap(({ own }) => own ?? []));
  const hooks = outlines.ofScenario(scenario).flatMap((each) => each.hooks);
  return [...new Map([...hooks, ...called].map((each) => [each.tool, each])).values()];
}

/** The shape of `call`, and that of a scenario which has one. Without `outlines`, the turns may name any tool. */
export function callShapes(dialect: Dialect, any: Parts, outlines?: Outlines): { call: Shape; scenario: EitherShape } {
  const { given, scenarios } = dialect;
  const fields = new Map([...given.fields].filter(([name]) => !SET_BY_TURN.includes(name)));
  const requests = entriesOf(REQUEST, "Each request of the call, in order.");
  const expect = object(
    "the `expect` of a call",
    { ...scenarios.ofCall, requests },
    { doc: "What the whole call must do." },
  );
  const call = turnsShape(dialect, any, outlines);
  const scenarioWith = (tools: readonly ToolInFile[]) =>
    object(
      "a call",
      {
        ...NAMING,
        given: { ...given, label: "the `given` of a call", doc: DOCS.given, fields },
        replies: repliesShape(tools, DOCS.ofCall),
        call,
        expect,
      },
      { snippet: SNIPPETS.call },
    );
  const pick = outlines && ((node: Node) => scenarioWith(toolsOf(node, outlines)));
  return { call, scenario: { type: "either", cases: [], otherwise: scenarioWith([]), pick } };
}
