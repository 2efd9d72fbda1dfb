// The shape of a scenario that runs one tool. Its arguments, reply keys and paths follow from that tool.
import { entry } from "../../collections";
import { ARGUMENTS, type Dialect } from "../../model/dialect";
import { type Step, stepsByPath, type Tool } from "../../model/document";
import type { ScenarioTerms } from "../../model/scenario-terms";
import { anyValue, boolean, choice, mapOf, type ObjectShape, object, type Shape, string } from "../../model/shape";
import { code, literal, paragraphs } from "../../text/markdown";
import type { ToolInFile } from "../calls";
import { replyKeysFor } from "../reply-key-writer";
import { entriesOf, REPLY, REPLY_OR_LIST, REQUEST, STEP_FIELDS } from "./shapes";

export const TOOL_DOC = "The tool that the scenario runs, if the file has several.";

const DOCS = {
  given: "The values that exist in this scenario.",
  replies:
    "What each request gets back, by its method and the end of its URL. `*` is any text within one segment of the path, `**` is any text, and the first key that fits answers. Each request must have a reply, and each reply a request.",
  results: "What a step gets back, by its path in the tree. This wins over `replies`, and stands in for code.",
  steps: "What each step does, by its path in the tree. Objects match on the keys given.",
  paths: "The paths of the steps that are run, in order.",
  expect:
    'What the run must do. `{ "$contains": … }` matches a part of a text, an object or a list, `{ "$like": … }` a text in which `*` is any text, and `"$absent"` a key that is not there.',
};

/** The parts of a scenario whose shapes depend on its tool. */
export interface Parts {
  readonly given: Shape;
  readonly replies: Shape;
  readonly results: Shape;
  readonly steps: Shape;
  readonly path: Shape;
  readonly ofRun: ScenarioTerms["ofRun"];
}

const stepShape = (own: ScenarioTerms["ofStep"]) => object("a step", { ...STEP_FIELDS, ...own }, { lenient: true });

/** The parts for a tool that is not known: they accept what any platform does. Where platforms differ, the first one counts. */
export function partsForAny(dialects: readonly Dialect[]): Parts {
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

/** Undefined if the tool may take any argument. */
export function argumentsShape({ given }: Dialect, tool: Tool): ObjectShape | undefined {
  const declared = tool.declared.get(ARGUMENTS);
  if (!declared?.complete) return undefined;
  const args = [...declared.names].map(([key, [name]]) => {
    const { type, description = "" } = name?.about?.() ?? {};
    return [key, anyValue(paragraphs(type && code(type), literal(description)))];
  });
  const options = {
    doc: given.fields.get(ARGUMENTS)?.doc,
    userNamed: true,
    others: { warning: "The model would never give it." },
  };
  return object(`the tool's \`${ARGUMENTS}\``, Object.fromEntries(args), options);
}

/** An object of replies. Completion offers the given keys, and any other key takes a reply too. */
class ReplyFields extends Map<string, Shape> {
  override get(key: string): Shape {
    return super.get(key) ?? REPLY_OR_LIST;
  }
}

const docOf = (step: Step) => `${code(step.kind)} ${literal(step.summary())}`;

const knownFields = new WeakMap<Tool, (readonly [string, Shape])[]>();

const replyFieldsOf = (tool: Tool, dialect: Dialect) =>
  entry(knownFields, tool, () =>
    [...stepsByPath(tool)].flatMap(([path, step]) =>
      replyKeysFor(tool, dialect)
        .ofStep(path)
        .map((key) => [key, { ...REPLY_OR_LIST, doc: docOf(step) }] as const),
    ),
  );

const repliesOffering = (fields: Iterable<readonly [string, Shape]>, doc: string) =>
  object("`replies`", {}, { doc, fields: new ReplyFields(fields), userNamed: true });

/** Offers the keys for the requests of some tools. */
export function repliesShape(tools: readonly ToolInFile[], doc: string): Shape {
  if (tools.length === 0) return mapOf(REPLY_OR_LIST, doc);
  return repliesOffering(
    tools.flatMap(({ tool, document }) => replyFieldsOf(tool, document.dialect as Dialect)),
    doc,
  );
}

export function partsFor(dialect: Dialect, tool: Tool): Parts {
  const { given, scenarios } = dialect;
  const steps = [...stepsByPath(tool)].map(([path, step]) => ({ path, step, doc: docOf(step) }));
  // `checkPositions` reports a path that the tool lacks.
  const byPath = (some: typeof steps, shape: Shape, doc: string) =>
    object("the tool's tree", Object.fromEntries(some.map(({ path, doc }) => [path, { ...shape, doc }])), {
      doc,
      userNamed: true,
      others: "ignored",
    });
  const args = argumentsShape(dialect, tool);
  return {
    given: { ...given, doc: DOCS.given, fields: args ? new Map(given.fields).set(ARGUMENTS, args) : given.fields },
    replies: repliesOffering(replyFieldsOf(tool, dialect), DOCS.replies),
    results: byPath(
      steps.filter(({ step }) => step.hasResult),
      REPLY,
      DOCS.results,
    ),
    steps: byPath(steps, stepShape(scenarios.ofStep), DOCS.steps),
    path: choice(DOCS.paths, Object.fromEntries(steps.map(({ path, doc }) => [path, doc])), { lenient: true }),
    ofRun: scenarios.ofRun,
  };
}

const SNIPPET = {
  label: "scenario",
  doc: "A run, and what is expected of it.",
  value: { name: "«what it shows»", given: {}, replies: {}, expect: { ok: true } },
};

export const NAMING = {
  name: string("What the scenario shows.", { required: true }),
  description: string("More about the scenario, for its readers."),
};

export function expectShape({ steps, path, ofRun }: Parts, label: string): Shape {
  const fields = {
    ok: boolean("Whether the run succeeds."),
    error: anyValue("What stopped the run, or `null`."),
    requests: entriesOf(REQUEST, "Each request that is sent, in order."),
    ...ofRun,
    paths: { ...entriesOf(path, DOCS.paths), doc: DOCS.paths },
    steps,
  };
  return object(label, fields, { doc: DOCS.expect });
}

export function scenarioShape(parts: Parts, more: Record<string, Shape>): ObjectShape {
  const { given, replies, results } = parts;
  const fields = {
    ...NAMING,
    tool: string(TOOL_DOC),
    given,
    replies,
    results,
    ...more,
    expect: expectShape(parts, "the `expect` of a tool's scenario"),
  };
  return object("a scenario", fields, { snippet: SNIPPET });
}
