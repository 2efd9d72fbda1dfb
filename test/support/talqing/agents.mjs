// What Talqing makes of the config of an agent or a task as it saves it.
import { exact, mapValues, nulls, Refusal, reordered } from "./json.mjs";

const HOOKS = ["on_enter", "on_exit", "on_user_turn_completed"];
const TOOL_ENTRY = nulls("tool_id", "tool_version", "tool");
const ENTRIES = {
  vars: { name: "", description: "", default: null, required: false },
  tools: TOOL_ENTRY,
  ...Object.fromEntries(HOOKS.map((hook) => [hook, TOOL_ENTRY])),
  mcps: nulls("integration_id", "mcp"),
  faqs: nulls("faq_id", "faq"),
  tasks: { name: "", description: "", ...nulls("task_id", "task_version", "task", "message") },
  handoffs: {
    name: "",
    description: "",
    context: "transcript",
    ...nulls("agent_id", "recent_turns", "summary_prompt", "message"),
  },
  // Nothing is known of an output's defaults.
  output: { name: undefined, type: undefined, description: undefined, required: undefined },
};

const VOICE = {
  greeting: "Hello! How can I help?",
  greeting_interruptible: true,
  stt: { provider: "stock", model: "ears-1" },
  tts: { provider: "stock", model: "mouth-1", expressive: false },
  turn_handling: { endpointing: { min_delay: 0.5, max_delay: exact("3.0") } },
};
const SHARED = {
  name: "",
  prompt: "You are a helpful assistant.",
  vars: [],
  tools: [],
  ...nulls("timezone", ...HOOKS),
};
const DEFAULTS = {
  tasks: { ...SHARED, output: [] },
  agents: {
    ...SHARED,
    ...VOICE,
    channel: "voice",
    mcps: [],
    faqs: [],
    handoffs: [],
    tasks: [],
    ...nulls("language", "realtime", "avatar", "max_steps"),
    llm: { provider: "stock", model: "brain-1", temperature: 0.7 },
    recording: { consent: "none", consent_notice: "" },
    analysis: { enabled: true, summary: true },
  },
};

const isObject = (value) => value !== null && typeof value === "object" && !Array.isArray(value);

function refuseUnknown(given, known, path) {
  const unknown = Object.keys(given).find((key) => !Object.hasOwn(known, key));
  if (unknown) throw new Refusal(400, `Unknown field ${[...path, unknown].join(".")}`);
}

function entryOf(given, key) {
  refuseUnknown(given, ENTRIES[key], [key]);
  return { ...ENTRIES[key], ...given };
}

/** Objects are merged at every depth. Lists, scalars and hooks are replaced whole. */
function merged(old, given, defaults, path = []) {
  if (defaults) refuseUnknown(given, defaults, path);
  const changes = mapValues(given, (value, key) => {
    const usual = defaults?.[key];
    if (value === null && defaults && usual !== null && key !== "greeting")
      throw new Refusal(400, `${[...path, key].join(".")} may not be null`);
    if (value === null) return null;
    if (path.length === 0 && ENTRIES[key])
      return Array.isArray(value) ? value.map((each) => entryOf(each, key)) : entryOf(value, key);
    if (isObject(value)) return merged(old[key] ?? {}, value, usual, [...path, key]);
    return key === "temperature" && Number.isInteger(value) ? exact(`${value}.0`) : value;
  });
  return { ...old, ...changes };
}

/** `list` is "agents" or "tasks". With no `old` config, the defaults are filled in. */
export function savedConfig(list, given, old = DEFAULTS[list]) {
  const config = merged(old, given, DEFAULTS[list]);
  if (!config.name) throw new Refusal(400, "A name is required");
  return reordered(structuredClone(config.channel === "text" ? { ...config, ...VOICE, greeting: null } : config));
}

/** Each entry of a config that refers to something, with that thing's kind: "tool", "task" or "agent". */
export const entriesIn = (config) => [
  ...[...config.tools, ...HOOKS.flatMap((hook) => config[hook] ?? [])].map((entry) => ({ noun: "tool", entry })),
  ...(config.tasks ?? []).map((entry) => ({ noun: "task", entry })),
  ...(config.handoffs ?? []).map((entry) => ({ noun: "agent", entry })),
];
