// A sync job runs in a process of its own, so that the language server never has a key or opens a socket.
import { fork } from "node:child_process";
import type { SyncOrder, SyncReply, SyncResult } from "#protocol";
import { showingProgress } from "../progress";

export interface JobProcess {
  readonly title: string;
  /** The path of `dist/sync-worker.js`. */
  readonly script: string;
  readonly cwd: string;
  readonly order: SyncOrder;
  log(line: string): void;
}

/** Undefined if the user cancels the job. */
export function runInProcess({ title, script, cwd, order, log }: JobProcess): Promise<SyncResult | undefined> {
  return showingProgress(title, (cancellation, report) => {
    const env = { ...process.env, ELECTRON_RUN_AS_NODE: "1" };
    const child = fork(script, { cwd, env, execArgv: [], stdio: ["ignore", "ignore", "pipe", "ipc"] });
    cancellation.onCancellationRequested(() => child.kill());
    child.stderr?.on("data", (chunk) => log(String(chunk)));
    child.send(order);
    return new Promise((resolve, reject) => {
      let result: SyncResult | undefined;
      child.on("message", (reply: SyncReply) => {
        if ("result" in reply) result = reply.result;
        else if ("log" in reply) log(reply.log);
        else report(reply.progress);
      });
      child.once("error", reject).once("close", () => {
        const stop = { cause: "other", message: "the job ended unexpectedly. This is a fault in tooldef." } as const;
        const crash = { status: "unable", messages: [], summary: "", stop } as const;
        resolve(result ?? (cancellation.isCancellationRequested ? undefined : crash));
      });
    });
  });
}
