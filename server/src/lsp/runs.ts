import { type CancellationToken, LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import type { Host } from "#core";
import { sandbox } from "../host/sandbox";

/** The dry runs that are under way. They wait on the sandbox, so edits and other requests arrive meanwhile. */
export class Runs {
  private readonly underWay = new Set<AbortController>();

  /** An edit uses up the trees that a run reads, so each stops, and starts again on the new text. */
  edited(): void {
    for (const controller of this.underWay) controller.abort();
  }

  /** `work` must look its files up anew each time that it is called. */
  async perform<T>(token: CancellationToken, work: (host: Host) => T | Promise<T>): Promise<T> {
    while (!token.isCancellationRequested) {
      const controller = new AbortController();
      const listener = token.onCancellationRequested(() => controller.abort());
      this.underWay.add(controller);
      try {
        return await work({ sandbox, signal: controller.signal });
      } catch (error) {
        if (!controller.signal.aborted) throw error;
      } finally {
        this.underWay.delete(controller);
        listener.dispose();
      }
    }
    throw new ResponseError(LSPErrorCodes.RequestCancelled, "The run was cancelled.");
  }
}
