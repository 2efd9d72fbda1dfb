// The fields of an agent. Talqing keeps adding to them, so one that is not here is no mistake by itself.

import type { Place } from "../../../model/dialect";
import {
  anyValue,
  arrayOf,
  boolean,
  choice,
  type EitherShape,
  mapOf,
  type ObjectShape,
  object,
  type Shape,
  string,
  unit,
} from "../../../model/shape";
import type { Channel } from "../agent-traits";
import { prosePlace } from "../tokens/places";
import { IDENTIFIER, PROSE_ROOTS } from "../tokens/roots";
import { INLINE_TOOL } from "../tool/shapes";
import { type Hook, TURN_HOOK } from "./hooks";

const nullable = true;
const lenient = true;

const open = (label: string, fields: Record<string, Shape>, options: Partial<ObjectShape> = {}) =>
  object(label, fields, { others: "ignored", ...options });
const list = (items: Shape, doc: string) => arrayOf(items, doc, { nullable });
const text = (doc: string, place?: Place) => string(doc, { lenient, place });
const prose = (doc: string, label: string, roots?: string[]) => text(doc, prosePlace(label, roots));
const settings = (doc: string) => mapOf(anyValue(""), doc, { lenient });

export const VARIABLE = open("a variable", {
  name: string("The key under `vars`.", { required: true, pattern: IDENTIFIER }),
  description: text("What it is for."),
  default: string("Its value, unless the starting request gives one.", { nullable }),
  required: boolean("Whether the starting request must give it.", { lenient }),
});

export const TOOL_ENTRY = open(
  "an agent's tool",
  {
    tool_id: string("The name or the `id` of a stored tool.", { nullable, idOf: "tool" }),
    tool_version: anyValue("Which published version of it to use."),
    tool: unit(INLINE_TOOL, { doc: "A tool that is written out here.", nullable }),
  },
  {
    snippet: {
      label: "stored tool",
      doc: "A tool of the project by its name, or one of the workspace by its `id`.",
      value: { tool_id: "«»" },
    },
  },
);

const hook = (doc: string): Shape => ({ ...TOOL_ENTRY, doc, nullable });

const HOOKS: Record<Hook, Shape> = {
  on_enter: hook("The tool that runs when the agent takes over. It gets no arguments."),
  on_exit: hook("The tool that runs when the agent leaves. It gets no arguments."),
  [TURN_HOOK]: hook(
    "The tool that runs after each turn of the person's. Its one argument is `user_message`. Not with `realtime`.",
  ),
};

const SHARED_WITH_TASKS = {
  name: text("What it is called."),
  timezone: string("An IANA name, such as `Europe/London`. The clock in `system_vars` needs it.", { nullable }),
  vars: list(VARIABLE, "The variables that `{{vars.…}}` reads."),
  prompt: string(
    'The instructions. A long prompt is easier to edit in a file of its own: `{ "$file": "./name.md" }`.',
    {
      lenient,
      place: prosePlace("the prompt"),
      file: { endings: [".md", ".txt"] },
    },
  ),
  tools: list(TOOL_ENTRY, "The tools that the model can call: stored ones by their names or ids, or inline ones."),
  ...HOOKS,
};

export const INLINE_TASK = open("an inline task", SHARED_WITH_TASKS);

export const TASK_ENTRY = open("a task", {
  name: text("The name of the tool that starts the task."),
  task_id: string("The name or the `id` of a stored task.", { nullable, idOf: "task" }),
  task: unit(INLINE_TASK, { doc: "A task that is written out here, with its own prompt and tools.", nullable }),
  description: prose("When to start the task.", "a task"),
  message: prose("What is said as it starts.", "a task"),
});

export const HANDOFF = open("a handoff", {
  name: text("It makes the tool `handoff_to_` and this name in snake case."),
  agent_id: string("The name or the `id` of the agent that takes over. Without it, the handoff works only in a team.", {
    nullable,
    idOf: "agent",
  }),
  description: prose("When to hand off.", "a handoff"),
  summary_prompt: prose("How to sum the conversation up.", "a handoff"),
  message: prose("What is said at the handoff.", "a handoff"),
});

const IN_MCP = prosePlace("an MCP server's settings", ["secrets"]);

export const MCP_ENTRY = open("an MCP server", {
  integration_id: string("The id of an integration of the workspace.", { nullable }),
  mcp: open(
    "an inline MCP server",
    {
      name: text("What it is called."),
      url: text("Where it is. It may read `secrets`, and nothing else.", IN_MCP),
      headers: mapOf(text("A header's value.", IN_MCP), "They may read `secrets`, and nothing else."),
    },
    { doc: "A server that is written out here.", lenient },
  ),
});

export const CHANNELS: Record<Channel, string> = {
  voice: "By voice.",
  video: "By video. It has no phone keys.",
  text: "In writing. It has no phone keys, and no greeting.",
};

export const AGENT_CONFIG = open("an agent", {
  ...SHARED_WITH_TASKS,
  channel: choice("How people talk to it.", CHANNELS, { default: "voice", nullable }),
  greeting: prose("What the agent says first.", "the greeting", [...PROSE_ROOTS, "recording"]),
  voicemail_detection: open(
    "`voicemail_detection`",
    { message: prose("What is left on a voicemail.", "a voicemail message") },
    { doc: "What happens when a machine answers.", lenient },
  ),
  recording: open(
    "`recording`",
    { consent: text("With `disclosure`, the greeting must read `{{recording.notice}}`.") },
    { doc: "How calls are recorded.", lenient },
  ),
  tasks: list(TASK_ENTRY, "Tasks that the agent can start."),
  handoffs: list(HANDOFF, "Agents that it can hand the conversation to."),
  mcps: list(MCP_ENTRY, "MCP servers, which bring tools of their own."),
  llm: settings("The language model."),
  stt: settings("How speech is turned into text."),
  tts: settings("How text is turned into speech."),
  realtime: settings("A model that hears and speaks by itself."),
  avatar: settings("What a video agent looks like."),
  ...Object.fromEntries(
    [
      "faqs",
      "language",
      "greeting_interruptible",
      "turn_handling",
      "max_steps",
      "silence",
      "max_duration_seconds",
      "background_audio",
      "noise_cancellation",
      "vision_input",
      "keypad_input",
      "analysis",
      "conversation",
    ].map((name) => [name, anyValue("A setting that tooldef does not check.")]),
  ),
});

/** A file has the settings bare, or under `config` as the API has them. */
const fileOf = (config: ObjectShape): EitherShape => ({
  type: "either",
  cases: [{ when: ["config"], shape: open(config.label, { config: { ...config, doc: "Its settings." } }) }],
  otherwise: config,
});

export const STORED_TASK: ObjectShape = { ...INLINE_TASK, label: "a task" };

export const AGENT_FILE = fileOf(AGENT_CONFIG);
export const TASK_FILE = fileOf(STORED_TASK);
