// Finds requests that a tool's own scenarios reach and no call does, since a guard waits for a value that nobody writes.
import { isMissing, nameOfRead } from "../../../explore/gaps";
import { type Discovery, idOfFault, nameOfTool, stepsOf } from "../../../explore/outcome";
import { withName } from "../../../explore/scenario";
import type { Search } from "../../../explore/search";
import type { ToolSearch } from "../../../explore/tool-search";
import { type Read, readsOf, type Step, stepsByPath } from "../../../model/document";
import { jsonText } from "../../../model/print";
import { standsAlone } from "../../../model/spans";
import { dig, type Value, valueIn } from "../../../model/value";
import { holdsStandIn } from "../../../run/pieces";
import { spanOf } from "../../../syntax/node";
import { listOf, tick } from "../../../text/words";
import { isKind } from "../operations";
import { holds } from "../runtime/compare";
import { choicesIn } from "./branches";
import type { ExploredCall } from "./calls";
import { codeSpan } from "./faults/step";
import { hasHiddenWriters, listedKeys } from "./openings";
import { usesOf } from "./reads";
import type { Replayer } from "./replays";
import type { Choice, Runs } from "./runs";
import type { Survey } from "./survey";

/** An `if` that tests a `userdata` key, by itself or against a literal. */
interface Guard {
  readonly read: Read;
  /** The literals that open the guard. None if it tests with `exists`. */
  readonly wanted: readonly Value[];
  /** Whether a value of the key leads to the request. */
  opens(value: Value): boolean;
}

function guardOf(step: Step | undefined, branch: string | undefined): Guard | undefined {
  if (!isKind(step, "if")) return undefined;
  const [read, another] = readsOf(step);
  const { left, op, right } = step.config;
  if (read?.root !== "userdata" || another || !standsAlone(read) || read.template.node !== left) return undefined;
  if (op?.value === "exists")
    return branch === "then" ? { read, wanted: [], opens: (value) => holds(value, "exists", null) } : undefined;
  if (!right || !op || !["eq", "neq", "in"].includes(op.value)) return undefined;
  const literal = valueIn(right);
  const opens = (value: Value) => holds(value, op.value, literal) === (branch === "then");
  const wanted = op.value === "in" ? choicesIn(literal) : [literal];
  return wanted.some(opens) ? { read, wanted, opens } : undefined;
}

export class NeverSent {
  /** For each `if` of each tool, a call that reaches it. The best has a value for the key that is tested. */
  private readonly nearest = new Map<Step, { call: ExploredCall; choice: Choice; hasValue: boolean }>();
  private readonly reported = new Set<Step>();

  constructor(
    private readonly search: Search,
    private readonly survey: Survey,
    private readonly runs: Runs,
  ) {}

  visit(call: ExploredCall, choice: Choice): void {
    for (const { step, record } of stepsOf(choice)) {
      if (!record.branch || this.nearest.get(step)?.hasValue) continue;
      const hasValue = [...record.values.values()].every((value) => !isMissing(value));
      if (hasValue || !this.nearest.has(step)) this.nearest.set(step, { call, choice, hasValue });
    }
  }

  /** The values that tools write to a guard's key, if they are all known and none opens the guard. */
  private writtenValues({ read, wanted, opens }: Guard): Value[] | undefined {
    const { written } = this.runs;
    const [key = "", ...below] = read.path;
    const writesKey = ({ writes }: Step) => writes.some((write) => write.root === "userdata" && write.key === key);
    const writers = (this.survey.writers.get(key) ?? []).flatMap(({ tool }) =>
      usesOf(tool)
        .steps.filter(writesKey)
        .map((step) => ({ step, tool })),
    );
    if (!writers.every(({ step, tool }) => written.cannotWrite(step, tool, key, wanted))) return undefined;
    const values = writers.flatMap(({ step }) => written.valuesOf(step, key)).map((value) => dig(value, below) ?? null);
    return values.length === 0 || values.some((value) => holdsStandIn(value) || opens(value)) ? undefined : values;
  }

  private async discoveryAt(
    path: string,
    { placed, reached }: ToolSearch,
    replayer: Replayer,
  ): Promise<Discovery | undefined> {
    const steps = stepsByPath(placed.tool);
    // The guard is the last `if` on the way that some call has reached.
    const parts = path.split(".");
    const depth = parts.findLastIndex((_, at) => at % 2 === 0 && reached.has(parts.slice(0, at + 1).join(".")));
    const [step, request] = [steps.get(parts.slice(0, depth + 1).join(".")), steps.get(path) as Step];
    const isEntered = reached.has(`${parts.slice(0, depth + 2).join(".")}.0`);
    const guard = isEntered ? undefined : guardOf(step, parts[depth + 1]);
    const near = step && this.nearest.get(step);
    const key = guard?.read.path[0] ?? "";
    const mayStartWith = listedKeys(this.search).includes(key) || guard?.read.known?.fixed?.has(key);
    const values = guard && near && !mayStartWith && this.writtenValues(guard);
    if (!guard || !near || !values || this.reported.has(step)) return undefined;
    this.reported.add(step);

    const shown = (all: readonly Value[]) =>
      listOf(
        all.map((value) => jsonText(value)),
        "or",
        5,
      );
    const writers = listOf((this.survey.writers.get(key) ?? []).map(({ tool }) => nameOfTool(tool) ?? ""));
    const name = tick(nameOfRead(guard.read));
    return {
      document: placed.document,
      code: "never-sent",
      span: request.request?.url ? spanOf(request.request.url) : codeSpan(request),
      message: `No call sends this request. It needs ${name} to ${guard.wanted.length > 0 ? `be ${shown(guard.wanted)}` : "exist"}, and that is only ever set to ${shown(values)}, by ${writers}. Make the two agree, or list the key under \`userdata\` in tooldef.json if sessions start with it.`,
      subject: near.call.opening.agent.document.path,
      scenario: withName(await replayer.scenarioOf(near.call), `${nameOfTool(placed.tool)} does not send its request`),
    };
  }

  /** Adds the findings to the search. They hold only if the search has ended before any limit. */
  async report(replayer: Replayer): Promise<void> {
    const agents = [...this.survey.agents.keys()];
    const mayBeWrittenElsewhere = agents.some(
      ({ definition, unknownTools }) => definition.traits.loadsContact || unknownTools.length > 0,
    );
    if (mayBeWrittenElsewhere || hasHiddenWriters(this.survey)) return;
    for (const tool of this.runs.tools.values()) {
      for (const path of new Set(tool.samples.flatMap(({ sending }) => sending))) {
        const found = tool.reached.has(path) ? undefined : await this.discoveryAt(path, tool, replayer);
        if (found) this.search.discoveries.set(idOfFault(found.document, found), found);
      }
    }
  }
}
