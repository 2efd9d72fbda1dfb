// The fields of a tool, of a file of tools, and of an agent.
import {
  anyValue,
  arrayOf,
  boolean,
  choice,
  type EitherShape,
  mapOf,
  object,
  SCHEMA_FIELD,
  type Shape,
  string,
  unit,
} from "../../model/shape";
import { OPERATION, operationList } from "./operations";
import { prosePlace } from "./places";
import { IDENTIFIER, PROSE_ROOTS } from "./roots";

export const RESERVED_NAMES = [
  "stop_recording",
  "voicemail_detected",
  "submit_result",
  "finish_without_result",
  "get_faq_answers",
  "lk_agents_cancel_task",
  "lk_agents_get_running_tasks",
];
const READ_BACK = [
  "id",
  "published_version",
  "published_at",
  "created_at",
  "updated_at",
  "created_by",
  "versions",
  "version",
  "changelog",
];

const toolFields = (named: boolean) => ({
  name: string("What the model calls the tool. It is unique in the workspace.", {
    required: named,
    pattern: IDENTIFIER,
    reserved: RESERVED_NAMES,
  }),
  description: string("Tells the model when to call the tool. Tokens in it are not substituted.", { nullable: true }),
  json_schema: anyValue("A JSON Schema of an object. Its top-level `properties` are the tool's `args`."),
  operations: operationList("What the tool does, in order.", { required: true }),
  silent: boolean("Keeps the tool's result from the model."),
  long_running_task: boolean(
    "Lets the conversation go on while the tool runs. Not with `silent`, a `transfer` or a `handoff`.",
  ),
  disable_interruptions: boolean("Keeps the person from interrupting while the tool runs."),
});

const storedTool = (named: boolean) =>
  object(
    "a tool",
    {
      ...toolFields(named),
      ...SCHEMA_FIELD,
      ...Object.fromEntries(READ_BACK.map((name) => [name, anyValue("Talqing writes this.", { hidden: true })])),
    },
    { others: { warning: "Talqing will drop it without a word." } },
  );

const STORED_TOOL = storedTool(true);
export const TOOL_PART = storedTool(false);
export const INLINE_TOOL = object("an inline tool", toolFields(true));

export const TOOL: EitherShape = {
  type: "either",
  cases: [{ when: ["name", "json_schema"], shape: STORED_TOOL }],
  otherwise: TOOL_PART,
};

const toolOr = (otherwise: Shape): EitherShape => ({
  type: "either",
  cases: [{ when: ["operations"], shape: unit(TOOL) }],
  otherwise,
});

const TOOLS = arrayOf(unit(TOOL), "Tools.");
const TOOL_LIST = object("a list of tools", { items: TOOLS, tools: TOOLS }, { others: "ignored" });

export const TOOL_FILE: EitherShape = {
  type: "either",
  cases: [
    { when: "array", shape: arrayOf(toolOr(OPERATION), "Operations, or tools.") },
    { when: ["operations", "json_schema"], shape: TOOL },
    { when: ["kind", "config"], shape: OPERATION },
    { when: ["items", "tools"], shape: TOOL_LIST },
  ],
  otherwise: OPERATION,
};

/** An agent has many more fields than these, and none of them is ours to judge. */
const loose = (label: string, fields: Record<string, Shape>, doc?: string) =>
  object(label, fields, { others: "ignored", lenient: true, doc });
const prose = (doc: string, label: string, roots?: string[]) => string(doc, { place: prosePlace(label, roots) });

const toolEntry = (doc: string) =>
  loose(
    "an agent's tool",
    {
      tool_id: string("The `id` of a stored tool."),
      tool_version: anyValue("Which published version of it to use."),
      tool: unit(INLINE_TOOL, { doc: "A tool that is written out here.", nullable: true }),
    },
    doc,
  );

export const HOOKS = {
  on_enter: toolEntry("The tool that runs when the agent takes over. It gets no arguments."),
  on_exit: toolEntry("The tool that runs when the agent leaves. It gets no arguments."),
  on_user_turn_completed: toolEntry(
    "The tool that runs after each turn of the person's. Its one argument is `user_message`.",
  ),
};

export const AGENT_CONFIG = loose("an agent", {
  name: string("The agent's name."),
  timezone: string("An IANA name, such as `Europe/London`. The clock in `system_vars` needs it."),
  channel: choice(
    "How people talk to it.",
    { voice: "By voice.", video: "By video. It has no phone keys.", text: "In writing. It has no phone keys." },
    { default: "voice" },
  ),
  vars: arrayOf(
    loose("a variable", {
      name: string("The key under `vars`."),
      description: string("What it is for."),
      default: anyValue("Its value, unless the starting request gives one."),
      required: boolean("Whether the starting request must give it."),
    }),
    "The variables that `{{vars.…}}` reads.",
  ),
  prompt: prose("The agent's instructions.", "the prompt"),
  greeting: prose("What the agent says first.", "the greeting", [...PROSE_ROOTS, "recording"]),
  voicemail_detection: loose(
    "`voicemail_detection`",
    { message: prose("What is left on a voicemail.", "a voicemail message") },
    "What happens when a machine answers.",
  ),
  tasks: arrayOf(
    loose("a task", {
      description: prose("When to start the task.", "a task"),
      message: prose("What is said as it starts.", "a task"),
    }),
    "Tasks that the agent can start.",
  ),
  handoffs: arrayOf(
    loose("a handoff", {
      description: prose("When to hand off.", "a handoff"),
      summary_prompt: prose("How to sum the conversation up.", "a handoff"),
      message: prose("What is said at the handoff.", "a handoff"),
    }),
    "Agents that it can hand the conversation to.",
  ),
  tools: arrayOf(toolOr(toolEntry("A stored tool by its id, or an inline one.")), "The tools that the model can call."),
  ...HOOKS,
});

export const AGENT_FILE: EitherShape = {
  type: "either",
  cases: [
    { when: ["config"], shape: loose("an agent", { config: { ...AGENT_CONFIG, doc: "The agent's settings." } }) },
  ],
  otherwise: AGENT_CONFIG,
};

const values = (doc: string) => mapOf(anyValue("Any JSON."), doc);

export const GIVEN = object("`given`", {
  args: values("The arguments that the model gives. They are held to `json_schema`."),
  userdata: values("What the session knows at the start."),
  vars: values("The agent's variables, over their defaults."),
  system_vars: values("Facts about the call. The clock comes from `now` and `timezone`."),
  now: string("The moment of the run. Left out, it is the real clock's.", {
    pattern: {
      regex: /^\d{4}-\d\d-\d\d[T ]\d\d:\d\d(?::\d\d(?:\.\d+)?)?(?:Z|[+-]\d\d:\d\d)$/,
      wanted: "a moment with its offset, as in `2026-08-19T13:56:59Z`",
    },
  }),
  timezone: string("An IANA name, such as `Asia/Kolkata`. Left out, it is the agent's, or else UTC."),
  agent: string(
    "The name of the agent whose defaults and timezone count, or `null` for none. Left out, the tool's own.",
    { nullable: true },
  ),
  secrets: arrayOf(string("A secret's name."), "The names of the secrets that exist. Left out, all do."),
});
