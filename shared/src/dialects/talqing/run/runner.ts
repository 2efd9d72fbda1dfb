// How Talqing goes through a tool: what it does around each operation, and what it tells the model in the end.

import { jsonPieces, piecesOf } from "../../../model/print";
import { keysOfPath } from "../../../model/result-path";
import { bare, dig, type Fields, fieldsOf, fromRecord, standIn, tracedText, type Value } from "../../../model/value";
import { INDENT } from "../../../run/describe";
import { Failure } from "../../../run/failure";
import { singleSpaced, trimmed } from "../../../run/pieces";
import type { LabelledText } from "../../../run/run";
import type { Runner, StepContext } from "../../../run/runner";
import { field, isString, type Member, textOf } from "../../../syntax/node";
import { tick } from "../../../text/words";
import { configOfAgent } from "../agent/structure";
import { isOperation } from "../operations";
import { TRIMMED_AT_SAVE } from "../operations/fields";
import type { Kind, OperationOf } from "../operations/kind";
import { withPythonNumbers } from "../python/text";
import { REQUEST_STYLE } from "../runtime/http";
import { RunState } from "../runtime/state";
import { isSilent, survivesFailure, toldToModel } from "../tool/outcome";
import { checkArguments } from "./arguments";

/** An operation's `config` with its tokens filled in. A request's are filled in by the driver. */
function valuesOf(step: OperationOf, { substitution }: StepContext): Fields {
  const config = new Map(step.request ? [] : fieldsOf(substitution.value(step.configNode)));
  for (const name of TRIMMED_AT_SAVE) {
    const value = config.get(name);
    if (value !== undefined && typeof bare(value) === "string") config.set(name, tracedText(trimmed(piecesOf(value))));
  }
  return config;
}

const rowsOf = (values: Fields, kind?: Kind): LabelledText[] =>
  [...values].flatMap(([name, value]): LabelledText[] => {
    const pieces = kind?.row ? kind.row(name, value) : piecesOf(value, INDENT);
    return pieces ? [[name, pieces]] : [];
  });

function recordValues({ step, record }: StepContext, values: Fields, kind?: Kind): void {
  if (!step.request) record.particulars = new Map([["config", values]]);
  record.rows = () => rowsOf(values, kind);
}

/** An agent's greeting and prompt. A text agent's greeting is discarded. A call fills in one text at a time. */
function proseOf({ step, substitution }: StepContext): Fields {
  const agent = configOfAgent(step.node);
  const names = textOf(agent, "channel") === "text" ? ["prompt"] : ["greeting", "prompt"];
  const members = isString(step.node) ? [step.node as Member] : names.flatMap((name) => field(agent, name) ?? []);
  const filled = (member: Member) => {
    const text = substitution.text(member) ?? tracedText([]);
    return member.key.value === "greeting" ? tracedText(singleSpaced(text.pieces)) : text;
  };
  return new Map(
    members.filter((each) => isString(each) && each.value).map((member) => [member.key.value, filled(member)]),
  );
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
      // With no scenario, a result that was set one value at a time may have only some of its values.
      if (result !== undefined && (!state.input.standIns || record.logs || state.input.wholeReplies?.has(record.path)))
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

export const runner: Runner = (target, input, recorder) => {
  const { tool } = target;
  const state = new RunState(target, input, recorder);
  const results: (readonly [kind: string, result: Value])[] = [];
  let leftConversation = false;
  return {
    stores: state.stores,
    lookUp: state.lookUp,
    requestStyle: REQUEST_STYLE,

    async start() {
      state.start();
      if (tool.schema && !state.agent.isHook && !input.skipsSchema)
        await checkArguments(tool.schema, input, recorder.world);
      state.checkSecrets();
    },

    async perform(context) {
      const { step, record } = context;
      if (tool.role === "prose") return recordValues(context, proseOf(context));
      if (!isOperation(step)) throw new Failure("definition", `${tick(step.kind)} is not a kind of operation`);

      const values = valuesOf(step, context);
      recordValues(context, values, step.definition);
      state.checkSession(step.kind);
      const result = await step.definition.run({ ...context, step, values, state });
      if (step.hasResult || step.writes.length > 0) record.published = [];
      if (!step.isInBackground) publish(context, result, state);
      const unknown = input.standIns || record.assumed ? standIn(`result of step ${record.path}`) : new Map();
      if (toldToModel(step)) results.push([step.kind, result === undefined ? unknown : result]);
    },

    after(step, { failure }) {
      // In the wrong session a transfer never dials, so `on_error` decides as for any other operation.
      const neverBegan = failure?.kind === "session" && isOperation(step) && step.definition.isTerminal;
      if (neverBegan) return step.continuesOnError ? "end" : "fail";
      if (failure && !survivesFailure(step)) return "fail";
      if (!isOperation(step) || !step.definition.isTerminal) return "next";
      leftConversation = !step.definition.branches;
      return "end";
    },

    modelOutput(ok) {
      if (state.agent.isHook) return "nothing";
      if (!ok) return "error";
      if (leftConversation || isSilent(tool)) return "nothing";
      return results.length > 0 ? results.map(([, result]) => result) : "done";
    },

    modelText() {
      const responses = results.map(([operation, response]) => ({ operation, response: withPythonNumbers(response) }));
      return jsonPieces(fromRecord({ responses }), "", " ");
    },
  };
};
