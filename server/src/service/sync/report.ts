// Collects what a sync job has to say, and the status that this adds up to.
import {
  counted,
  entry,
  labelOf,
  type Noun,
  type Plan,
  quoted,
  type Subject,
  type SyncMessage,
  type SyncResult,
  type SyncStop,
} from "#core";
import { FileError } from "../../host/files/files";
import { handleHeldSignals } from "../../host/files/write";
import type { Located } from "../findings";
import { type Job, JobError } from "../job";
import type { FileReport } from "../test";
import { type Item, type Sides, subjectOf } from "./survey/item";

/** Ends the whole job. */
export class Stop extends JobError {
  constructor(
    override readonly cause: SyncStop["cause"],
    message: string,
  ) {
    super(message);
  }
}

/** Talqing refused one request. The job goes on with the other files. */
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

/** What a message is about: a tool, task or agent, or anything else by its label. */
type About = Sides | Subject | string;

function named(about: About | undefined): { subject?: Subject; label?: string } {
  if (typeof about !== "object") return { label: about };
  if ("file" in about) return { subject: about, label: labelOf(about) };
  const { local, remote } = about;
  return local ? named(subjectOf({ local, remote })) : { label: `the ${remote.resource.noun} ${remote.name}` };
}

export class Report {
  readonly messages: SyncMessage[] = [];
  private readonly counts = new Map<Noun, Map<string, number>>();
  /** Set when a file could not be read. The caller has had a note on it. */
  isIncomplete = false;

  constructor(
    private readonly job: Job,
    private readonly env: string | undefined,
    private readonly listener: ((event: SyncEvent) => void) | undefined,
  ) {}

  get status(): SyncResult["status"] {
    if (this.isIncomplete || this.countOf("unable") > 0) return "unable";
    return this.countOf("conflict", "rejected", "premature", "failed") > 0 ? "failed" : "ok";
  }

  countOf(...kinds: SyncMessage["kind"][]): number {
    return this.messages.filter(({ kind }) => kinds.includes(kind)).length;
  }

  show(event: SyncEvent): void {
    this.listener?.(this.job.secrets.clean(event));
  }

  /** The text is put after the label of what it is about. */
  say(kind: SyncMessage["kind"], about: About | undefined, text: string, advice?: string): undefined {
    const { subject, label } = named(about);
    const message = { kind, subject, advice, text: label ? `${label}: ${text}` : text };
    this.messages.push(message);
    this.show({ message });
  }

  /** A command for a message to suggest. It works on the job's own environment, and only on the item's file if given. */
  command(words: string, item?: Item): string {
    const path = item?.local.file.name.replace(/^-/, "./-");
    const operands = [...(this.env === undefined ? [] : ["--env", this.env]), ...(path ? [path] : [])];
    const spelt = operands.map((word) => (/^[\p{L}\p{N}_./-]+$/u.test(word) ? word : quoted(word)));
    return `\`${["tooldef", words, ...spelt].join(" ")}\``;
  }

  /** Counts a tool, task or agent towards the summary. */
  count(noun: Noun, outcome: string): undefined {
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
  async attempt<T>(about: About, work: () => T | Promise<T>): Promise<T | undefined> {
    await handleHeldSignals();
    try {
      return await work();
    } catch (error) {
      if (error instanceof Stop) throw new Stop(error.cause, `${named(about).label}: ${error.message}`);
      if (error instanceof FileError)
        return this.say("unable", about, `cannot write ${this.job.shownPath(error.path)}: ${error.message}.`);
      if (error instanceof Declined) return this.say(error.status < 429 ? "rejected" : "unable", about, error.message);
      throw error;
    }
  }

  /** As `attempt`, for work that has no result. Returns whether it succeeded. */
  async succeeds(about: About, work: () => void): Promise<boolean> {
    const isDone = await this.attempt(about, () => {
      work();
      return true;
    });
    return isDone === true;
  }
}
