// What scenarios can say of a Talqing tool.
import type { Step } from "../../../model/document";
import type { ScenarioTerms, WrittenCall } from "../../../model/scenario-terms";
import { anyValue, choice, mapOf, object } from "../../../model/shape";
import { entriesOf } from "../../../scenarios/format/shapes";
import { isKind, KINDS } from "../operations";
import { STORES } from "../operations/fields";

const EFFECT = object(
  "an effect",
  {
    kind: choice(
      "The kind of operation. Its `config`, filled in, gives the other fields.",
      {
        ...Object.fromEntries([...KINDS].flatMap(([name, { doc, hasEffect }]) => (hasEffect ? [[name, doc]] : []))),
        greeting: "In a call: an agent speaks its greeting, which is the `text`.",
      },
      { lenient: true },
    ),
  },
  { others: "ignored" },
);

/** A guess at a step's requests from the text of its code, which is enough to offer a reply key. */
function fetchesIn(source: string): WrittenCall[] {
  return source
    .split(/\bfetch\s*\(/)
    .slice(1)
    .map((call) => {
      const [, , url, more] = /^\s*(["'`])(.*?)\1\s*(\+)?/.exec(call) ?? [];
      const method = /\bmethod\s*:\s*["'`](\w+)/.exec(call)?.[1] ?? "GET";
      const target = url === undefined ? ["", ""] : [...url.split(/\$\{[^{}]*\}/), ...(more ? [""] : [])];
      return { kind: "fetch", verb: method.toUpperCase(), target };
    });
}

function callsOf(step: Step): WrittenCall[] {
  if (isKind(step, "transfer")) return [{ kind: "transfer", verb: "transfer", target: [""] }];
  const method = isKind(step, "frontend_rpc") ? step.config.method : undefined;
  if (method) return [{ kind: "rpc", verb: "rpc", target: [method.value] }];
  return step.code ? fetchesIn(step.code.node.value) : [];
}

export const SCENARIO_TERMS: ScenarioTerms = {
  ofRun: {
    effects: entriesOf(EFFECT, "Each thing that the tool does besides its requests, in order."),
    model: anyValue('What the model is told: `"error"`, `"nothing"`, `"done"`, or the list of results.'),
    ...Object.fromEntries(
      Object.keys(STORES).map((store) => [store, mapOf(anyValue(""), `What \`${store}\` holds at the end.`)]),
    ),
  },
  ofStep: {
    config: anyValue("The `config` of any operation but `http`, with its tokens filled in."),
    branch: choice(
      "The branch that an `if` takes.",
      Object.fromEntries(["then", "else"].map((name) => [name, `Goes on with \`${name}\`.`])),
    ),
    result: anyValue("What its code returns."),
    logs: anyValue("The lines that its code writes to the console."),
    published: anyValue("What it stores, as a list of `store`, `key` and `value`."),
  },
  ofCall: {
    agent: anyValue("The name of the agent that has the call at the end."),
    prompt: anyValue("The prompt of that agent, as it was filled in."),
    userdata: mapOf(anyValue(""), "What `userdata` holds at the end."),
    effects: entriesOf(EFFECT, "Each thing that happens in the call besides its requests, in order."),
  },
  // The prompt is left out, since each edit of it would fail every call.
  recordedOfCall: ["agent", "requests", "effects", "userdata"],
  recorded: ["effects", "model", "userdata"],
  withOperationFields: ["effects", "config"],
  storing: ["published", "config"],
  clock: "now",
  callsOf,
};
