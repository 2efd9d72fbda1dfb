// The entry of the thread that explores. It searches one project at a time.
import { type MessagePort, parentPort } from "node:worker_threads";
import { entry } from "#core";
import { ChangeExplorer, type ProjectTexts } from "../../service/explore-changes";
import type { FromWorker, ToWorker } from "./messages";

const port = parentPort as MessagePort;
/** Both are by the project's folder. */
const explorers = new Map<string, ChangeExplorer>();
const searches = new Map<string, AbortController>();
let queue = Promise.resolve();

async function search(texts: ProjectTexts, signal: AbortSignal): Promise<Omit<FromWorker, "id">> {
  try {
    signal.throwIfAborted();
    const explorer = entry(explorers, texts.folder, () => new ChangeExplorer(texts));
    return { findings: await explorer.explore(texts, { signal }) };
  } catch (error) {
    return signal.aborted ? {} : { error: (error as Error).stack };
  }
}

port.on("message", (message: ToWorker) => {
  const folder = "forget" in message ? message.forget : message.texts.folder;
  searches.get(folder)?.abort();
  if ("forget" in message) return void explorers.delete(folder);
  const controller = new AbortController();
  searches.set(folder, controller);
  queue = queue.then(async () => {
    port.postMessage({ id: message.id, ...(await search(message.texts, controller.signal)) } satisfies FromWorker);
  });
});
