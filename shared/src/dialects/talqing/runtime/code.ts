// Runs a code operation in the sandbox, and answers its `fetch` from the world.
import type { Code, Document } from "../../../model/document";
import { jsonText } from "../../../model/print";
import {
  bare,
  isFields,
  isList,
  type Piece,
  secretValue,
  type Traced,
  tracedText,
  type Value,
  valueOfJson,
} from "../../../model/value";
import { Failure, type FailurePlace } from "../../../run/failure";
import { refuseUnsendable } from "../../../run/request";
import type { Request, RunStep } from "../../../run/run";
import type { StepContext } from "../../../run/runner";
import type { Fetched, FetchRequest } from "../../../run/sandbox";
import { successful } from "../../../run/world";
import { lineAndColumnAt } from "../../../syntax/lines";
import { MAX_BYTES } from "../../../syntax/parse";
import { placeOf } from "../../../syntax/sources";
import { sourceSpan } from "../../../syntax/strings";
import { referenceFrom } from "../../../text/paths";
import { tick } from "../../../text/words";
import { CONSOLE_MEMBERS, GLOBALS } from "../code/globals";
import { secretsSpeltIn } from "../code/secrets";
import { CLOCK_KEYS } from "../tokens/roots";
import { exceeds, textOfReply } from "./http";
import type { RunState } from "./state";
import { tidyUrl } from "./url";

const MOST_FETCHES = 1000;
/** What Talqing allows for the source and its input together. */
const MOST_INPUT_BYTES = 2 * 2 ** 20;

/** A secret as code gets it, or as `encodeURIComponent` leaves that. */
const SECRET = /(<secret:[^<>]+>|%3Csecret%3A[\w.-]+%3E)/;

/** Finds the secrets again in text that has been through code. */
function traced(text: string, secrets: ReadonlySet<string>): Traced {
  const pieces = text.split(SECRET).flatMap((part, index): readonly Piece[] => {
    const name = index % 2 ? part.replace(/^(?:<secret:|%3Csecret%3A)|(?:>|%3E)$/g, "") : undefined;
    if (name === undefined || !secrets.has(name)) return [{ text: part }];
    return part.startsWith("%") ? [{ text: part, secret: name, encoding: "percent" }] : secretValue(name).pieces;
  });
  return tracedText(pieces);
}

function valueFrom(json: string, secrets: ReadonlySet<string>): Value {
  const trace = (value: Value): Value => {
    if (isList(value)) return value.map(trace);
    if (isFields(value)) return new Map([...value].map(([key, each]) => [key, trace(each)]));
    return typeof value === "string" && SECRET.test(value) ? traced(value, secrets) : value;
  };
  const value = valueOfJson(json);
  if (value === undefined)
    throw new Failure("limit", "the code gives a value that is larger or deeper than tooldef follows");
  return trace(value);
}

function requestFrom({ method, url, headers, body }: FetchRequest, secrets: ReadonlySet<string>): Request {
  const request = {
    method,
    url: tidyUrl(traced(url, secrets)),
    headers: new Map(headers.map(([name, value]) => [name, traced(value.trim(), secrets)])),
    body: valueFrom(body, secrets),
  };
  refuseUnsendable(request);
  return request;
}

function fetcher(record: RunStep, { recorder, target }: RunState): (asked: FetchRequest) => Promise<Fetched> {
  let room = MAX_BYTES;
  return async (asked) => {
    room -= JSON.stringify(asked).length;
    if (room < 0 || record.sent.length === MOST_FETCHES)
      return {
        ending: {
          kind: "limit",
          error: `the code sends over ${MOST_FETCHES} requests or 16 MiB, more than tooldef follows`,
        },
      };
    try {
      const request = requestFrom(asked, secretsSpeltIn(target.tool));
      const reply = await recorder.send(record, request, "fetch");
      if (!reply) return { ending: { lacks: `a reply to ${tick(`${request.method} ${request.url.value}`)}` } };
      if (reply.error !== undefined) throw new Failure("request", reply.error);
      const isJson = reply.text === undefined && reply.body !== undefined;
      const headers = [...(isJson ? [["content-type", "application/json"] as const] : []), ...reply.headers];
      return {
        status: reply.status,
        headers: Object.fromEntries(headers.map(([name, value]) => [name.toLowerCase(), value])),
        text: textOfReply(reply),
      };
    } catch (error) {
      if (!(error instanceof Failure)) throw error;
      if (error.kind === "limit") return { ending: { kind: "limit", error: error.message } };
      return { rejection: `fetch failed: ${error.message}`, kind: error.kind };
    }
  };
}

function placeOfLine({ node }: Code, codeLine: number, { path, syntax }: Document): FailurePlace["thrownAt"] {
  const lines = node.value.split("\n", codeLine);
  const index = lines.join("\n").length - (lines.at(-1) ?? "").trimStart().length;
  const { source, start } = placeOf(syntax.sources, sourceSpan(node, { start: index, end: index }));
  const { line, column } = lineAndColumnAt(source?.text ?? syntax.text, start);
  return source ? { line, column, codeLine: line, file: referenceFrom(path, source.path) } : { line, column, codeLine };
}

const asResult = (value: Value): Value =>
  isFields(bare(value)) || isList(bare(value)) ? value : new Map([["result", value]]);

/** The code's result. Undefined if the code stopped at a value or a reply that nobody gave. */
export async function resultOfCode(
  { step, record }: StepContext,
  state: RunState,
  seconds: number,
): Promise<Value | undefined> {
  const { world } = state.recorder;
  const stated = await world.reply({ kind: "code", path: record.path });
  if (stated) return asResult(successful(stated).body ?? null);
  if (!step.code) throw new Failure("definition", "the operation has no `source_ts`");

  const { input, unknowns } = state.codeInput();
  const job = {
    source: step.code.node.value,
    input: jsonText(input),
    unknowns,
    clockKeys: { system_vars: CLOCK_KEYS },
    now: state.now,
    seconds,
    globals: [...GLOBALS],
    consoleMembers: CONSOLE_MEMBERS,
  };
  if (exceeds(job.source + job.input, MOST_INPUT_BYTES))
    throw new Failure("value", "the code and its input are over 2 MiB together");
  const { ending, logs, readClock } = await world.sandbox.runCode(job, fetcher(record, state), world.signal);
  if (readClock) state.noteClockRead();
  if ("lacks" in ending) {
    if (record.sent.length > 0) record.logs = logs;
    record.assumed = true;
    record.needs = ending.lacks;
    record.assumption = `step ${record.path} succeeds (its code needs ${ending.lacks})`;
    return undefined;
  }
  record.logs = logs;
  if ("result" in ending) record.notANumber = ending.notANumber;
  if ("result" in ending) return asResult(valueFrom(ending.result, secretsSpeltIn(state.target.tool)));
  const thrownAt = ending.line ? placeOfLine(step.code, ending.line, state.target.document) : undefined;
  throw new Failure(ending.kind, ending.error, { node: step.code.node, thrownAt, joinedLine: ending.line });
}
