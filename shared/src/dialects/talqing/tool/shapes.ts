// The fields of a tool, of a file of tools, and of a scenario's `given`.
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
} from "../../../model/shape";
import { capitalised } from "../../../text/words";
import { IDENTIFIER } from "../tokens/roots";
import { SESSIONS } from "../tokens/sessions";
import { OPERATION, operationList } from "./operation-shape";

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
  session: choice(
    "The kind of session. Left out, a call has the first that fits its agent's `channel`, and a lone tool has no limits.",
    Object.fromEntries(Object.entries(SESSIONS).map(([name, { noun }]) => [name, `${capitalised(noun)}.`])),
  ),
  secrets: arrayOf(string("A secret's name."), "The names of the secrets that exist. Left out, all do."),
});
