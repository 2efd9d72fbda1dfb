import type { Root } from "../../model/dialect";

/** Assumed: the characters of a placeholder's names. */
export const LETTERS = "A-Za-z0-9_\\-";

export const TRIGGERS = {
  model_call: "The model calls the tool.",
  proactive_tick: "Shukai calls it by itself, on a tick.",
  lead_delivery: "It delivers a lead.",
};
type Trigger = keyof typeof TRIGGERS;

const VISITS: Trigger[] = ["model_call", "proactive_tick"];

/** The triggers on which a root has a value. Roots that are not listed have a value on every call. */
export const AVAILABLE: ReadonlyMap<string, readonly string[]> = new Map([
  ["user", VISITS],
  ["screen", VISITS],
  ["handoff", ["lead_delivery"]],
]);

export const isAvailable = (root: string, trigger: string): boolean => AVAILABLE.get(root)?.includes(trigger) ?? true;

const NO_ADDRESS =
  "Shukai has no placeholder for the page's URL or query string, on purpose: they often hold e-mail addresses, which the receiver would log. Use `{{screen.route}}` and the route's parameters.";

const LEAD = {
  contact: "How to reach the visitor.",
  contact_kind: "What kind of contact that is.",
  question: "What the visitor asked.",
  comment: "What the visitor added.",
  page: "The page that the lead came from.",
  ref: "The lead's reference.",
  source: "Where the lead came from.",
  language: "The visitor's language.",
  id: "The lead's id.",
};

const ALL: Root[] = [
  {
    name: "secret",
    reach: "tool",
    noun: "secret",
    doc: "One of this tool's secrets. It has a value on every call. Shukai fills it in raw: it is never encoded, not even in the URL.",
    closed: true,
    secret: true,
  },
  {
    name: "user",
    reach: "platform",
    noun: "key",
    doc: "The signed-in visitor's token, as the site gave it to `Shukai.setUser`. Shukai fills it in raw: it is never encoded.",
    empty:
      "It has a value on a model call and on a proactive tick. It is empty for an anonymous visitor, on Test, and when a lead is delivered.",
    closed: true,
    bare: true,
  },
  {
    name: "screen",
    reach: "tool",
    noun: "route parameter",
    doc: "The route that matched the visitor's screen, and its parameters. Shukai percent-encodes them in the URL, and fills them in raw elsewhere.",
    empty:
      "It has a value on a model call and on a proactive tick. A parameter has one only if the matching route declares it.",
    closed: true,
    fixed: new Map([
      ["route", { doc: "The route pattern that matched the visitor's screen, such as `/orders/{id}`." }],
    ]),
    withheld: new Map(["url", "href", "query", "search"].map((key) => [key, NO_ADDRESS])),
  },
  {
    name: "handoff",
    reach: "platform",
    noun: "field",
    doc: "The lead that is being delivered. Shukai percent-encodes its fields in the URL, and fills them in raw elsewhere.",
    empty: "It has a value only on lead delivery.",
    closed: true,
    fixed: new Map(Object.entries(LEAD).map(([key, doc]) => [key, { doc }])),
  },
];

export const TOKEN_ROOTS = ALL.map(({ name }) => name);

/** An argument is read as `{name}`, and never in double braces. */
const ARGUMENTS: Root = {
  name: "args",
  reach: "tool",
  noun: "parameter",
  doc: "An argument from the model, declared under `parameters`.",
  empty: "It has no value when the model leaves it out.",
};

export const ROOTS: ReadonlyMap<string, Root> = new Map([...ALL, ARGUMENTS].map((root) => [root.name, root]));
