// Runs sync jobs for the commands. A wrong address or key is asked for again, and the job is tried again.
import { type ExtensionContext, type OutputChannel, window } from "vscode";
import type { SyncRequest, SyncResult } from "#protocol";
import { Accounts } from "./account";
import type { Place } from "./environments";
import { runInProcess } from "./job-process";
import { asSentence } from "./notices";

const TITLES: Record<SyncRequest["job"], string> = {
  diff: "Comparing with Talqing",
  conflict: "Comparing with Talqing",
  pull: "Pulling from Talqing",
  push: "Pushing to Talqing",
  publish: "Publishing on Talqing",
  deploy: "Deploying to Talqing",
};

export class Runner {
  readonly accounts: Accounts;
  readonly output: OutputChannel = window.createOutputChannel("tooldef: Talqing");

  constructor(private readonly context: ExtensionContext) {
    this.accounts = new Accounts(context.secrets);
    context.subscriptions.push(this.output);
  }

  /** Undefined if the user cancels the job, or gives no address or key for it. */
  async run(place: Place, request: SyncRequest): Promise<SyncResult | undefined> {
    const account = await this.accounts.of(place);
    if (!account) return undefined;
    const { folder, env } = place;
    const title = TITLES[request.job] + (env === undefined ? "" : ` (${env})`);
    const log = (line: string) => this.output.appendLine(line);
    log(`\n${title}, in ${folder.fsPath}`);
    const script = this.context.asAbsolutePath("dist/sync-worker.js");
    const order = { request: { ...request, env }, ...account };
    const result = await runInProcess({ title, script, cwd: folder.fsPath, order, log });
    if (!result) return undefined;
    const { stop, summary } = result;
    log(stop?.message ?? summary);
    if (!stop || stop.cause === "other") return result;
    const reason = asSentence(stop.message);
    const hasNewAnswer = await (stop.cause === "key"
      ? this.accounts.askForKey(place, reason)
      : this.accounts.askForAddress(place, reason));
    return hasNewAnswer ? this.run(place, request) : result;
  }
}
