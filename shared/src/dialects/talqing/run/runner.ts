// How Talqing goes through a tool: what it does around each operation, and what it tells the model in the end.

import { jsonPieces, piecesOf } from "../../../model/print";
import { keysOfPath } from "../../../model/result-path";
import { bare, dig, type Fields, fieldsOf, standIn, tracedText, type Value } from "../../../model/value";
import { INDENT } from "../../../run/describe";
import { Failure } from "../../../run/failure";
import { trimmed } from "../../../run/pieces";
import type { LabelledText } from "../../../run/run";
import type { Runner, StepContext } from "../../../run/runner";
import { field, membersOf, textOf } from "../../../syntax/node";
import { tick } from "../../../text/words";
import { configOfAgent } from "../agent/structure";
import { KINDS } from "../operations";
import { REQUEST_STYLE } from "../runtime/http";
import { RunState } from "../runtime/state";
import { survivesFailure } from "../tool/failure";
import { isInBackground, isSilent, toldToModel } from "../tool/silence";
import { TRIMMED_AT_SAVE } from "../tool/trimmed";
import { checkArguments } from "./arguments";
import { OPERATIONS } from "./operations";

function configOf({ step, substitution }: StepContext): Fields {
  const config = new Map(fieldsOf(substitution.value(field(step.node, "config"))));
  for (const name of TRIMMED_AT_SAVE) {
    const value = config.get(name);
    if (value !== undefined && typeof bare(value) === "string") config.set(name, tracedText(trimmed(piecesOf(value))));
  }
  return config;
}

const configRows = (config: Fields): LabelledText[] =>
  [...config]
    .filter(([name]) => name !== "source_ts" && name !== "compiled_js")
    // In a comparison, the quotes matter.
    .map(([name, value]) => [name, name === "left" || name === "right" ? jsonPieces(value) : piecesOf(value, INDENT)]);

/** An agent's greeting and prompt. A text agent's greeting is discarded. */
function proseOf({ step, substitution }: StepContext): Fields {
  const agent = configOfAgent(step.node);
  const names = textOf(agent, "channel") === "text" ? ["prompt"] : ["greeting", "prompt"];
  const members = names.flatMap((name) => membersOf(agent).filter(({ key, value }) => key.value === name && value));
  return new Map(members.map((member) => [member.key.value, substitution.value(member)]));
}

/** A `null` on the way is the value. Undefined where the path is not there. */
function valueAt(result: Value | undefined, path: string): Value | undefined {
  return keysOfPath(path).reduce<Value | undefined>(
    (value, key) => (bare(value) === null ? null : dig(value, [key])),
    result,
  );
}

function publish({ step, record }: StepContext, result: Value | undefined, state: RunState): void {
  for (const { root, key, from = "" } of step.writes) {
    let value = valueAt(result, from);
    if (value === undefined) {
      // With no scenario, a result that was set by hand may have only some of its values.
      if (result !== undefined && (!state.given.standIns || record.logs))
        throw new Failure("publish-path", `publish field path '${from}' was not found in operation output`, {
          node: step.resultPaths?.find(({ value }) => value.trim() === from),
        });
      record.assumed = true;
      record.assumption ??= `step ${record.path} gets what it stores`;
      value = standIn(`${root}.${key}`);
    }
    state.stores.get(root)?.set(key, value);
    record.published?.push({ store: root, key, value });
  }
}

export const runner: Runner = (target, given, recorder) => {
  const { tool } = target;
  const state = new RunState(target, given, recorder);
  const results: Value[] = [];
  let leftConversation = false;
  return {
    stores: state.stores,
    lookUp: state.lookUp,
    requestStyle: REQUEST_STYLE,

    async start() {
      state.start();
      if (tool.schema) await checkArguments(tool.schema, given, recorder.world);
      state.checkSecrets();
    },

    async perform(context) {
      const { step, record } = context;
      const config = tool.role === "prose" ? proseOf(context) : step.request ? new Map() : configOf(context);
      if (!step.request) record.particulars = new Map([["config", config]]);
      record.rows = () => configRows(config);
      if (tool.role === "prose") return;

      const perform = OPERATIONS.get(step.kind);
      if (!perform) throw new Failure("definition", `${tick(step.kind)} is not a kind of operation`);
      const result = await perform({ ...context, config, state });
      if (step.hasResult || step.writes.length > 0) record.published = [];
      if (!isInBackground(step)) publish(context, result, state);
      const unknown = given.standIns || record.assumed ? standIn(`result of step ${record.path}`) : new Map();
      if (toldToModel(step)) results.push(result === undefined ? unknown : result);
    },

    after(step, { failure }) {
      const isTerminal = KINDS.get(step.kind)?.terminal;
      if (failure && !survivesFailure(step)) return "fail";
      leftConversation = isTerminal === true && step.kind !== "if";
      return isTerminal ? "end" : "next";
    },

    modelOutput(ok) {
      if (state.agent.isHook) return "nothing";
      if (!ok) return "error";
      if (leftConversation || isSilent(tool)) return "nothing";
      return results.length > 0 ? results : "done";
    },
  };
};
