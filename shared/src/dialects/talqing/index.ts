import type { ToolFormat } from "../../lowering/format";
import type { Dialect } from "../../model/dialect";
import { field, itemsOf, membersOf, type Node, textOf } from "../../syntax/node";
import { createScanner } from "../../syntax/tokens";
import { capitalised } from "../../text/words";
import type { Platform } from "../platform";
import { HOOK_ARGUMENTS } from "./agent/hooks";
import { lowerAgent, lowerStoredTask } from "./agent/lower-agent";
import { AGENT_CONFIG, AGENT_FILE, TASK_FILE } from "./agent/shapes";
import { knownToolsOf } from "./agent/toolbox";
import { declareInput } from "./code/input-type";
import { KINDS } from "./operations";
import { PREVIEW } from "./preview";
import { RULES } from "./rules";
import { commonExamples } from "./rules/common-examples";
import { runner } from "./run/runner";
import { agentsNamedIn } from "./scenarios/agent-names";
import { CALLS } from "./scenarios/calls";
import { resultTypes } from "./scenarios/result-types";
import { SCENARIO_TERMS } from "./scenarios/terms";
import { consequence, treatment } from "./tokens/places";
import { FOREIGN_TOKENS, FORMER_ROOTS, IDENTIFIER, isReservedKey, RESERVED_PREFIX, ROOTS } from "./tokens/roots";
import { SESSIONS } from "./tokens/sessions";
import { listedTools, lowerToolFile } from "./tool/lower-tool";
import { spellOut } from "./tool/publishing";
import { GIVEN, TOOL_FILE } from "./tool/shapes";

const grammar = { letters: "A-Za-z0-9_", spaces: true, roots: new Set(ROOTS.keys()) };

const dialect: Dialect = {
  name: "Talqing",
  grammar,
  scan: createScanner(grammar),
  roots: ROOTS,
  formerRoots: FORMER_ROOTS,
  foreignTokens: FOREIGN_TOKENS,
  keyPattern: IDENTIFIER,
  given: GIVEN,
  scenarios: SCENARIO_TERMS,
  consequence,
  refusesKey: (root, key) =>
    isReservedKey(root, key) ? `Talqing keeps keys that start with \`${RESERVED_PREFIX}\` for itself.` : undefined,
  spellOut,
  agentsNamedIn,
  sessions: new Map(Object.entries(SESSIONS).map(([name, { noun }]) => [name, `${capitalised(noun)}.`])),
  hookArguments: HOOK_ARGUMENTS,
  treatment,
  resultTypes,
};

export const TALQING: Platform = {
  dialect,
  rules: RULES,
  commonExamples,
  declareInput,
  callableNames: (surroundings, agent) => [...(knownToolsOf(surroundings, agent)?.callable ?? [])],
  agentEnvelope: { inner: "config", outer: "id" },
  runner,
  calls: CALLS,
  preview: PREVIEW,
};

/** Tells an operation that has lost its `kind` from an agent, which also has a `config`. */
const isKindless = (root: Node) =>
  field(root, "config") !== undefined &&
  !membersOf(field(root, "config")).some(({ key }) => AGENT_CONFIG.fields.has(key.value));

const hasKnownOperation = (node: Node) =>
  itemsOf(field(node, "operations")).some((each) => KINDS.has(textOf(each, "kind") ?? ""));

export const TALQING_TOOLS: ToolFormat = {
  dialect,
  kind: "tool",
  label: "a Talqing tool or operation",
  marks: ["operations", "kind", "json_schema"],
  claims: (root, kind) =>
    root.type === "array" || listedTools(root) !== undefined || (kind === "tool" && isKindless(root)),
  isUnmistakable: (root) =>
    [root, ...[root, field(root, "tools"), field(root, "items")].flatMap(itemsOf)].some(hasKnownOperation),
  shape: TOOL_FILE,
  refusal: consequence("save"),
  lower: lowerToolFile,
  snippet: {
    label: "Talqing tool",
    doc: "A tool that looks something up, and says what it found.",
    value: {
      name: "«find_order»",
      description: "«Look up an order by its number.»",
      json_schema: {
        type: "object",
        properties: { order: { type: "integer", description: "The order's number." } },
        required: ["order"],
      },
      operations: [
        {
          kind: "http",
          config: { method: "GET", url: "https://«api.example.com/orders»/{{args.order}}" },
          publish_fields: [{ path: "status", store: "tooldata" }],
        },
        { kind: "say", config: { text: "Your order is {{tooldata.status}}." } },
      ],
    },
  },
};

export const TALQING_AGENT: ToolFormat = {
  dialect,
  kind: "agent",
  label: "a Talqing agent",
  marks: ["config", "prompt", "greeting", "tools"],
  commonMarks: ["tools"],
  shape: AGENT_FILE,
  refusal: consequence("save"),
  lower: lowerAgent,
  snippet: {
    label: "Talqing agent",
    doc: "An agent, with a prompt and a place for its tools.",
    value: {
      name: "«Front desk»",
      timezone: "«Europe/London»",
      prompt: "«You answer the phone.» Today is {{system_vars.date}}.",
      vars: [],
      tools: [],
    },
  },
};

export const TALQING_TASK: ToolFormat = {
  dialect,
  kind: "task",
  label: "a Talqing task",
  // A task has the fields of an agent, so only its file's name tells the two apart.
  marks: [],
  shape: TASK_FILE,
  refusal: consequence("save"),
  lower: lowerStoredTask,
  snippet: {
    label: "Talqing task",
    doc: "A task that several agents can start. Save it as `NAME.task.json`.",
    value: {
      name: "«take_address»",
      prompt: "«Ask for the caller's postcode.»",
      output: [{ name: "«postcode»", type: "string", description: "«The postcode.»", required: true }],
      tools: [],
    },
  },
};
