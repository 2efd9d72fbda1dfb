// Goes through a tool's operations as the platform would, with a scenario's results in place of the world.
import type { Dialect } from "../../../model/dialect";
import type { Step, Tool } from "../../../model/document";
import { jsonText } from "../../../model/print";
import {
  bare,
  dig,
  fieldsOf,
  isFields,
  isList,
  isStandIn,
  standIn,
  tracedText,
  type Value,
} from "../../../model/value";
import { bodyOf, unsendable, withQuery } from "../../../run/http";
import { attempt, Failure, type Request, type Run, type RunStep, type Setup } from "../../../run/run";
import { changeText, encodeForbidden, Substitution, withinLimit } from "../../../run/substitute";
import { field, isOn, type Node, textOf } from "../../../syntax/node";
import { tick } from "../../../text/words";
import { KINDS } from "../kinds";
import { holds } from "./compare";
import { pythonText } from "./python";
import { RunState } from "./run-state";

const MAX_REPLY_BYTES = 1024 * 1024;

export function runTool(dialect: Dialect, tool: Tool, setup: Setup): Run {
  const state = new RunState(tool, setup);
  const lookUp = withinLimit(state.lookUp);
  const steps: RunStep[] = [];

  /** Returns the error that stopped the run. */
  function runChain(chain: readonly Step[], prefix: string): string | undefined {
    for (const [index, step] of chain.entries()) {
      const record: RunStep = { path: prefix + index, kind: step.kind, status: "ok" };
      steps.push(record);
      attempt(record, () => perform(step, record, new Substitution(step, dialect, lookUp), state, setup));
      const goesOn = textOf(step.node, "on_error") === "continue" || isOn(step.node, "background_execution");
      if (record.error !== undefined && !goesOn) return record.error;
      if (record.branch)
        return runChain(
          step.branches.find(({ name }) => name === record.branch)?.steps ?? [],
          `${record.path}.${record.branch}.`,
        );
      if (KINDS.get(step.kind)?.terminal) break;
    }
    return undefined;
  }

  const start: RunStep = { path: "", kind: "", status: "ok" };
  attempt(start, () => state.start());
  const error = start.error ?? runChain(tool.steps, "") ?? null;
  return { ok: error === null, error, steps, tooldata: state.tooldata, userdata: state.userdata };
}

function perform(step: Step, record: RunStep, substitution: Substitution, state: RunState, setup: Setup): void {
  if (!KINDS.has(step.kind)) throw new Failure(`${tick(step.kind)} is not a kind of operation`);
  if (step.kind === "http") {
    record.request = requestOf(step.request?.node, substitution);
    checkSendable(record.request);
  } else {
    const config = field(step.node, "config");
    record.config = config ? substitution.value(config) : new Map();
  }

  const config = fieldsOf(record.config);
  const [left = null, op, right = null, value = null] = ["left", "op", "right", "value"].map((name) =>
    config.get(name),
  );
  if (step.kind === "if") {
    if (isStandIn(left) || isStandIn(right)) record.assumed = true;
    record.branch = record.assumed || holds(left, String(bare(op)), right) ? "then" : "else";
    return;
  }
  const result = setup.results.get(record.path);
  const output = step.hasResult ? outputOf(step.kind, result) : undefined;
  if (step.hasResult || step.writes.length > 0) record.published = [];
  if (isOn(step.node, "background_execution")) return;

  for (const { root, key, from } of step.writes) {
    let found = from === undefined ? value : published(output, from);
    if (found === undefined) {
      if (result !== undefined && !setup.standIns)
        throw new Failure(`publish field path '${from}' was not found in operation output`);
      record.assumed = true;
      found = standIn(`${root}.${key}`);
    }
    state.store(root).set(key, found);
    record.published?.push({ store: root, key, value: found });
  }
}

function requestOf(config: Node | undefined, substitution: Substitution): Request {
  const address = field(config, "url");
  const url = withQuery(
    (address && substitution.text(address)?.pieces) ?? [],
    substitution.query(field(config, "query"), "form"),
    "replaced",
  );
  const body = substitution.value(field(config, "body"));
  const isScalar = typeof bare(body) === "number" || typeof bare(body) === "boolean";
  return {
    method: textOf(config, "method") ?? "GET",
    url: tracedText(changeText(url, encodeForbidden)),
    headers: substitution.headers(field(config, "headers")),
    body: isScalar ? pythonText(body) : body,
  };
}

function checkSendable(request: Request): void {
  const foreign = [...request.headers].find(([, { value }]) => /\P{ASCII}/u.test(String(value)));
  const fault = unsendable(request) ?? (foreign && `the header ${tick(foreign[0])} holds non-ASCII text`);
  if (fault) throw new Failure(fault);
}

function outputOf(kind: string, result: Value | undefined): Value | undefined {
  if (result === undefined) return undefined;
  const body = bodyOf(result);
  if (kind === "code") return isFields(bare(body)) || isList(bare(body)) ? body : new Map([["result", body ?? null]]);
  if (kind === "http" && body !== undefined && new TextEncoder().encode(jsonText(body)).length > MAX_REPLY_BYTES)
    throw new Failure("the reply is over 1 MB");
  return body === undefined ? new Map() : body;
}

/** A `null` on the way is the value. Undefined where the path is not there. */
function published(output: Value | undefined, path: string): Value | undefined {
  return path
    .split(".")
    .reduce<Value | undefined>((value, key) => (bare(value) === null ? null : dig(value, [key])), output);
}
