// Runs a job's code in a fresh interpreter. The only way out of it is a function that takes text and gives text.
// Only the scripts in guest/ can reach that function.
import type { CodeJob, Ending, Fetched, FetchRequest } from "#core";
import { endingOf, SOURCE_FILE, type Thrown } from "./errors";
import type { CallName, Input, Names } from "./guest/host";
import { installIntl } from "./guest/intl";
import { prepare } from "./guest/prepare";
import { callIntl } from "./intl";
import { OUT_OF_MEMORY, type WorkerEvent } from "./messages";
import { loadQuickJs } from "./quickjs";
import { scriptOf, Unsupported } from "./typescript";

export interface Outside {
  report(event: WorkerEvent): void;
  fetch(request: FetchRequest): Fetched;
}

/** The clock stands still for so many readings, and then creeps, so that a loop which waits on it ends. */
const STILL_READINGS = 1000;
const COMPILE_SECONDS = 10;

/** Code can change the prototypes that the guest's own scripts use, so what comes from there may have any shape. */
function requestIn(json: string): FetchRequest {
  const { method, url, headers, body } = JSON.parse(json);
  return {
    method: `${method}`,
    url: `${url}`,
    headers: Array.from<unknown[]>(headers).map(([name, value]) => [`${name}`, `${value}`]),
    body: `${body}`,
  };
}

/** One job, while it runs. */
class Execution {
  ending: Ending | undefined;
  /** The interpreter may be unusable, or hold on to much memory. */
  spent = false;
  private notANumber: string | undefined;
  private readings = 0;

  constructor(
    private readonly job: CodeJob,
    private readonly outside: Outside,
  ) {}

  end(ending: Ending): void {
    this.ending ??= ending;
  }

  readClock(): number {
    if (this.readings++ === 0) this.outside.report({ type: "clock" });
    return this.job.now + Math.max(0, this.readings - STILL_READINGS);
  }

  /** What the guest may ask for. */
  readonly services: Record<CallName, (text: string) => unknown> = {
    log: (json) => this.outside.report({ type: "log", line: `${JSON.parse(json)}` }),
    nan: (json) => {
      this.notANumber ??= `${JSON.parse(json)}`;
    },
    result: (result) => this.end({ result, notANumber: this.notANumber }),
    lacks: (json) => this.end({ lacks: `${JSON.parse(json)}` }),
    throw: (json) => this.end(endingOf(JSON.parse(json) as Thrown)),
    fetch: (json) => {
      const fetched = this.outside.fetch(requestIn(json));
      if ("ending" in fetched) this.end(fetched.ending);
      return fetched;
    },
    intl: callIntl,
    seed: () => this.job.seed ?? 20_270_312,
  };
}

let current: Execution | undefined;

// QuickJS takes its zone and its clock from this thread's `Date`.
Date.prototype.getTimezoneOffset = () => 0;
Date.now = () => current?.readClock() ?? 0;

/** Starting an interpreter takes far longer than restoring its memory. So there is one, and each job starts from its snapshot. */
async function startInterpreter(names: string) {
  const { context, snapshot } = await loadQuickJs(() => {
    if (current) current.spent = true;
    current?.end({ kind: "limit", error: OUT_OF_MEMORY });
  });
  context.runtime.setInterruptHandler(() => current?.ending !== undefined);
  const host = context.newFunction("host", (call, text) => {
    const service = current?.ending ? undefined : current?.services[context.getString(call) as CallName];
    return context.newString(JSON.stringify(service?.(context.getString(text)) ?? null));
  });
  const setUp = `(host) => { (${installIntl})(host); return (${prepare})(host, ${names}); }`;
  const preparation = context.evalCode(setUp, "sandbox", { type: "global" }).unwrap();
  const start = context.callFunction(preparation, context.undefined, host).unwrap();
  const restore = snapshot();

  // No handle is freed, since the next job puts the memory back.
  function run(script: string, { input, unknowns, clockKeys }: CodeJob): void {
    restore();
    const { error } = context.evalCode(script, SOURCE_FILE, { type: "global" });
    const given = context.newString(JSON.stringify({ input, unknowns, clockKeys } satisfies Input));
    context.callFunction(start, context.undefined, error ? [given, error] : [given]);
    context.runtime.executePendingJobs();
  }
  return { names, run };
}

let interpreter: Awaited<ReturnType<typeof startInterpreter>> | undefined;

export async function runCode(job: CodeJob, outside: Outside): Promise<{ answer: Ending; spent: boolean }> {
  const names = JSON.stringify({ globals: job.globals, consoleMembers: job.consoleMembers } satisfies Names);
  if (interpreter?.names !== names) interpreter = await startInterpreter(names);
  const execution = new Execution(job, outside);
  try {
    // The platform strips the types at publish, so that is no part of the code's time.
    outside.report({ type: "limit", seconds: COMPILE_SECONDS });
    const script = scriptOf(job.source);
    outside.report({ type: "limit", seconds: job.seconds });
    current = execution;
    interpreter.run(script, job);
  } catch (error) {
    if (error instanceof Unsupported)
      execution.end({ lacks: `${error.message}, which tooldef's sandbox does not have` });
    // Any other error than a syntax error was thrown from inside QuickJS, which may now be damaged.
    else if (!(error instanceof SyntaxError)) execution.spent = true;
    const { message, stack } = error as Error;
    execution.end(endingOf({ kind: execution.spent ? "limit" : "crash", message, stack }));
  }
  current = undefined;
  const answer = execution.ending ?? {
    kind: "crash",
    error: "the code waits for a promise that nothing settles, so it times out",
  };
  return { answer, spent: execution.spent };
}
