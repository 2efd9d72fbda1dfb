// **Send** in the panel. The user approves each method and origin once, and gives the secrets for that origin.
import {
  type Destination,
  type FileInProject,
  formValuesOf,
  fullText,
  groupBy,
  hostNote,
  isRefusal,
  type PreviewChoice,
  type Refusal,
  SEND_CANCELLED,
  type SendApproval,
  type SendOutcome,
  type SendQuestion,
  SendStopped,
  select,
} from "#core";
import type { Job } from "../job";
import { sendForReal } from "./sending";

const keyOf = ({ method, origin }: Destination) => `${method} ${origin}`;

/** One entry for each method and origin, with all the secrets that go there. */
const merged = (destinations: readonly Destination[]): Destination[] =>
  [...groupBy(destinations, keyOf).values()].map((same) => ({
    ...(same[0] as Destination),
    secrets: [...new Set(same.flatMap(({ secrets }) => secrets))],
  }));

export async function sendFromPanel(
  job: Job,
  file: FileInProject,
  choice: PreviewChoice,
  ask: (question: SendQuestion) => Promise<SendApproval>,
): Promise<SendOutcome | Refusal> {
  const selection = select(file, choice);
  if (isRefusal(selection)) return selection;
  job.secrets.addText(fullText(file.document.syntax));
  const approved = new Map<string, ReadonlyMap<string, string>>();

  const askFor = async (destinations: readonly Destination[]): Promise<void> => {
    const notes = [...new Set(destinations.flatMap((each) => hostNote(each, selection) ?? []))];
    const approval = await ask(job.secrets.clean({ destinations, notes }));
    if (!approval) throw new SendStopped(SEND_CANCELLED);
    for (const [index, each] of destinations.entries()) {
      const given = each.secrets.map((name, at) => [name, approval[index]?.[at] ?? ""] as const);
      approved.set(keyOf(each), new Map([...(approved.get(keyOf(each)) ?? []), ...given]));
    }
  };

  const live = await sendForReal(job, file, selection, {
    advice: "Type a value into the form",
    async prepare({ destinations }) {
      if (destinations.length > 0) await askFor(merged(destinations));
      return new Map([...approved.values()].flatMap((secrets) => [...secrets]));
    },
    async approve(destination) {
      // A real reply can lead the run to a request that the dry run did not make.
      const known = approved.get(keyOf(destination));
      if (!known || destination.secrets.some((name) => !known.has(name))) await askFor([destination]);
      return approved.get(keyOf(destination)) as ReadonlyMap<string, string>;
    },
  });
  const outcome = {
    sent: live.exchanges.map(({ sent }) => sent),
    stopped: live.run instanceof SendStopped ? live.run.message : undefined,
    disagreements: live.exchanges.flatMap(({ disagreements }) => disagreements),
  };
  return { ...job.secrets.clean(outcome), values: formValuesOf(selection, live, job.hide) };
}
