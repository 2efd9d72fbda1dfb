// Work that takes time, in the language server. Edits and other requests arrive while it runs.
import { type CancellationToken, LSPErrorCodes, ResponseError } from "vscode-languageserver/node";
import { type Change, type FileEdits, type FileInProject, isRefusal, type Refusal } from "#core";
import { type Caller, Job } from "../service/job";
import { fileEdits, NOT_OURS } from "./requests/answers";
import type { Workspace } from "./workspace";

/** Gives `work` what it passes to a job of the service. The job ends when the client cancels its request. */
export async function cancellable<T>(token: CancellationToken, work: (caller: Caller) => T | Promise<T>): Promise<T> {
  const controller = new AbortController();
  const listener = token.onCancellationRequested(() => controller.abort());
  try {
    if (!token.isCancellationRequested) return await work({ signal: controller.signal });
  } catch (error) {
    if (!controller.signal.aborted) throw error;
  } finally {
    listener.dispose();
  }
  throw new ResponseError(LSPErrorCodes.RequestCancelled, "The run was cancelled.");
}

/** Runs `work` on a snapshot of a file and its project, so that no edit disturbs it. For a file that is not ours, `otherwise`. */
export const onSnapshot = <T, U>(
  workspace: Workspace,
  uri: string,
  token: CancellationToken,
  otherwise: U,
  work: (file: FileInProject, job: Job) => T | Promise<T>,
): Promise<T | U> =>
  cancellable<T | U>(token, (caller) => {
    const file = workspace.inProject(uri);
    return file ? work(file.snapshot(), new Job(caller)) : otherwise;
  });

/** The same for work that gives an edit. If the file to edit has changed meanwhile, the work is done again. */
export async function editOnSnapshot(
  workspace: Workspace,
  uri: string,
  token: CancellationToken,
  work: (file: FileInProject, job: Job) => Promise<Change | Refusal>,
): Promise<FileEdits | Refusal> {
  workspace.lookAgain();
  const answer = await onSnapshot(workspace, uri, token, NOT_OURS, async (file, job) => {
    const change = await work(file, job);
    if (isRefusal(change)) return change;
    workspace.lookAgain();
    const path = change.path ?? file.document.path;
    return workspace.inProject(uri)?.textAt(path) === file.textAt(path)
      ? fileEdits(workspace, file.project, change)
      : undefined;
  });
  return answer ?? editOnSnapshot(workspace, uri, token, work);
}
