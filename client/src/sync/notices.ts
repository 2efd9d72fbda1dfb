// What a notice says of a job's result. It leads with what matters most, and Output has the rest.
import { asPlainNotice, type SyncMessage, type SyncResult } from "#protocol";

export interface Notice {
  readonly level: "info" | "warning" | "error";
  readonly text: string;
  /** The message that the notice leads with, if it leads with one. */
  readonly lead?: SyncMessage;
}

const BY_IMPORTANCE: readonly SyncMessage["kind"][] = [
  "conflict",
  "rejected",
  "unable",
  "failed",
  "premature",
  "outdated",
  "empty",
];

/** A message may start with an address or a variable's name, which keep their case. */
export const asSentence = (text: string): string =>
  text.replace(/^[a-z](?=[a-z]* )/, (letter) => letter.toUpperCase()).replaceAll("\n", " · ");

export function noticeOf({ stop, messages, summary, status }: SyncResult): Notice {
  if (stop) return { level: "error", text: asPlainNotice(asSentence(stop.message)) };
  const important = BY_IMPORTANCE.flatMap((wanted) => messages.filter(({ kind }) => kind === wanted));
  const [lead] = important;
  const more = important.length > 1 ? `${important.length - 1} more in Output.` : "";
  const parts = [lead?.text.replaceAll("\n", " · ").replace(/[^.?!]$/, "$&."), more, summary];
  const level = status === "unable" ? "error" : lead ? "warning" : "info";
  return { level, lead, text: asPlainNotice(parts.filter(Boolean).join(" ")) };
}
