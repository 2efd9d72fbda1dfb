// The worker thread's entry. It loads only what its jobs need.
import { type MessagePort, parentPort, receiveMessageOnPort, workerData } from "node:worker_threads";
import type { Fetched, FetchRequest } from "#core";
import type { Job, WorkerData, WorkerEvent } from "./messages";

const port = parentPort as MessagePort;
const report = (message: WorkerEvent) => port.postMessage(message);

/** Blocks this thread until the supervisor answers, so that the interpreter runs a job in one go. */
function fetch(request: FetchRequest): Fetched {
  const { answers, answered } = workerData as WorkerData;
  Atomics.store(answered, 0, 0);
  report({ type: "fetch", request });
  while (Atomics.load(answered, 0) === 0) Atomics.wait(answered, 0, 0);
  return receiveMessageOnPort(answers)?.message;
}

port.on("message", async (job: Job) => {
  if ("validation" in job) {
    const { validate } = require("./validator") as typeof import("./validator");
    report({ type: "limit", seconds: job.validation.seconds });
    report({ type: "done", answer: validate(job.validation) });
  } else {
    const { runCode } = require("./interpreter") as typeof import("./interpreter");
    report({ type: "done", ...(await runCode(job.code, { report, fetch })) });
  }
});
