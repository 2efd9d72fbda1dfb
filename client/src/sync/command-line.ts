// Sync runs in the bundled command line, as a process of its own. So the language server never has the key or a socket.
import { spawn } from "node:child_process";
import { createInterface } from "node:readline";
import { ProgressLocation, window } from "vscode";
import { asPlainNotice } from "#protocol";

export interface Outcome {
  /** Null if it was cancelled. */
  readonly status: number | null;
  readonly stdout: string[];
  readonly stderr: string[];
}

export interface Job {
  readonly title: string;
  readonly bin: string;
  readonly args: readonly string[];
  readonly cwd: string;
  readonly environment: object;
  /** Whether standard output is for the user, as standard error always is. */
  readonly showsResult: boolean;
  log(line: string): void;
}

export function runCommandLine({ title, bin, args, cwd, environment, showsResult, log }: Job): Thenable<Outcome> {
  const options = { title, location: ProgressLocation.Notification, cancellable: true };
  return window.withProgress(options, (progress, cancellation) => {
    const env = { ...process.env, ...environment, ELECTRON_RUN_AS_NODE: "1" };
    const child = spawn(process.execPath, [bin, ...args], { cwd, env, stdio: ["ignore", "pipe", "pipe"] });
    cancellation.onCancellationRequested(() => child.kill());
    const lines = { stdout: [] as string[], stderr: [] as string[] };
    for (const stream of ["stdout", "stderr"] as const) {
      createInterface(child[stream]).on("line", (line) => {
        lines[stream].push(line);
        if (stream === "stdout" && !showsResult) return;
        log(line);
        progress.report({ message: asPlainNotice(line) });
      });
    }
    return new Promise((resolve, reject) => {
      child.once("error", reject).once("close", (status) => resolve({ status, ...lines }));
    });
  });
}
