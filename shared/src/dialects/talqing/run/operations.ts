// What each kind of operation does, once its `config` is filled in.

import { asText, piecesOf } from "../../../model/print";
import { bare, type Fields, isFields, isList, Traced, tracedText, type Value } from "../../../model/value";
import { Failure } from "../../../run/failure";
import { valueOfJson } from "../../../run/json";
import { holdsStandIn, masked } from "../../../run/pieces";
import type { StepContext } from "../../../run/runner";
import { successful } from "../../../run/world";
import { tick } from "../../../text/words";
import { pythonText } from "../python/text";
import { resultOfCode } from "../runtime/code";
import { holds } from "../runtime/compare";
import { resultOfReply } from "../runtime/http";
import type { RunState } from "../runtime/state";
import { NOT_ON_KEYPAD } from "../tokens/places";

export interface Operation extends StepContext {
  readonly config: Fields;
  readonly state: RunState;
}

/** It gives the operation's result, where that is known. */
type Perform = (operation: Operation) => Promise<Value | undefined> | Value | undefined;

function addEffect({ step, state }: Operation, config: Fields): undefined {
  state.recorder.effects.push(new Map([["kind", step.kind], ...config]));
}

function hear({ state }: Operation, label: string, text: Value | undefined): undefined {
  if (text !== undefined && bare(text)) state.recorder.heard.push([label, piecesOf(text)]);
}

/** A lone token's text form. That of a value which Python takes for false is empty. */
function textFormOf(value: Value = null): Value {
  const inner = bare(value);
  if (typeof inner === "string") return value;
  const isFalse = !inner || (isList(inner) && inner.length === 0) || (isFields(inner) && inner.size === 0);
  const token = value instanceof Traced ? value.pieces[0]?.token : undefined;
  return tracedText([{ text: isFalse ? "" : pythonText(value), token }]);
}

const speaking =
  (name: string, label?: string): Perform =>
  (operation) => {
    const text = textFormOf(operation.config.get(name));
    if (operation.step.kind === "say" && !bare(text)) return;
    addEffect(operation, new Map(operation.config).set(name, text));
    return label ? hear(operation, label, text) : undefined;
  };

function branch({ config, record }: Operation): undefined {
  const [left = null, op = null, right = null] = ["left", "op", "right"].map((name) => config.get(name));
  const isGuess = holdsStandIn(left) || holdsStandIn(right);
  record.branch = isGuess || holds(left, asText(op), right) ? "then" : "else";
  if (isGuess) Object.assign(record, { assumed: true, assumption: `step ${record.path} takes \`then\`` });
}

function pressKeys(operation: Operation): undefined {
  const { config, record } = operation;
  const digits = textFormOf(config.get("digits"));
  const text = masked(piecesOf(digits));
  const [stray] = NOT_ON_KEYPAD.exec(text) ?? [];
  if (!text.trim()) throw new Failure("value", "there are no digits to press");
  if (stray) throw new Failure("value", `the digits hold ${tick(stray)}, which no keypad has`);
  if (holdsStandIn(digits)) record.assumption = `step ${record.path} gets keypad digits`;
  addEffect(operation, new Map(config).set("digits", digits));
}

async function callFrontEnd(operation: Operation): Promise<Value | undefined> {
  const { config, record, state } = operation;
  const payload = config.get("payload") ?? null;
  addEffect(operation, new Map(config).set("payload", bare(payload) === null ? new Map() : payload));
  const reply = await state.recorder.ask(record, {
    kind: "rpc",
    path: record.path,
    method: asText(config.get("method") ?? ""),
  });
  if (!reply) return undefined;
  const { body = new Map(), text = body } = successful(reply);
  if (typeof text !== "string") return text;
  const json = valueOfJson(text);
  return json === undefined ? new Map([["result", text]]) : json;
}

/** A call connects unless the world says otherwise, so it needs no reply. */
async function transfer(operation: Operation): Promise<undefined> {
  addEffect(operation, operation.config);
  const reply = await operation.state.recorder.world.reply({ kind: "transfer", path: operation.record.path });
  if (reply) successful(reply);
}

export const OPERATIONS: ReadonlyMap<string, Perform> = new Map(
  Object.entries<Perform>({
    http: ({ reply }) => reply && resultOfReply(reply),
    async code(operation) {
      operation.record.result = await resultOfCode(operation, operation.state);
      return operation.record.result;
    },
    frontend_rpc: callFrontEnd,
    if: branch,
    set_variable: ({ config }) => config.get("value") ?? null,
    say: speaking("text", "said"),
    generate_reply: speaking("instructions", "a reply to"),
    add_message: speaking("text"),
    send_dtmf: pressKeys,
    handoff(operation) {
      addEffect(operation, operation.config);
      return hear(operation, "said", operation.config.get("message"));
    },
    transfer,
    end_call: (operation) => addEffect(operation, operation.config),
  }),
);
