// The shape of a scenario file follows from its tool. Its findings, completion and hovers then need little more.

import type { Format } from "../lowering/format";
import { ARGUMENTS, type Dialect } from "../model/dialect";
import { type Document, runnableTools, type Step, stepsByPath, type Tool } from "../model/document";
import type { ScenarioTerms } from "../model/scenario-terms";
import {
  anyValue,
  arrayOf,
  boolean,
  choice,
  mapOf,
  type ObjectShape,
  object,
  SCHEMA_FIELD,
  type Shape,
  string,
} from "../model/shape";
import { field, itemsOf, textOf } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { code, literal, paragraphs } from "../text/markdown";
import { checkPositions, checkReplies } from "./checks";
import { mentionsIn } from "./mentions";
import { entriesOf, REPLY, REPLY_OR_LIST, REQUEST, STEP_FIELDS } from "./shapes";
import { ToolKeys } from "./tool-keys";

const DOCS = {
  shared: "Values under every scenario's own `given`, merged key by key.",
  given: "The values that exist in this scenario.",
  replies:
    "What each request gets back, by its method and the end of its URL. `*` is any text within one segment of the path, `**` is any text, and the first key that fits answers. Each request must have a reply, and each reply a request.",
  results: "What a step gets back, by its path in the tree. This wins over `replies`, and stands in for code.",
  steps: "What each step does, by its path in the tree. Objects match on the keys given.",
  paths: "The paths of the steps that are run, in order.",
  tool: "The tool that it runs, where the file has several.",
  expect:
    'What the run must do. `{ "$contains": … }` matches a part of a text, an object or a list, `{ "$like": … }` a text in which `*` is any text, and `"$absent"` a key that is not there.',
};

interface Parts {
  readonly given: Shape;
  readonly replies: Shape;
  readonly results: Shape;
  readonly steps: Shape;
  readonly path: Shape;
  readonly ofRun: ScenarioTerms["ofRun"];
}

const stepShape = (own: ScenarioTerms["ofStep"]) => object("a step", { ...STEP_FIELDS, ...own }, { lenient: true });

/** For a tool that is not known, whatever any platform takes. Where they differ, the first has the say. */
function partsForAny(dialects: readonly Dialect[]): Parts {
  const all = (part: "ofRun" | "ofStep") =>
    Object.assign({}, ...dialects.toReversed().map(({ scenarios }) => scenarios[part]));
  return {
    given: mapOf(anyValue(""), DOCS.given),
    replies: mapOf(REPLY_OR_LIST, DOCS.replies),
    results: mapOf(REPLY, DOCS.results),
    steps: mapOf(stepShape(all("ofStep")), DOCS.steps),
    path: string(DOCS.paths),
    ofRun: all("ofRun"),
  };
}

function givenFor({ given }: Dialect, tool: Tool): ObjectShape {
  const declared = tool.declared.get(ARGUMENTS);
  if (!declared?.complete) return { ...given, doc: DOCS.given };
  const args = [...declared.names].map(([key, [name]]) => {
    const { type, description = "" } = name?.about?.() ?? {};
    return [key, anyValue(paragraphs(type && code(type), literal(description)))];
  });
  const options = {
    doc: given.fields.get(ARGUMENTS)?.doc,
    userNamed: true,
    others: { warning: "The model would never give it." },
  };
  const shape = object(`the tool's \`${ARGUMENTS}\``, Object.fromEntries(args), options);
  return { ...given, doc: DOCS.given, fields: new Map(given.fields).set(ARGUMENTS, shape) };
}

/** Its own keys are offered, and any other has a reply's shape too. */
class ReplyKeys extends Map<string, Shape> {
  override get(key: string): Shape {
    return super.get(key) ?? REPLY_OR_LIST;
  }
}

const docOf = (step: Step) => `${code(step.kind)} ${literal(step.summary())}`;

