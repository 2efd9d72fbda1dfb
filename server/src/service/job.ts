// What every job shares. A job returns data and prints nothing: the command line and the editor show the result.
import { relative, resolve } from "node:path";
import type { Hide, Host } from "#core";
import { type FileError, withSlashes } from "../host/files/files";
import { sandbox } from "../host/sandbox";
import { Secrets } from "./secrets";

/** The job cannot be done. The message is for the user. */
export class JobError extends Error {}

/** Such as "Checked 40 of 200 files". */
export interface Progress {
  readonly verb: string;
  readonly done: number;
  readonly total?: number;
  readonly noun: string;
}

/** What the caller of a job gives it, besides the job's own parameters. */
export interface Caller {
  /** Relative paths start here, in parameters and in results. The default is the working directory. */
  readonly folder?: string;
  readonly signal?: AbortSignal;
  progress?(progress: Progress): void;
  /** A remark for the user that is no part of the result, such as a file that was skipped. */
  note?(message: string): void;
}

/** One run of a job. */
export class Job {
  /** `Targets` adds each file that it reads. Add any other text or value that may hold a credential. */
  readonly secrets = new Secrets();
  /** For text that is about to be cut or split, after which a credential in it could not be recognised. */
  readonly hide: Hide = (text) => this.secrets.hide(text);
  /** What a dry run needs. */
  readonly host: Host;

  constructor(private readonly caller: Caller) {
    this.host = { sandbox, signal: caller.signal };
  }

  absolute(path: string): string {
    return withSlashes(resolve(this.caller.folder ?? "", path));
  }

  /** A path as the user would write it. */
  shownPath(path: string): string {
    return withSlashes(relative(this.caller.folder ?? "", path)) || ".";
  }

  progress(verb: string, done: number, total?: number, noun = "files"): void {
    this.caller.progress?.({ verb, done, total, noun });
  }

  note(message: string): void {
    this.caller.note?.(this.hide(message));
  }

  /** Notes that a file could not be read, or whatever else `action` says. */
  noteFailure({ path, message }: FileError, action = "read"): void {
    this.note(`cannot ${action} ${this.shownPath(path)}: ${message}.`);
  }
}

/**
 * Makes the function that callers use. This is the service's exit: credentials are starred out of the result and of
 * any error. A job that asks its caller a question passes the question through `job.secrets.clean` itself.
 */
export function defineJob<Params, Result>(work: (job: Job, params: Params) => Result | Promise<Result>) {
  return async (params: Params, caller: Caller = {}): Promise<Result> => {
    const job = new Job(caller);
    try {
      return job.secrets.clean(await work(job, params));
    } catch (error) {
      // The reason of an aborted signal cannot be changed, and has nothing of the user's.
      if (error instanceof Error && error !== caller.signal?.reason) {
        error.message = job.hide(error.message);
        error.stack &&= job.hide(error.stack);
      }
      throw error;
    }
  };
}
