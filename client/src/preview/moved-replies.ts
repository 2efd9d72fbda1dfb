// Keeps a typed reply with its operation while that operation is being edited.
import { type Edits, type ReplyOwner, replyPrefix } from "#protocol";

/**
 * The new id of each operation that was edited between two previews. An edited operation is one that has gone,
 * while another has come with the same URL, or with the same content but for its URL.
 */
export function changedIds(before: readonly ReplyOwner[], after: readonly ReplyOwner[]): Map<string, string> {
  const onlyIn = (list: readonly ReplyOwner[], other: readonly ReplyOwner[]) => {
    const ids = new Set(other.map(({ id }) => id));
    return new Set(list.filter(({ id }) => !ids.has(id)));
  };
  const [gone, come] = [onlyIn(before, after), onlyIn(after, before)];
  const changes = new Map<string, string>();
  for (const part of ["address", "rest"] as const) {
    for (const old of gone) {
      const successor = [...come].find((each) => each[part] === old[part]);
      if (!successor) continue;
      changes.set(old.id, successor.id);
      gone.delete(old);
      come.delete(successor);
    }
  }
  return changes;
}

/** Moves replies to their new ids. Gives the same object if none of them has moved. */
export function withMovedReplies(edits: Edits, changes: ReadonlyMap<string, string>): Edits {
  let moved = edits;
  for (const [oldId, newId] of changes) {
    const [from, to] = [replyPrefix(oldId), replyPrefix(newId)];
    if (!Object.keys(moved).some((name) => name.startsWith(from))) continue;
    // A reply that a deleted operation has left under the new id must not mix with the one that arrives.
    const kept = Object.entries(moved).filter(([name]) => !name.startsWith(to));
    moved = Object.fromEntries(
      kept.map(([name, text]) => [name.startsWith(from) ? to + name.slice(from.length) : name, text]),
    );
  }
  return moved;
}
