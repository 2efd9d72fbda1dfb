// The twelve kinds of operation, and the `config` of each.

import { literalPlace, methodShape, requestFields, requestLine } from "../../../lowering/http";
import { anyValue, boolean, choice, type NumberShape, type Shape, string } from "../../../model/shape";
import { field, type Node, textOf } from "../../../syntax/node";
import { TIMEOUTS } from "../runtime/timeouts";
import { CODE, DIGITS, SPEECH, valuePlace } from "../tokens/places";
import { REQUEST_ROOTS } from "../tokens/roots";

export interface Kind {
  readonly doc: string;
  readonly config: Record<string, Shape>;
  /** The `config` of a new one. */
  readonly sample?: object;
  /** It can publish from its result. */
  readonly result?: boolean;
  /** Nothing may follow it. */
  readonly terminal?: boolean;
  readonly summary?: (config: Node | undefined) => string | undefined;
}

const required = true;
const nullable = true;

const timeout = (max: number, usual: number): NumberShape => ({
  type: "number",
  doc: "Seconds to wait for the result.",
  above: 0,
  max,
  default: usual,
  nullable,
});
const text = (doc: string, label: string) => string(doc, { required, place: valuePlace(label) });
const shown = (name: string) => (config: Node | undefined) => textOf(config, name);
const WAIT = boolean("Whether the next operation waits until this has been spoken.");

export const STORES = {
  tooldata: "Kept for this run only. Prefer it.",
  userdata: "Kept for the session, seen by other tools and the prompt, and saved onto the contact.",
};

const ORDER_HINT = "Talqing has only strict comparisons: use the opposite one, and swap `then` and `else`.";

