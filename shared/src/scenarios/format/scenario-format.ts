// The format of a scenario file. Its shape follows from the tool or agent beside it, and gives completion and hovers.
import { once } from "../../collections";
import type { Format } from "../../lowering/format";
import type { Dialect } from "../../model/dialect";
import { type Document, runnableTools, type Step, stepsByPath, type Tool } from "../../model/document";
import { arrayOf, choice, object, SCHEMA_FIELD, type Shape } from "../../model/shape";
import { field, itemsOf, textOf } from "../../syntax/node";
import { isBroken } from "../../syntax/parse";
import type { CallOutliner } from "../calls";
import { callShapes, Outlines } from "./call-shapes";
import { checkPositions, checkReplies, checkTurns } from "./checks";
import { mentionsIn } from "./mentions";
import { type Parts, partsFor, partsForAny, scenarioShape, TOOL_DOC } from "./tool-shapes";

const SHARED_DOC = "Values under every scenario's own `given`, merged key by key.";

const nameOf = (tool: Tool) => tool.name?.value ?? "";

/** The shapes of the shared `given`, and of a scenario that runs one tool. `more` has further fields to offer. */
function toolShapes(dialect: Dialect | undefined, tools: readonly Tool[], any: Parts, more: Record<string, Shape>) {
  const [only] = tools;
  if (!dialect || !only) return { given: dialect?.given ?? any.given, scenario: scenarioShape(any, more) };
  if (tools.length === 1) {
    const parts = partsFor(dialect, only);
    return { given: parts.given, scenario: scenarioShape(parts, more) };
  }
  const tool = choice(TOOL_DOC, Object.fromEntries(tools.map((each) => [nameOf(each), ""])), { required: true });
  const variants = new Map(tools.map((each) => [nameOf(each), scenarioShape(partsFor(dialect, each), { tool })]));
  const untagged = scenarioShape(any, { tool, ...more });
  const scenario: Shape = { type: "tagged", name: "scenario", tag: "tool", variants, untagged };
  return { given: dialect.given, scenario };
}

/** Without a `subject`, the format is for any tool or agent of the `dialects`. `outline` is for an agent's calls. */
export function scenarioFormat(dialects: readonly Dialect[], subject?: Document, outline?: CallOutliner): Format {
  const dialect = subject && !isBroken(subject.syntax) ? subject.dialect : undefined;
  const tools = subject && dialect ? runnableTools(subject) : [];
  const any = partsForAny(dialects);
  const outlines = dialect && outline && new Outlines(outline);
  const ofCalls = dialect ? outlines && dialect : dialects.find(({ scenarios }) => scenarios.ofCall);
  const calls = ofCalls && callShapes(ofCalls, any, outlines);
  const { given, scenario } = toolShapes(dialect, tools, any, calls ? { call: calls.call } : {});
  const either: Shape = calls
    ? { type: "either", cases: [{ when: ["call"], shape: calls.scenario }], otherwise: scenario }
    : scenario;
  const shape = object("a scenario file", {
    ...SCHEMA_FIELD,
    given: { ...given, doc: SHARED_DOC },
    scenarios: arrayOf(either, "Tests of the tool or agent beside this file.", { required: true }),
  });

  return {
    shape,
    lower(root, lowering) {
      lowering.walk(root, shape);
      const trees = new Map<string | undefined, Map<string, Step>>(
        tools.map((tool) => [nameOf(tool), stepsByPath(tool)]),
      );
      for (const node of itemsOf(field(root, "scenarios"))) {
        checkReplies(node, lowering);
        const steps = tools.length === 1 ? [...trees.values()][0] : trees.get(textOf(node, "tool"));
        if (calls && field(node, "call")) checkTurns(node, outlines, lowering);
        else if (steps) checkPositions(node, steps, lowering);
      }
      return { tools: [], names: once(() => mentionsIn(root, dialects, outlines)) };
    },
  };
}
