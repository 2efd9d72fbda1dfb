// Lets one sync job at a time work on a project.
import { pathIn, type SyncRequest } from "#core";
import { FileError } from "../../host/files/files";
import { PrivateFolder } from "../../host/files/private-folder";
import type { Job } from "../job";
import { Targets } from "../targets";
import { Stop } from "./report";
import { pullsEverything } from "./session";
import { MEMORY_FOLDER } from "./survey/memory";

const SECONDS_TO_WAIT = 10;

/** Runs `work` while no other sync job works on any of the projects that the request is about. */
export async function exclusively<T>(job: Job, request: SyncRequest, work: () => Promise<T>): Promise<T> {
  const folders = new Targets(job, request.paths).projectFolders();
  const releases: (() => void)[] = [];
  let hasWaited = false;
  try {
    // Every process takes its locks in the same order, so no two processes wait for each other.
    for (const folder of pullsEverything(request) ? folders.slice(0, 1) : folders.sort()) {
      const onWait = () => {
        if (!hasWaited) job.note("waiting for another tooldef command that works on this project.");
        hasWaited = true;
      };
      const lock = await new PrivateFolder(pathIn(folder, MEMORY_FOLDER))
        .lock(SECONDS_TO_WAIT, onWait)
        .catch((error) => {
          if (!(error instanceof FileError)) throw error;
          // A checkout that cannot be written to can still be compared.
          if (request.job === "diff") return () => {};
          throw new Stop("other", `cannot write ${job.shownPath(error.path)}: ${error.message}.`);
        });
      if (typeof lock === "number")
        throw new Stop(
          "other",
          `another tooldef command (process ${lock}) is working on this project. Run this again when it has ended.`,
        );
      releases.push(lock);
    }
    return await work();
  } finally {
    for (const release of releases) release();
  }
}
