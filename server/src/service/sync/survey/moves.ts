// The lock knows a file with no `id` by its path. This finds where such a file has gone when its name cannot tell:
// it was moved and renamed in one step, or another file has taken its path.
import { type Fields, fingerprint, groupBy, isInStep, type Resource } from "#core";
import type { Remote } from "../api/talqing";
import type { Local } from "./checkout";
import type { IdLock } from "./id-lock";
import type { Translation } from "./translation";

interface Move {
  readonly local: Local;
  readonly draft: Remote;
}

/**
 * `locals` and `remotes` are all of one kind, and are not paired yet. A file is followed only if it equals the draft
 * in all but its name, and no other file or draft fits as well. A looser guess could overwrite an unrelated tool.
 */
export function movesIn(
  resource: Resource,
  locals: readonly Local[],
  remotes: readonly Remote[],
  lock: IdLock,
  translation: Translation,
): Move[] {
  const drafts = new Map(remotes.map((remote) => [remote.id, remote]));
  const lockedDraftOf = (local: Local) => drafts.get(lock.idOf(local) ?? "");
  const holders = new Map(locals.map((local) => [lockedDraftOf(local), local]));
  const fileNames = new Set(locals.map(({ name }) => name));
  const draftNames = new Set<string | undefined>(remotes.map(({ name }) => name));
  const comparable = (content: Fields) => new Map(translation.readable(resource, content)).set("name", "");
  // Only the fields that no file can leave to Talqing, so that a file and its draft get the same key.
  const keyOf = (content: Fields) => fingerprint(resource.narrowed(comparable(content), new Map()));
  const strays = groupBy(
    locals.filter((local) => !local.id && local.isPlain && lockedDraftOf(local)?.name !== local.name),
    (local) => keyOf(translation.outgoing(local)),
  );

  const moves = [...new Set(lock.ids.values())].flatMap((id): Move[] => {
    const draft = drafts.get(id);
    const holder = draft && holders.get(draft);
    if (!draft || holder?.id || holder?.name === draft.name) return [];
    const mayBeRenamed = (local: Local) =>
      !holder && !fileNames.has(draft.name) && !draftNames.has(local.name) && !lockedDraftOf(local);
    return (strays.get(keyOf(draft.content)) ?? [])
      .filter((local) => local.name === draft.name || mayBeRenamed(local))
      .filter((local) => isInStep(resource, comparable(draft.content), comparable(translation.outgoing(local))))
      .map((local) => ({ local, draft }));
  });
  const [byFile, byDraft] = [groupBy(moves, ({ local }) => local.place), groupBy(moves, ({ draft }) => draft.id)];
  return moves.filter(
    ({ local, draft }) => byFile.get(local.place)?.length === 1 && byDraft.get(draft.id)?.length === 1,
  );
}
