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
import { tick } from "../../../text/words";
import type { Channel } from "../agent-traits";
import { kind as handoff } from "../operations/handoff";
import { prosePlace } from "../tokens/places";
import { IDENTIFIER, PROSE_ROOTS } from "../tokens/roots";
import { INLINE_TOOL } from "../tool/shapes";
import { type Hook, TURN_HOOK } from "./hooks";

export const MOST_OUTPUTS = 25;
const SAMPLE_OUTPUT = { name: "«email»", type: "«string»", description: "«Their email address.»", required: true };

const nullable = true;
const lenient = true;

const open = (label: string, fields: Record<string, Shape>, options: Partial<ObjectShape> = {}) =>
  object(label, fields, { others: "ignored", ...options });
const list = (items: Shape, doc: string) => arrayOf(items, doc, { nullable });
const text = (doc: string, place?: Place) => string(doc, { nullable, place });
const prose = (doc: string, label: string, roots?: string[]) => text(doc, prosePlace(label, roots));
const count = (doc: string, min: number, max: number): Shape => ({ type: "integer", doc, min, max, nullable });
const flag = (doc: string) => boolean(doc, { nullable });
/** A group of settings, of which tooldef knows only some. */
const group = (name: string, doc: string, fields: Record<string, Shape>) => open(tick(name), fields, { doc, lenient });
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
      nullable,
      place: prosePlace("the prompt"),
      file: { endings: [".md", ".txt"] },
    },
  ),
  tools: list(TOOL_ENTRY, "The tools that the model can call: stored ones by their names or ids, or inline ones."),
  ...HOOKS,
};

export const OUTPUT = open(
  "an output",
  {
    name: string("What `submit_result` calls it. No variable of the task may have this name.", { required: true }),
    type: text("The type of its value, such as `string`."),
    description: text("Tells the model what to give."),
    required: flag("Whether the model must give it."),
  },
  { snippet: { label: "output", doc: "A value that the task finds out.", value: SAMPLE_OUTPUT } },
);

export const INLINE_TASK = open("an inline task", {
  ...SHARED_WITH_TASKS,
  output: arrayOf(OUTPUT, `What the task finds out and hands back: 1 to ${MOST_OUTPUTS} values.`, { required: true }),
});

export const TASK_ENTRY = open("a task", {
  name: text("The name of the tool that starts the task."),
  task_id: string("The name or the `id` of a stored task.", { nullable, idOf: "task" }),
  task: unit(INLINE_TASK, { doc: "A task that is written out here, with its own prompt and tools.", nullable }),
  description: prose("When to start the task.", "a task"),
  message: prose("What is said as it starts.", "a task"),
});

export const HANDOFF = open("a handoff", {
  name: string("Talqing makes the tool `handoff_to_NAME` of it, in lower case.", {
    required: true,
    pattern: { regex: /[A-Za-z0-9]/, wanted: "a name with an ASCII letter or digit, which its tool is named after" },
  }),
  agent_id: string("The name or the `id` of the agent that takes over. Without it, the handoff works only in a team.", {
    nullable,
    idOf: "agent",
  }),
  description: string("Tells the model when to hand off.", { required: true, place: prosePlace("a handoff") }),
  context: choice(
    "What the next agent is told.",
    { transcript: "The whole conversation.", summary: "A summary that the model writes.", none: "Nothing." },
    { default: "transcript", nullable },
  ),
  recent_turns: handoff.shape.recent_turns,
  summary_prompt: prose("How to sum the conversation up. Only with the `context` `summary`.", "a handoff"),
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
  name: string("What it is called. It is unique in the workspace.", {
    nullable,
    pattern: { regex: /\S/, wanted: "a name that is not blank" },
  }),
  channel: choice("How people talk to it.", CHANNELS, { default: "voice", nullable }),
  greeting: prose("What the agent says first.", "the greeting", [...PROSE_ROOTS, "recording"]),
  greeting_interruptible: flag("Whether the person can interrupt the greeting. With `realtime`, they always can."),
  max_steps: count("How many tools the model may call in one turn.", 1, 50),
  max_duration_seconds: { type: "number", doc: "How long a call may last.", min: 30, max: 10800, nullable },
  voicemail_detection: group("voicemail_detection", "What happens when a machine answers.", {
    enabled: flag("Only a `voice` agent can have it."),
    message: prose("What is left on a voicemail.", "a voicemail message"),
  }),
  keypad_input: group("keypad_input", "How the person's key presses reach the model.", {
    enabled: flag("Only a `voice` agent can have it."),
  }),
  recording: group("recording", "How calls are recorded.", {
    consent: text("With `disclosure`, the greeting must read `{{recording.notice}}`."),
    consent_notice: text("The text of `{{recording.notice}}`."),
  }),
  conversation: group("conversation", "What a call knows of the contact's earlier calls.", {
    context: text("With anything but `none`, a call starts with the contact's `userdata`. `summary` needs `analysis`."),
    initialize_userdata: flag("With `false`, a call never starts with the contact's `userdata`."),
  }),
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
      "turn_handling",
      "silence",
      "background_audio",
      "noise_cancellation",
      "vision_input",
      "analysis",
    ].map((name) => [name, anyValue("A setting whose fields tooldef does not know.")]),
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