export const KINDS: ReadonlyMap<string, Kind> = new Map(
  Object.entries<Kind>({
    http: {
      doc: "Sends an HTTP request. A status of 400 or more fails it, as does a reply that is not JSON or is over 1 MB.",
      result: true,
      config: {
        method: methodShape({ required }),
        ...requestFields(REQUEST_ROOTS, {
          url: "Where the request goes. Values are pasted into it as they are, so put free text under `query`.",
          headers: "The request's headers. One that is a lone token with no value is left out.",
          query: "The query string, form-encoded. If any value is left in it, it replaces the query written in `url`.",
          body: "An object or array is sent as JSON, and a string as it is. `null` sends no body.",
        }),
        timeout: timeout(TIMEOUTS.http.max, TIMEOUTS.http.default),
      },
      sample: { method: "«GET»", url: "https://«api.example.com/orders»" },
      summary: requestLine,
    },
    code: {
      doc: "Runs a TypeScript module. What its handler returns is the result.",
      result: true,
      config: {
        source_ts: string(
          "A module with `export default async function handler(input)`. It can import nothing, and has `fetch`, `console` and `Intl`.",
          { required, place: CODE },
        ),
        timeout: timeout(TIMEOUTS.code.max, TIMEOUTS.code.default),
        compiled_js: string("The server writes this from `source_ts`.", { nullable, hidden: true }),
      },
      sample: { source_ts: "export default async function handler(input) {\n  return { «ok: true» };\n}\n" },
    },
    frontend_rpc: {
      doc: "Calls a method of the page or app that the person is using.",
      result: true,
      config: {
        method: string("The name under which the front end registered the method.", {
          required,
          place: literalPlace("a `method`"),
          pattern: {
            regex: /^[A-Za-z_][A-Za-z0-9_.-]*$/,
            wanted: "made of ASCII letters, digits, `_`, `.` and `-`, with a letter or `_` first",
          },
        }),
        payload: anyValue("What the method is called with.", { place: valuePlace("the payload") }),
        timeout: timeout(60, 5),
      },
      sample: { method: "«cart.show»", payload: {} },
      summary: shown("method"),
    },
    if: {
      doc: "Goes on with `then` or with `else`. The branches never rejoin, so nothing may follow it.",
      terminal: true,
      config: {
        left: anyValue("The value to test.", { required, place: valuePlace("a comparison") }),
        op: choice(
          "How `left` is tested.",
          {
            eq: 'The two are equal, or their Python text forms are: `3` equals `"3"`, and `true` equals `"True"` but never `"true"`.',
            neq: "The opposite of `eq`.",
            gt: "`left` is the greater number. Anything that does not read as a number fails the operation.",
            lt: "`left` is the smaller number. Anything that does not read as a number fails the operation.",
            exists: '`left` is none of `null`, `""`, `[]` and `{}`.',
            in: "`left`, as text, is among the choices in `right`: an array, or comma-separated text.",
          },
          {
            required,
            falseFriends: new Map([
              ...["gte", "ge", "geq", "lte", "le", "leq"].map((word) => [word, ORDER_HINT] as const),
              ["nin", "Use `in`, and swap `then` and `else`."],
            ]),
          },
        ),
        right: anyValue("What `left` is compared with.", { place: valuePlace("a comparison") }),
      },
      sample: { left: "«value»", op: "«exists»" },
      summary: (config) =>
        ["left", "op", "right"]
          .flatMap((name) => {
            const node = field(config, name);
            return node?.type === "array" ? "[…]" : (node?.value ?? []);
          })
          .join(" "),
    },
    set_variable: {
      doc: "Stores a value. It returns nothing to the model.",
      config: {
        key: string("The key to store it under.", { required, place: literalPlace("a variable's `key`") }),
        value: anyValue("Any JSON.", { required, place: valuePlace("a stored value") }),
        store: choice("Where it is kept.", STORES, { required }),
      },
      sample: { key: "«name»", value: "«value»", store: "«tooldata»" },
      summary: (config) => `${textOf(config, "store") ?? ""}.${textOf(config, "key") ?? ""}`,
    },
    say: {
      doc: "Speaks a text word for word.",
      config: { text: string("What is said.", { required, place: SPEECH }), wait_for_playback: WAIT },
      sample: { text: "«One moment.»" },
      summary: shown("text"),
    },
    generate_reply: {
      doc: "Has the model reply in its own words.",
      config: { instructions: text("What the model is to say.", "instructions"), wait_for_playback: WAIT },
      sample: { instructions: "«Tell them what you found.»" },
      summary: shown("instructions"),
    },
    add_message: {
      doc: "Adds a message to the conversation, without speaking it.",
      config: { text: text("The message.", "a message") },
      sample: { text: "«What the model should know.»" },
      summary: shown("text"),
    },
    send_dtmf: {
      doc: "Presses keys on the phone line.",
      config: {
        digits: string("The keys. `w` and `W` are pauses.", {
          required,
          place: DIGITS,
          pattern: {
            regex: /^\s*(?=\S(?:[\s\S]{0,62}\S)?\s*$)(?:[0-9*#A-DwW ]{1,64}\s*$|[\s\S]*\{)/,
            wanted: "1 to 64 characters, of `0-9 * # A-D w W` and space unless it holds a token",
          },
        }),
      },
      sample: { digits: "«1#»" },
      summary: shown("digits"),
    },
    handoff: {
      doc: "Hands the conversation to another agent. Nothing may follow it.",
      terminal: true,
      config: {
        target_agent_id: string("The id of the agent that takes over. Give this or `agent_name`.", {
          nullable,
          idOf: "agent",
          place: literalPlace("`target_agent_id`"),
        }),
        agent_name: string("The name of an agent in the same team. Give this or `target_agent_id`.", {
          nullable,
          place: valuePlace("an agent's name"),
        }),
        context: choice(
          "What the next agent is told.",
          { transcript: "The whole conversation.", summary: "The text of `summary`.", none: "Nothing." },
          { default: "transcript" },
        ),
        summary: string("What the next agent is told, when `context` is `summary`.", {
          nullable,
          place: valuePlace("a summary"),
        }),
        recent_turns: {
          type: "integer",
          doc: "How many of the last turns go along. Not with the context `transcript`.",
          min: 1,
          max: 10,
          nullable,
        },
        message: string("What is said at the handoff.", { nullable, place: SPEECH }),
      },
      sample: { target_agent_id: "«id»" },
      summary: (config) => textOf(config, "agent_name")?.trim() || textOf(config, "target_agent_id"),
    },
    transfer: {
      doc: "Transfers the call to a phone number. Nothing may follow it.",
      terminal: true,
      config: {
        destination: string("The number to call, written out.", {
          required,
          place: literalPlace("a `destination`"),
          pattern: {
            regex: /^\s*\+[1-9]\d{6,14}\s*$/,
            wanted: "an E.164 number: a `+`, the country code and the digits, as in `+442079460123`",
          },
        }),
        mode: choice(
          "How the call is passed on.",
          { cold: "At once.", warm: "After the agent has spoken to whoever answers." },
          { default: "cold" },
        ),
        ringing_timeout: { type: "number", doc: "Seconds to let it ring.", min: 5, max: 120, default: 30, nullable },
        on_failure: choice(
          "What happens if nobody answers.",
          { continue: "The agent goes on.", end_call: "The call ends." },
          { default: "continue" },
        ),
      },
      sample: { destination: "+«442079460123»" },
      summary: shown("destination"),
    },
    end_call: { doc: "Ends the call. Nothing may follow it.", terminal: true, config: {} },
  }),
);
