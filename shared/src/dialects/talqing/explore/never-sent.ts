// Finds requests that a tool's own scenarios reach and no call does, since a guard waits for a value that nobody writes.
import { isMissing, nameOfRead } from "../../../explore/gaps";
import { type Discovery, nameOfTool, stepsOf } from "../../../explore/outcome";
import { withName } from "../../../explore/scenario";
import type { Search } from "../../../explore/search";
import type { ToolSearch } from "../../../explore/tool-search";
import { type Read, readsOf, type Step, stepsByPath, type Tool } from "../../../model/document";
import { asText, jsonText } from "../../../model/print";
import { standsAlone } from "../../../model/spans";
import { bare, dig, listIn, type Value, valueIn } from "../../../model/value";
import { holdsStandIn } from "../../../run/pieces";
import { spanOf } from "../../../syntax/node";
import { listOf, tick } from "../../../text/words";
import { isKind } from "../operations";
import { holds } from "../runtime/compare";
import type { Trail } from "./calls";
import { codeSpan } from "./faults/step";
import { hasHiddenWriters, listedKeys } from "./openings";
import { usesOf } from "./reads";
import type { Choice, Runs } from "./runs";
import type { Survey } from "./survey";
import type { Witnesses } from "./witness";

/** An `if` that compares a `userdata` key with a literal. */
interface Guard {
  readonly read: Read;
  readonly wanted: readonly Value[];
  /** Whether a value of the key leads to the request. */
  opens(value: Value): boolean;
}

function guardOf(step: Step | undefined, branch: string | undefined): Guard | undefined {
  if (!isKind(step, "if")) return undefined;
  const [read, another] = readsOf(step);
  const { left, op, right } = step.config;
  if (read?.root !== "userdata" || another || !standsAlone(read) || read.template.node !== left) return undefined;
  if (!right || !op || !["eq", "neq", "in"].includes(op.value)) return undefined;
  const literal = valueIn(right);
  const opens = (value: Value) => holds(value, op.value, literal) === (branch === "then");
  const wanted =
    op.value === "in"
      ? (listIn(literal) ??
        asText(literal)
          .split(",")
          .map((each) => each.trim()))
      : [literal];
  return wanted.some(opens) ? { read, wanted, opens } : undefined;
}

export class NeverSent {
  /** For each `if` of each tool, a call that reaches it. The best has a value for the key that is tested. */
  private readonly nearest = new Map<Step, { trail: Trail; choice: Choice; hasValue: boolean }>();
  private readonly reported = new Set<Step>();

  constructor(
    private readonly search: Search,
    private readonly survey: Survey,
    private readonly runs: Runs,
  ) {}

  visit(trail: Trail, choice: Choice): void {
    for (const { step, record } of stepsOf(choice)) {
      if (!record.branch || this.nearest.get(step)?.hasValue) continue;
      const hasValue = [...record.values.values()].every((value) => !isMissing(value));
      if (hasValue || !this.nearest.has(step)) this.nearest.set(step, { trail, choice, hasValue });
    }
  }

