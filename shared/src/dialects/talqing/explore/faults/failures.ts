// Faults in how a run fails: on its own values, on a look-up that finds nothing, or without anybody noticing.
import { isMissing } from "../../../../explore/gaps";
import { type Fault, isLookUp, type Outcome, pathOf } from "../../../../explore/outcome";
import { bodyOf, hasFailed, isListOfMatches, withSlots } from "../../../../explore/replies";
import { readsOf } from "../../../../model/document";
import { jsonText } from "../../../../model/print";
import { keysOfPath } from "../../../../model/result-path";
import { readSpan } from "../../../../model/spans";
import { dig, fieldsOf, isList, listIn, textIn } from "../../../../model/value";
import type { Failure } from "../../../../run/failure";
import type { Run } from "../../../../run/run";
import { field, isString, spanOf, touches, wholeOf } from "../../../../syntax/node";
import { listOf, tick } from "../../../../text/words";
import { isKind, isOperation } from "../../operations";
import { codeSpan, fetchSpan, type JudgedStep, quoted } from "./step";

const consequence = ({ isHook }: Outcome) =>
  isHook ? "The rest of the hook is skipped." : "The model is told only that the tool failed.";

/** A reply lacks a path that is published: because a look-up found nothing, or in the tool's own scenario. */
function missingPath({ record, index }: JudgedStep, { place }: Failure, outcome: Outcome): Fault[] {
  const exchange = outcome.exchanges.find(({ call }) => call.path === record.path);
  if (!exchange || !isString(place.node)) return [];
  const [body, keys, span] = [bodyOf(exchange.reply), keysOfPath(place.node.value), spanOf(place.node)];
  const list = keys.slice(0, Math.max(0, keys.indexOf("0")));
  if (!keys.includes("0") || listIn(dig(body, list))?.length !== 0) {
    // An empty reply only says that the request succeeds, and nothing of what the API sends.
    const isOwn = outcome.sampleFailsAt === place.node && outcome.changes.length === 0 && fieldsOf(body).size > 0;
    const what = `the reply has no ${tick(keys.join("."))}, which fails the run`;
    const advice = `${consequence(outcome)} The reply has ${listOf(fieldsOf(body).keys())}. Mend the path, or the scenario's reply.`;
    return isOwn ? [{ code: "crashes", span, what, advice, index }] : [];
  }
  if (!isLookUp(exchange.call) || !isListOfMatches(body, list)) return [];
  const effect = outcome.isHook
    ? "the rest of the hook is skipped"
    : "the model is told of an outage, and not that there is no match";
  const remedy =
    list.length > 0
      ? `Publish ${tick(list.join("."))} itself, and test it with \`exists\`.`
      : "Set `on_error` to `continue`, and test the key with `exists`.";
  return [
    {
      code: "empty-result",
      span,
      what: `the path ${tick(keys.join("."))} fails the run, so ${effect}`,
      advice: remedy,
      index,
    },
  ];
}

/** The failure that stopped a run, if the run's own values caused it. */
export function crashes(judged: JudgedStep, outcome: Outcome): Fault[] {
  const { step, record, index } = judged;
  const { failure } = record;
  if (!failure || failure !== outcome.run.failure) return [];
  const { kind, message, place } = failure;
  if (kind === "publish-path" && step.request) return missingPath(judged, failure, outcome);
  const wasCutOff =
    outcome.exchanges.some(({ reply }) => hasFailed(reply)) ||
    outcome.run.steps.some((each) => each.failure?.kind === "session" || each.failure?.kind === "request");
  if (wasCutOff) return [];

  const line = step.code && codeSpan(step, place.joinedLine);
  const onLine = readsOf(step).filter((read) => line && touches(line, readSpan(read).start));
  const missing =
    onLine.length > 0 ? onLine : readsOf(step).filter((read) => line || isMissing(record.values.get(read)));
  const fault = (what: string, advice: string, span = spanOf(place.node ?? step.node)): Fault[] => [
    { code: "crashes", span, what, advice: `${consequence(outcome)} ${advice}`, index, missing },
  ];
  if (kind === "crash") return fault(`this code throws ${quoted(message)}`, "Handle that case in the code.", line);
  if (kind === "publish-path" && step.code && isString(place.node))
    return fault(
      `the code's result has no ${tick(place.node.value)}, which fails the run`,
      "Return it in every case, as `null` if there is none.",
    );
  if (kind !== "value") return [];
  const node = isKind(step, "if") ? step.config.left : isKind(step, "send_dtmf") ? step.config.digits : undefined;
  const advice =
    missing.length > 0 && !step.code ? "Test the value with `exists` first." : "Check or clean the value first.";
  return fault(`this operation fails: ${message}`, advice, line ?? (node && spanOf(node)));
}

