// The shape of a scenario file follows from its tool. Its findings, completion and hovers then need nothing more.

import type { Format } from "../lowering/format";
import { nameIn } from "../lowering/names";
import type { Dialect } from "../model/dialect";
import { type Document, type Name, runnableTools, stepsByPath, type Tool } from "../model/document";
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
import { field, isString, itemsOf, membersOf, type Node, textOf } from "../syntax/node";
import { isBroken } from "../syntax/parse";
import { code, literal, paragraphs } from "../text/markdown";

const RESULT = object("a result", {
  status: { type: "integer", doc: "The reply's HTTP status.", min: 100, max: 599, default: 200 },
  body: anyValue("The reply, or what the code or the front end returns."),
  error: string("Makes the operation fail, with this message."),
});

const EXPECTED_STEP = object(
  "a step",
  {
    status: choice("How it ended.", { ok: "It did its work.", failed: "It has an `error`." }),
    error: anyValue("Why it failed."),
    request: object(
      "a request",
      {
        method: anyValue("The HTTP method."),
        url: anyValue("The final URL, with its query."),
        headers: anyValue('The headers. `"$absent"` matches one that is not sent.'),
        body: anyValue("The body."),
      },
      { doc: "What an `http` operation sends." },
    ),
    config: anyValue("The `config` of any other operation, with its tokens filled in."),
    branch: choice(
      "The branch that an `if` takes.",
      Object.fromEntries(["then", "else"].map((name) => [name, `Goes on with \`${name}\`.`])),
    ),
    result: anyValue("What its code returns."),
    logs: anyValue("The lines that its code writes to the console."),
    published: anyValue("What it stores, as a list of `store`, `key` and `value`."),
  },
  { lenient: true },
);

const RESULTS_DOC = "What each operation that has a result gets back, by its path in the tree.";
const STEPS_DOC = "What each step does, by its path in the tree.";
const PATHS_DOC = "The paths of the steps that are run, in order.";

interface Parts {
  given: Shape;
  results: Shape;
  steps: Shape;
  path: Shape;
}

const ANY_TOOL: Parts = {
  given: mapOf(anyValue(""), "The values that exist in this scenario."),
  results: mapOf(RESULT, RESULTS_DOC),
  steps: mapOf(EXPECTED_STEP, STEPS_DOC),
  path: string(PATHS_DOC),
};

function givenFor({ given }: Dialect, tool: Tool): ObjectShape {
  const declared = tool.declared.get("args");
  const doc = ANY_TOOL.given.doc;
  if (!declared?.complete) return { ...given, doc };
  const args = [...declared.names].map(([key, [name]]) => {
    const { type, description = "" } = name?.about?.() ?? {};
    return [key, anyValue(paragraphs(type && code(type), literal(description)))];
  });
  const options = {
    doc: given.fields.get("args")?.doc,
    userNamed: true,
    others: { warning: "The model would never give it." },
  };
  return {
    ...given,
    doc,
    fields: new Map(given.fields).set("args", object("the tool's `args`", Object.fromEntries(args), options)),
  };
}

function partsFor(dialect: Dialect, tool: Tool): Parts {
  const steps = [...stepsByPath(tool)].map(([path, step]) => ({
    path,
    step,
    doc: `${code(step.kind)} ${literal(step.summary())}`,
  }));
  const byPath = (label: string, some: typeof steps, shape: Shape, doc: string) =>
    object(label, Object.fromEntries(some.map(({ path, doc }) => [path, { ...shape, doc }])), { doc, userNamed: true });
  return {
    given: givenFor(dialect, tool),
    results: byPath(
      "the list of operations with a result",
      steps.filter(({ step }) => step.hasResult),
      RESULT,
      RESULTS_DOC,
    ),
    steps: byPath("the tool's tree", steps, EXPECTED_STEP, STEPS_DOC),
    path: choice(PATHS_DOC, Object.fromEntries(steps.map(({ path, doc }) => [path, doc]))),
  };
}

const TOOL_DOC = "The tool that it runs, where the file has several.";

const scenarioShape = ({ given, results, steps, path }: Parts, tool: Shape = string(TOOL_DOC)) =>
  object(
    "a scenario",
    {
      name: string("What the scenario shows.", { required: true }),
      description: string("More about it."),
      tool,
      given,
      results,
      expect: object(
        "`expect`",
        {
          ok: boolean("Whether the run succeeds."),
          error: anyValue("What stopped the run, or `null`."),
          paths: arrayOf(path, PATHS_DOC),
          steps,
          requests: anyValue("Each request that is sent, in order."),
          effects: anyValue("Each other thing that the tool does, in order."),
          model: anyValue('What the model is told: `"error"`, `"nothing"`, `"done"`, or the list of results.'),
          tooldata: mapOf(anyValue(""), "What `tooldata` holds at the end."),
          userdata: mapOf(anyValue(""), "What `userdata` holds at the end."),
        },
        {
          doc: 'Any part of the run. Objects match on the keys given, and arrays and scalars match whole. `"$absent"` matches a key that is not there.',
        },
      ),
    },
    {
      snippet: {
        label: "scenario",
        doc: "A run, and what is expected of it.",
        value: { name: "«what it shows»", given: {}, expect: { ok: true } },
      },
    },
  );

function shapeFor(subject: Document | undefined): Shape {
  const dialect = subject && !isBroken(subject.syntax) ? subject.dialect : undefined;
  const tools = subject ? runnableTools(subject) : [];
  if (!dialect || !tools[0]) return scenarioShape(ANY_TOOL);
  if (tools.length === 1) return scenarioShape(partsFor(dialect, tools[0]));
  const named = tools.map((tool) => [tool.name?.value ?? "", tool] as const);
  const tag = choice(TOOL_DOC, Object.fromEntries(named.map(([name]) => [name, ""])), { required: true });
  const variants = new Map(named.map(([name, tool]) => [name, scenarioShape(partsFor(dialect, tool), tag)]));
  return { type: "tagged", name: "scenario", tag: "tool", variants, untagged: scenarioShape(ANY_TOOL, tag) };
}

/** The keys that a scenario names, under the name of the field that holds them. A rename reaches them. */
function mentionsIn(scenario: Node): Name[] {
  const stores = membersOf(field(scenario, "expect")).filter(({ key }) => key.value.endsWith("data"));
  return [...membersOf(field(scenario, "given")), ...stores].flatMap((holder) =>
    [...membersOf(holder).map(({ key }) => key), ...itemsOf(holder).filter(isString)].map((node) => ({
      ...nameIn(node, holder.key.value, "mention"),
      tool: textOf(scenario, "tool"),
    })),
  );
}

export function scenarioFormat(subject: Document | undefined): Format {
  const scenarios = arrayOf(shapeFor(subject), "Runs of the tool beside this file.", { required: true });
  const shape = object("a scenario file", { ...SCHEMA_FIELD, scenarios });
  return {
    shape,
    lower(root, lowering) {
      lowering.walk(root, shape);
      return { tools: [], names: itemsOf(field(root, "scenarios")).flatMap(mentionsIn) };
    },
  };
}
