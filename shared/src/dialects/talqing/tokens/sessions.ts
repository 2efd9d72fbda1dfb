// The kinds of session that a call can be, and what works in each. The rules and the run both read this table.
import type { Channel } from "../agent-traits";

export type Session = "phone" | "web" | "chat";

/** The store that lasts for a whole session. */
export const SESSION_STORE = "userdata";

interface SessionKind {
  /** What a message calls such a session. */
  readonly noun: string;
  readonly channels: readonly Channel[];
  /** A chat has the phone keys only on WhatsApp, so only if a scenario gives them. */
  readonly phoneKeys: "always" | "never" | "if given";
  /** The kinds of operation that work in no other session. */
  readonly operations: readonly string[];
}

export const SESSIONS: Readonly<Record<Session, SessionKind>> = {
  phone: { noun: "a phone call", channels: ["voice"], phoneKeys: "always", operations: ["transfer", "send_dtmf"] },
  web: { noun: "a web call", channels: ["voice", "video"], phoneKeys: "never", operations: ["frontend_rpc"] },
  chat: { noun: "a chat", channels: ["text"], phoneKeys: "if given", operations: [] },
};

export const SESSION_NAMES = Object.keys(SESSIONS) as Session[];

export const isSession = (name: unknown): name is Session => SESSION_NAMES.includes(name as Session);

/** The sessions that an agent can have. The first is the default. */
export const sessionsFor = (channel: Channel = "voice"): Session[] =>
  SESSION_NAMES.filter((name) => SESSIONS[name].channels.includes(channel));

/** The only session in which a kind of operation works. Undefined if it works in all. */
export const sessionNeededBy = (kind: string): Session | undefined =>
  SESSION_NAMES.find((name) => SESSIONS[name].operations.includes(kind));