function partsFor(dialect: Dialect, tool: Tool): Parts {
  const steps = [...stepsByPath(tool)].map(([path, step]) => ({ path, step, doc: docOf(step) }));
  // `checkPositions` reports a path that the tool lacks.
  const byPath = (some: typeof steps, shape: Shape, doc: string) =>
    object("the tool's tree", Object.fromEntries(some.map(({ path, doc }) => [path, { ...shape, doc }])), {
      doc,
      userNamed: true,
      others: "ignored",
    });
  const toolKeys = new ToolKeys(tool, dialect);
  const keys = steps.flatMap(({ path, doc }) =>
    toolKeys.ofStep(path).map((key) => [key, { ...REPLY_OR_LIST, doc }] as const),
  );
  return {
    given: givenFor(dialect, tool),
    replies: object("`replies`", {}, { doc: DOCS.replies, fields: new ReplyKeys(keys), userNamed: true }),
    results: byPath(
      steps.filter(({ step }) => step.hasResult),
      REPLY,
      DOCS.results,
    ),
    steps: byPath(steps, stepShape(dialect.scenarios.ofStep), DOCS.steps),
    path: choice(DOCS.paths, Object.fromEntries(steps.map(({ path, doc }) => [path, doc])), { lenient: true }),
    ofRun: dialect.scenarios.ofRun,
  };
}

const SNIPPET = {
  label: "scenario",
  doc: "A run, and what is expected of it.",
  value: { name: "«what it shows»", given: {}, replies: {}, expect: { ok: true } },
};

function scenarioShape({ given, replies, results, steps, path, ofRun }: Parts, tool: Shape = string(DOCS.tool)) {
  const expect = {
    ok: boolean("Whether the run succeeds."),
    error: anyValue("What stopped the run, or `null`."),
    requests: entriesOf(REQUEST, "Each request that is sent, in order."),
    ...ofRun,
    paths: { ...entriesOf(path, DOCS.paths), doc: DOCS.paths },
    steps,
  };
  const fields = {
    name: string("What the scenario shows.", { required: true }),
    description: string("More about it."),
    tool,
    given,
    replies,
    results,
    expect: object("`expect`", expect, { doc: DOCS.expect }),
  };
  return object("a scenario", fields, { snippet: SNIPPET });
}

const nameOf = (tool: Tool) => tool.name?.value ?? "";

function shapesFor(dialect: Dialect | undefined, tools: readonly Tool[], any: Parts): [given: Shape, scenario: Shape] {
  if (!dialect || !tools[0]) return [any.given, scenarioShape(any)];
  if (tools.length === 1) {
    const parts = partsFor(dialect, tools[0]);
    return [parts.given, scenarioShape(parts)];
  }
  const tag = choice(DOCS.tool, Object.fromEntries(tools.map((tool) => [nameOf(tool), ""])), { required: true });
  const variants = new Map(tools.map((tool) => [nameOf(tool), scenarioShape(partsFor(dialect, tool), tag)]));
  return [
    dialect.given,
    { type: "tagged", name: "scenario", tag: "tool", variants, untagged: scenarioShape(any, tag) },
  ];
}

/** The format of the scenarios for a file of tools, or without one for any tool of the `dialects`. */
export function scenarioFormat(dialects: readonly Dialect[], subject?: Document): Format {
  const dialect = subject && !isBroken(subject.syntax) ? subject.dialect : undefined;
  const tools = subject && dialect ? runnableTools(subject) : [];
  const [given, scenario] = shapesFor(dialect, tools, partsForAny(dialects));
  const shape = object("a scenario file", {
    ...SCHEMA_FIELD,
    given: { ...given, doc: DOCS.shared },
    scenarios: arrayOf(scenario, "Runs of the tool beside this file.", { required: true }),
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
        if (steps) checkPositions(node, steps, lowering);
      }
      return { tools: [], names: mentionsIn(root, dialects) };
    },
  };
}
