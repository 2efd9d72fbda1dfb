// In a real run, code gets `<secret:NAME>` for a secret, and the value is filled in as a request leaves. So nothing
// that is shown or saved can be made from the value. That is right only for code that passes the secret on unchanged,
// and this file stops any other code before its request is sent.
import { secretValue } from "../../model/value";
import { encode } from "../../run/encoding";
import type { CodeJob, CodeOutcome, Fetched, FetchRequest, Sandbox } from "../../run/sandbox";
import { escaped } from "../../syntax/strings";
import { SendStopped } from "./plan";

/** For a secret whose value the user has not given. It still reveals code that computes with the secret. */
const MADE_UP = "made-up-7f3a9c";

const COMPUTES_WITH_SECRET =
  "the code does more with a secret than pass it on: it signs with it, encodes it or tests it, for example. " +
  "tooldef gives code only a stand-in for a secret, so the result would be wrong";

/** JSON with each secret's value for its stand-in, whether that is plain or has been through `encodeURIComponent`. */
function withValues(json: string, values: ReadonlyMap<string, string>): string {
  for (const [name, value] of values)
    for (const encoding of ["none", "percent"] as const)
      json = json.replaceAll(encode(String(secretValue(name).value), encoding), () => escaped(encode(value, encoding)));
  return json;
}

interface Progress {
  readonly outcome: CodeOutcome;
  /** The first request that has no reply yet. Undefined if the code has ended. */
  readonly request?: FetchRequest;
}

/** Runs code from its start, with the replies that it has had so far. It sends nothing. */
async function replay(sandbox: Sandbox, job: CodeJob, replies: Fetched[], signal?: AbortSignal): Promise<Progress> {
  const requests: FetchRequest[] = [];
  const answer = async (request: FetchRequest) => replies[requests.push(request) - 1] ?? { ending: { lacks: "" } };
  return { outcome: await sandbox.runCode(job, answer, signal), request: requests[replies.length] };
}

/** What the code did last, as text to compare. Of a failure only the kind counts, since its message may quote part of a secret. */
function lastActOf({ request, outcome: { ending } }: Progress): string {
  if (request) return JSON.stringify([request.method, request.url, request.headers]) + request.body;
  return "result" in ending ? ending.result : "kind" in ending ? ending.kind : "lacks";
}

/**
 * A sandbox that also runs code with the values in `known`, and throws `SendStopped` as soon as the two runs differ in
 * more than those values. The sandbox runs one job at a time, so both runs start anew after each reply.
 */
export function checkingSecrets(sandbox: Sandbox, known: ReadonlyMap<string, string>): Sandbox {
  return {
    validate: (job, signal) => sandbox.validate(job, signal),
    async runCode(job, fetch, signal) {
      const names = Object.keys(JSON.parse(job.input).secrets ?? {});
      if (names.length === 0) return sandbox.runCode(job, fetch, signal);
      for (const replies: Fetched[] = []; ; ) {
        const values = new Map(names.map((name) => [name, known.get(name) ?? MADE_UP]));
        const shown = await replay(sandbox, job, replies, signal);
        const real = await replay(sandbox, { ...job, input: withValues(job.input, values) }, replies, signal);
        if (withValues(lastActOf(shown), values) !== lastActOf(real)) throw new SendStopped(COMPUTES_WITH_SECRET);
        if (!shown.request) return shown.outcome;
        replies.push(await fetch(shown.request));
      }
    },
  };
}
