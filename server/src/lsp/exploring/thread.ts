import { join } from "node:path";
import type { Worker } from "node:worker_threads";
import type { ProjectTexts } from "../../service/explore-changes";
import type { FromWorker, ToWorker } from "./messages";

/** A warm thread answers in a fraction of the time. One that has had no work for this long gives its memory back. */
const IDLE_MS = 10 * 60_000;

type Answer = Omit<FromWorker, "id">;

/** The thread that explores. It is started by the first search. */
export class ExploringThread {
  private worker: Worker | undefined;
  private readonly waiting = new Map<number, (answer: Answer) => void>();
  private idle: NodeJS.Timeout | undefined;
  private count = 0;

  private start(): Worker {
    const { Worker } = require("node:worker_threads") as typeof import("node:worker_threads");
    const worker = new Worker(join(__dirname, "exploring-worker.js"));
    worker.on("message", ({ id, ...answer }: FromWorker) => {
      this.waiting.get(id)?.(answer);
      this.waiting.delete(id);
      if (this.waiting.size === 0) this.idle = setTimeout(() => this.stop(), IDLE_MS).unref();
    });
    worker.on("error", (error) => this.worker === worker && this.stop({ error: error.stack })).unref();
    return worker;
  }

  explore(texts: ProjectTexts): Promise<Answer> {
    clearTimeout(this.idle);
    this.worker ??= this.start();
    const id = ++this.count;
    this.worker.postMessage({ id, texts } satisfies ToWorker);
    return new Promise((resolve) => this.waiting.set(id, resolve));
  }

  forget(folder: string): void {
    this.worker?.postMessage({ forget: folder } satisfies ToWorker);
  }

  /** Ends the thread, and gives `answer` to each search that was under way. */
  stop(answer: Answer = {}): void {
    void this.worker?.terminate();
    this.worker = undefined;
    for (const resolve of this.waiting.values()) resolve(answer);
    this.waiting.clear();
  }
}
