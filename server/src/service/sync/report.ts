// Collects what a sync job has to say, and the status that this adds up to.
import {
  counted,
  entry,
  labelOf,
  type Noun,
  type Plan,
  type Subject,
  type SyncMessage,
  type SyncResult,
  type SyncStop,
} from "#core";
import { FileError } from "../../host/files/files";
import { heedSignals } from "../../host/files/write";
import type { Located } from "../findings";
import { type Job, JobError } from "../job";
import type { FileReport } from "../test";

/** Ends the whole job. */
export class Stop extends JobError {
  constructor(
    override readonly cause: SyncStop["cause"],
    message: string,
  ) {
    super(message);
  }
}

/** Talqing turned one request down, and may well take the next. */
export class Declined extends Error {
  constructor(
    readonly status: number,
    message: string,
  ) {
    super(message);
  }
}

/** What a job tells its caller while it runs, so that a job that is killed has still said what it did. */
export type SyncEvent =
  | { readonly message: SyncMessage }
  | { readonly findings: readonly Located[] }
  | { readonly tests: readonly FileReport[] }
  | { readonly plan: Plan };

export class Report {
  readonly messages: SyncMessage[] = [];
  private readonly counts = new Map<Noun, Map<string, number>>();
  /** Set when a file could not be read. The caller has had a note on it. */
  isIncomplete = false;

  constructor(
    private readonly job: Job,
    private readonly listener: ((event: SyncEvent) => void) | undefined,
  ) {}

  get status(): SyncResult["status"] {
    const has = (...kinds: SyncMessage["kind"][]) => this.messages.some(({ kind }) => kinds.includes(kind));
    return this.isIncomplete || has("unable")
      ? "unable"
      : has("conflict", "rejected", "premature", "failed")
        ? "failed"
        : "ok";
  }

  show(event: SyncEvent): void {
    this.listener?.(this.job.secrets.clean(event));
  }

  /** The text is put after the subject's label, if there is a subject. */
  say(kind: SyncMessage["kind"], subject: Subject | undefined, text: string, advice?: string): undefined {
    const message = { kind, subject, advice, text: subject ? `${labelOf(subject)}: ${text}` : text };
    this.messages.push(message);
    this.show({ message });
  }

  /** Counts a tool, task or agent towards the summary. */
  count(noun: Noun, outcome: string): void {
    const counts = entry(this.counts, noun, () => new Map());
    counts.set(outcome, (counts.get(outcome) ?? 0) + 1);
  }

  /** Such as "3 tools: 1 saved, 2 unchanged. 1 agent: 1 unchanged." */
  get tally(): string {
    const sentences = [...this.counts].map(([noun, outcomes]) => {
      const counts = [...outcomes].sort(([, a], [, b]) => a - b);
      const total = counts.reduce((sum, [, count]) => sum + count, 0);
      return `${counted(total, noun)}: ${counts.map(([outcome, count]) => `${count} ${outcome}`).join(", ")}.`;
    });
    return sentences.join(" ");
  }

  /** Does the work for one subject. If a write or a request fails, that is reported, and the other subjects go on. */
  async attempt<T>(about: Subject | string, work: () => T | Promise<T>): Promise<T | undefined> {
    await heedSignals();
    const [subject, label] = typeof about === "string" ? [undefined, about] : [about, labelOf(about)];
    const fail = (kind: SyncMessage["kind"], text: string) =>
      this.say(kind, subject, subject ? text : `${label}: ${text}`);
    try {
      return await work();
    } catch (error) {
      if (error instanceof Stop) throw new Stop(error.cause, `${label}: ${error.message}`);
      if (error instanceof FileError)
        return fail("unable", `cannot write ${this.job.shownPath(error.path)}: ${error.message}.`);
      if (error instanceof Declined) return fail(error.status < 429 ? "rejected" : "unable", error.message);
      throw error;
    }
  }
}
