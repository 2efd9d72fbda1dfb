// A scenario's whole call, as `preview` shows it.
import { platformOf } from "../../dialects";
import type { Fields } from "../../model/value";
import type { FileInProject } from "../../project/file-in-project";
import type { Row } from "../../protocol/preview";
import { rowOf } from "../../run/describe";
import type { Request } from "../../run/run";
import type { Host } from "../../run/world";
import { callsWithGuessedReply, callText } from "../../scenarios/judging/reply-use";
import type { Scenario } from "../../scenarios/scenario";
import type { Hide } from "../../text/credentials";

export interface Transcript {
  /** Why the first turn that fails does so. */
  readonly error: string | null;
  /** The requests whose reply the call builds on, and that the scenario has no reply for. */
  readonly unanswered: readonly string[];
  readonly passages: readonly { readonly title: string; readonly rows: readonly Row[]; readonly error?: string }[];
}

/** Undefined if the file is not that of an agent. */
export async function previewCall(
  file: FileInProject,
  scenario: Scenario,
  host: Host,
  hide: Hide,
): Promise<{ transcript: Transcript; record: Fields; requests: readonly Request[] } | undefined> {
  const { agent, dialect } = file.document;
  const call = agent && dialect && (await platformOf(dialect).calls?.preview(file, scenario, host));
  if (!call) return undefined;
  const { error, passages, runs, record } = call;
  const transcript = {
    error,
    unanswered: runs.flatMap(callsWithGuessedReply).map(callText),
    passages: passages.map(({ lines, ...rest }) => ({ ...rest, rows: lines.map((each) => rowOf(each, hide)) })),
  };
  return { transcript, record, requests: runs.flatMap(({ requests }) => requests) };
}
