// Hands jobs to a worker thread, one at a time. Nothing inside a thread can stop a long native call,
// so a job that is late or cancelled is stopped by ending the worker, and the next job starts another.
import { join } from "node:path";
import { MessageChannel, type MessagePort, Worker } from "node:worker_threads";
import type { Ending, Fetched, Sandbox, SchemaFault } from "#core";
import { type Job, MEGABYTES, OUT_OF_MEMORY, type WorkerData, type WorkerEvent } from "./messages";

interface Thread {
  readonly worker: Worker;
  readonly answers: MessagePort;
  readonly answered: Int32Array;
}

interface Task {
  readonly job: Job;
  readonly signal: AbortSignal | undefined;
  /** Gets each event but `limit` and `done`. For a `fetch`, it returns the answer. */
  hear?(event: WorkerEvent): Promise<Fetched> | undefined;
}

type Finish<T> = { readonly answer: T } | "late" | "out of memory";

let idle: Thread | undefined;
let queue: Promise<unknown> = Promise.resolve();

function startThread(): Thread {
  const { port1, port2 } = new MessageChannel();
  const answered = new Int32Array(new SharedArrayBuffer(4));
  const worker = new Worker(join(__dirname, "sandbox-worker.js"), {
    workerData: { answers: port2, answered } satisfies WorkerData,
    transferList: [port2],
    env: {},
    execArgv: [],
    // The interpreter must meet its own limit on depth before it meets the thread's.
    resourceLimits: { stackSizeMb: 64, maxOldGenerationSizeMb: MEGABYTES },
  });
  // A worker may still fail while it is being ended, when nobody waits for it.
  worker.on("error", () => {});
  return { worker, answers: port1, answered };
}

async function perform<T>({ job, signal, hear }: Task): Promise<Finish<T>> {
  signal?.throwIfAborted();
  const thread = idle ?? startThread();
  const { worker, answers, answered } = thread;
  idle = undefined;
  let timer: NodeJS.Timeout | undefined;
  let isOver = false;
  let stopListening = () => {};
  try {
    return await new Promise((resolve, reject) => {
      let deadline = 0;
      function allow(milliseconds: number): void {
        clearTimeout(timer);
        deadline = performance.now() + milliseconds;
        // If this thread was busy meanwhile, the answer may be waiting to be read.
        timer = setTimeout(() => setImmediate(() => resolve("late")), milliseconds);
      }
      /** The job's time stands still while the world answers, since the world may be asking the user. */
      async function answerFetch(pending: Promise<Fetched>): Promise<void> {
        const left = deadline - performance.now();
        clearTimeout(timer);
        const answer = await pending;
        if (isOver) return;
        answers.postMessage(answer);
        allow(Math.max(0, left));
        Atomics.store(answered, 0, 1);
        Atomics.notify(answered, 0);
      }
      async function onEvent(event: WorkerEvent): Promise<void> {
        if (event.type === "limit") allow(event.seconds * 1000);
        else if (event.type === "done") {
          if (!event.spent) idle = thread;
          resolve({ answer: event.answer as T });
        } else {
          const pending = hear?.(event);
          if (pending) await answerFetch(pending);
        }
      }
      const onError = (error: NodeJS.ErrnoException) =>
        error.code === "ERR_WORKER_OUT_OF_MEMORY" ? resolve("out of memory") : reject(error);
      const onMessage = (event: WorkerEvent) => onEvent(event).catch(reject);
      const onAbort = () => reject(signal?.reason);
      worker.on("message", onMessage).on("error", onError).ref();
      signal?.addEventListener("abort", onAbort);
      stopListening = () => {
        worker.off("message", onMessage).off("error", onError);
        signal?.removeEventListener("abort", onAbort);
      };
      worker.postMessage(job);
    });
  } finally {
    isOver = true;
    clearTimeout(timer);
    stopListening();
    // A worker that waits for work keeps no process alive.
    if (idle) worker.unref();
    else await worker.terminate();
  }
}

function inTurn<T>(task: Task): Promise<Finish<T>> {
  const finish = queue.then(() => perform<T>(task));
  queue = finish.catch(() => {});
  return finish;
}

export const supervisor: Sandbox = {
  async runCode(code, fetch, signal) {
    const logs: string[] = [];
    let readClock = false;
    const { seconds } = code;
    const finish = await inTurn<Ending>({
      job: { code },
      signal,
      hear(event) {
        if (event.type === "log") logs.push(event.line);
        if (event.type === "clock") readClock = true;
        return event.type === "fetch" ? fetch(event.request) : undefined;
      },
    });
    // The interpreter is slower than the platform's, and lays its memory out differently. So both limits are ours.
    const error = finish === "late" ? `the code ran past its timeout of ${seconds} s` : OUT_OF_MEMORY;
    return { ending: typeof finish === "string" ? { kind: "limit", error } : finish.answer, logs, readClock };
  },

  async validate(validation, signal) {
    const finish = await inTurn<SchemaFault[] | string>({ job: { validation }, signal });
    return typeof finish === "string" ? undefined : finish.answer;
  },
};