  /** Whether a step makes the value that it writes by itself, and could never make one of the `wanted` values. */
  private makesItsOwn(step: Step, tool: Tool, key: string, wanted: readonly Value[]): boolean {
    const reads = readsOf(step).filter(({ root }) => root !== "secrets");
    if (isKind(step, "set_variable") && reads.length === 0) return true;
    if (isKind(step, "set_variable")) {
      const [read] = reads;
      if (reads.length > 1 || read?.root !== "tooldata" || !standsAlone(read)) return false;
      const sources = usesOf(tool).steps.filter(({ writes }) =>
        writes.some((each) => each.root === read.root && each.key === read.path[0]),
      );
      return sources.every((each) => each.code && this.makesItsOwn(each, tool, read.path[0] as string, wanted));
    }
    const source = step.code?.node.value.toLowerCase();
    if (source === undefined) return false;
    const runs = (this.runs.outcomes.get(tool) ?? []).flatMap((outcome) =>
      stepsOf(outcome).flatMap((each) => (each.step === step ? { ...each, outcome } : [])),
    );
    if (runs.length === 0 || runs.some(({ record }) => record.assumed)) return false;
    if (reads.length === 0 && !step.readsAll?.length && !/\b(?:fetch|date|random)\b/.test(source)) return true;

    // Code with inputs may have paths that no run took. It cannot write a word that neither it nor its inputs have.
    const isNamed = (value: Value) =>
      typeof value !== "string" ||
      !/\p{L}/u.test(value) ||
      ['"', "'", "`"].some((quote) => step.code?.node.value.includes(quote + value + quote));
    return (
      !wanted.some(isNamed) &&
      runs.every(({ record, outcome }) => {
        const inputs = jsonText([outcome.given, ...outcome.exchanges.map(({ reply }) => reply ?? null)]).toLowerCase();
        const written = (record.published ?? []).filter((each) => each.key === key && !isMissing(each.value));
        return written.every(
          ({ value }) =>
            typeof bare(value) === "boolean" ||
            (typeof bare(value) === "string" && !inputs.includes(`"${asText(value).toLowerCase()}"`)),
        );
      })
    );
  }

  /** The values that tools write to a guard's key, if they are all known and none opens the guard. */
  private writtenValues(guard: Guard): Value[] | undefined {
    const [key = "", ...below] = guard.read.path;
    const writers = this.survey.writers.get(key) ?? [];
    const byCode = writers.some(({ tool }) => usesOf(tool).steps.some(({ code }) => code));
    const values: Value[] = [];
    for (const { tool } of writers) {
      for (const [path, step] of stepsByPath(tool)) {
        if (!step.writes.some((write) => write.root === "userdata" && write.key === key)) continue;
        if (!this.runs.tools.get(tool)?.reached.has(path) || !this.makesItsOwn(step, tool, key, guard.wanted))
          return undefined;
      }
      const published = (this.runs.outcomes.get(tool) ?? []).flatMap(({ run }) =>
        run.steps.flatMap((each) => each.published ?? []),
      );
      for (const each of published)
        if (each.store === "userdata" && each.key === key) values.push(dig(each.value, below) ?? null);
    }
    // Code that gave `false` on the runs that were tried may give `true` on another.
    const mayOpen = (value: Value) =>
      holdsStandIn(value) || (typeof value === "boolean" && byCode ? [true, false] : [value]).some(guard.opens);
    return values.length === 0 || values.some(mayOpen) ? undefined : values;
  }

  private async discoveryAt(
    path: string,
    { placed, reached }: ToolSearch,
    witnesses: Witnesses,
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
    const values = guard && near && !listedKeys(this.search).includes(key) && this.writtenValues(guard);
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
      message: `No call sends this request. It needs ${name} to be ${shown(guard.wanted)}, and that is only ever set to ${shown(values)}, by ${writers}. Make the two agree.`,
      subject: near.trail.opening.agent.document.path,
      scenario: withName(
        await witnesses.scenarioOf(near.trail),
        `${nameOfTool(placed.tool)} does not send its request`,
      ),
    };
  }

  /** To be asked once the search has ended by itself. */
  async report(witnesses: Witnesses): Promise<void> {
    const agents = [...this.survey.agents.keys()];
    const mayBeWrittenElsewhere = agents.some(
      ({ definition, unknownTools }) => definition.traits.loadsContact || unknownTools.length > 0,
    );
    if (mayBeWrittenElsewhere || hasHiddenWriters(this.survey)) return;
    for (const tool of this.runs.tools.values()) {
      for (const path of new Set(tool.samples.flatMap(({ sending }) => sending))) {
        const found = tool.reached.has(path) ? undefined : await this.discoveryAt(path, tool, witnesses);
        if (found) this.search.discoveries.set(`${found.code} ${found.span.start} ${found.document.path}`, found);
      }
    }
  }
}
