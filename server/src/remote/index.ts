// The entry of the bundle that `pull`, `diff` and `push` load, and nothing else does.
import { EXIT, type Exit, ownFault } from "../cli/command";
import { shownPath } from "../cli/terminal";
import { FileError } from "../host/files/files";
import { JobError } from "../service/job";
import { connectionIn } from "./connection";
import { Declined } from "./http";
import { SyncReport } from "./report";
import { SyncRun } from "./session";

export { diff } from "./diff";
export { pull } from "./pull";
export { push } from "./push";

/** Errors end here, since the key must be hidden in them too. */
export async function withSession(work: (session: SyncRun) => Promise<void>): Promise<Exit> {
  const report = new SyncReport(process.env.TALQING_API_KEY?.trim() ?? "");
  try {
    await work(new SyncRun(connectionIn(process.env), report));
  } catch (error) {
    const reason =
      error instanceof JobError || error instanceof Declined
        ? error.message
        : error instanceof FileError
          ? `cannot read ${shownPath(error.path)}: ${error.message}.`
          : ownFault(error);
    report.fail(`tooldef: ${reason}`, EXIT.unable);
  }
  return report.status;
}
