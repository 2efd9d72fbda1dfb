import type { FixedKey, Root } from "../../../model/dialect";

export const CLOCK_KEYS = ["now", "date", "time"];
export const PHONE_NUMBER_KEYS = ["human_phone_number", "agent_phone_number"];
export const PHONE_KEYS = [...PHONE_NUMBER_KEYS, "direction"];

const clock = (doc: string): FixedKey => ({
  doc: `${doc} It is read as the operation runs, in the agent's timezone, which must be set.`,
});

const phone = (doc: string): FixedKey => ({
  doc,
  empty: "It is empty on web calls, API chats, Telegram and test runs, so never make it the only source of a value.",
});

const ALL: Root[] = [
  {
    name: "args",
    reach: "tool",
    noun: "argument",
    doc: "The arguments that the model gives this call, as `json_schema` declares them.",
    empty: "It is empty when the model leaves out an argument that is not `required`.",
  },
  {
    name: "tooldata",
    reach: "run",
    noun: "key",
    doc: "Scratch values that earlier operations of this run published. They are gone when the run ends.",
    empty: "It is empty when the reply had `null` there, or its operation failed and the run went on.",
    advice: "Prefer `tooldata`, and use `userdata` for what the conversation must still know afterwards.",
  },
  {
    name: "userdata",
    listed: "The `userdata` keys that sessions start with.",
    reach: "project",
    noun: "key",
    doc: "The session's state. Other tools see it, and it is saved onto the contact. A prompt is filled in once, so it sees only what is there when its agent starts.",
    empty: "It is empty until the starting request, the contact or a tool sets it.",
    advice: "Use `userdata` for what the conversation must still know afterwards, and prefer `tooldata` for the rest.",
    fixed: new Map([
      ["external_user_id", { doc: "Your own id for the user, as the session was started with it." }],
      ["whatsapp", { doc: "What a WhatsApp session starts with.", empty: "It is empty on every other channel." }],
    ]),
  },
  {
    name: "system_vars",
    reach: "platform",
    noun: "key",
    doc: "Facts about the call, and the clock. The platform sets them.",
    closed: true,
    text: true,
    fixed: new Map([
      ["now", clock("The moment, as in `2026-08-19T19:26:59+05:30`.")],
      ["date", clock("The day, as in `Wednesday, 19 August 2026`.")],
      ["time", clock("The time of day, as in `7:26 PM`.")],
      ["human_phone_number", phone("The person's number, on phone calls, WhatsApp and media streams.")],
      ["agent_phone_number", phone("The agent's number, on phone calls, WhatsApp and media streams.")],
      ["direction", phone("`inbound` or `outbound`, on phone calls, WhatsApp and media streams.")],
      ["channel", { doc: "What kind of session this is." }],
    ]),
  },
  {
    name: "vars",
    reach: "agent",
    noun: "variable",
    text: true,
    doc: "The agent's variables, which the starting request may override. They are read-only text.",
    empty: "It is empty when it has no default and the starting request does not set it.",
  },
  {
    name: "secrets",
    reach: "project",
    noun: "secret",
    secret: true,
    text: true,
    listed: "The names of the secrets in the Talqing workspace. Once they are listed, any other is a warning.",
    doc: "The secrets of the workspace or the session. The model never sees them. Only `http` and `code` may read them.",
  },
  {
    name: "recording",
    reach: "platform",
    noun: "key",
    doc: "What the agent says about recording. It has a value only in the greeting.",
    fixed: new Map([["notice", { doc: "The notice that the call is recorded." }]]),
  },
];

export const ROOTS: ReadonlyMap<string, Root> = new Map(ALL.map((root) => [root.name, root]));

export const FORMER_ROOTS = new Map([
  ["sipdata", "system_vars"],
  ["system", "system_vars"],
  ["consent", "recording"],
]);

const OF_OTHERS = {
  human_phone_number: ["customer.number", "user_number", "system__caller_id"],
  agent_phone_number: ["phoneNumber.number", "agent_number", "system__called_number"],
  now: ["current_time", "system__time"],
};

/** Tokens of Vapi, Retell and ElevenLabs, with what Talqing has for each. */
export const FOREIGN_TOKENS: ReadonlyMap<string, string> = new Map(
  Object.entries(OF_OTHERS).flatMap(([key, tokens]) => tokens.map((token) => [token, `system_vars.${key}`] as const)),
);

export const PROSE_ROOTS = ["userdata", "vars", "system_vars"];
export const OPERATION_ROOTS = ["args", "tooldata", "userdata", "system_vars", "vars"];
export const REQUEST_ROOTS = [...OPERATION_ROOTS, "secrets"];

export const IDENTIFIER = {
  regex: /^[A-Za-z_][A-Za-z0-9_]*$/,
  wanted: "made of ASCII letters, digits and `_`, with no digit first",
};

export const RESERVED_PREFIX = "_talqing";
export const isReservedKey = (root: string, key: string): boolean =>
  root === "userdata" && key.startsWith(RESERVED_PREFIX);