/** The URL of a write that is not the tool's purpose: it goes to a log, or gets an access token. */
const SIDE_WRITE =
  /[/._-](?:logs?|logging|analytics|metrics?|telemetry|audit)(?:$|[/?._-])|\/(?:track|(?:access_)?token)\/?(?:$|\?)/i;
/** A reply, or a line, that tells of a failure although the request went through. */
const REFUSAL_IN_BODY =
  /"errors?":(?!null|false|""|\[\])|"(?:ok|success)":false|"(?:status|state|result)":"(?:fail|error|declin|reject|denied)/i;
const APOLOGY = /\bsorry|\bapolog|\bunable/i;
const BAD_NEWS = /(?:could|can|did)(?: ?not|n?['’]t)|\bfailed|went wrong|try again/i;

const heardIn = ({ heard }: Run) => heard.map(([, pieces]) => textIn(pieces)).join(" ");
const toldIn = ({ model }: Run) => (isList(model) ? jsonText(model) : model);

/** A run's first write fails, and nothing that the person or the model gets is different. */
export function ignoredFailure(outcome: Outcome, steps: readonly JudgedStep[]): Fault[] {
  const { baseline, run, changes, isHook } = outcome;
  const change = changes.at(-1);
  if (change?.kind !== "fails" || !baseline?.run.ok || !run.ok || isHook) return [];
  const calls = withSlots(baseline.exchanges);
  const write = calls.find(
    ({ call }) => "request" in call && !isLookUp(call) && !SIDE_WRITE.test(String(call.request.url.value)),
  );
  if (write?.slot !== change.slot || !("request" in write.call)) return [];
  const judged = steps.find((each) => each.record.path === write.call.path) as JudgedStep;
  const { step, record, index } = judged;
  const address = String(write.call.request.url.value);
  if (isOperation(step) && step.isInBackground) return [];

  const heard = heardIn(run);
  // Code that never looks at the status returns the same to the model, which then says that all went well.
  const isMisreported =
    step.code && isList(run.model) && write === calls.at(-1) && !/\bcatch\b/.test(step.code.node.value);
  const isGuess = [run, baseline.run].some((each) =>
    each.steps.slice(index).some(({ branch, assumed }) => assumed && (branch || each === run || !step.request)),
  );
  // Where a later step decides what is said, the run that it is compared with may be no success either.
  const isDecided = steps.slice(index).some((each) => each.step.code || each.record.branch);
  const wasRefused =
    APOLOGY.test(heard) || (isDecided && (REFUSAL_IN_BODY.test(jsonText(write.reply ?? null)) || BAD_NEWS.test(heard)));
  if (!(heard || isMisreported) || isGuess || wasRefused) return [];
  const last = steps.slice(index).some((each) => isKind(each.step, "say")) ? run.heard.at(-1)?.[1] : undefined;
  // If the failed write's reply was all that the model would get, it is now told that the tool is done. That is no warning.
  const isToldAlike = toldIn(run) === toldIn(baseline.run) || (last && run.model === "done");
  if (heard !== heardIn(baseline.run) || !isToldAlike) return [];

  const setting = record.failure && field(step.node, "on_error");
  return [
    {
      code: "ignored-failure",
      span: setting
        ? wholeOf(setting)
        : fetchSpan(
            judged,
            record.sent.findIndex(({ url }) => url.value === address),
          ),
      what: last
        ? `the person still hears ${quoted(textIn(last))}`
        : "the model is told just what it is told on success",
      advice: setting
        ? "Let the failure stop the tool, or test a published value before going on."
        : "Test `ok` on the reply in the code.",
      index,
      recursIn: (replay) =>
        pathOf(replay) === pathOf(outcome) &&
        replay.exchanges.some(({ call, reply }) => call.path === record.path && hasFailed(reply)),
    },
  ];
}
