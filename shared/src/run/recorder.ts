import type { Fields } from "../model/value";
import type { LabelledText, Request, RunStep } from "./run";
import type { ExternalCall, Reply, World } from "./world";

/** Passes a run's questions to the world, and records what the run does. */
export class Recorder {
  readonly effects: Fields[] = [];
  readonly heard: LabelledText[] = [];
  readonly unanswered: ExternalCall[] = [];
  /** The moment that the clock showed, once something has read it. */
  clock: number | undefined;

  constructor(readonly world: World) {}

  /** Asks the world for a reply. If it has none, the step is assumed to succeed. */
  async ask(record: RunStep, call: ExternalCall): Promise<Reply | undefined> {
    const reply = await this.world.reply(call);
    if (reply) return reply;
    this.unanswered.push(call);
    record.assumption = `step ${record.path} succeeds`;
    return undefined;
  }

  send(record: RunStep, request: Request, kind: "http" | "fetch"): Promise<Reply | undefined> {
    record.sent.push(request);
    return this.ask(record, { kind, path: record.path, request });
  }
}
