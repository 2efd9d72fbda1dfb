// Matches files with the platform's tools, tasks or agents.
import { groupBy } from "../collections";
import type { Copy } from "./resource";

export interface Pair<L, R> {
  readonly local: L;
  readonly remote?: R;
  /** Another file with the same id or name. This file is then not synced, since the draft could be the other's. */
  readonly rival?: { readonly local: L; readonly by: "id" | "name" };
}

/** One way to match: a file and a draft belong together if they have the same key. */
export interface Matcher<L, R> {
  readonly by: "id" | "name";
  local(local: L): string | undefined;
  remote(remote: R): string | undefined;
}

/** Tries each matcher in turn on what is still unmatched. */
export function pair<L extends Copy, R extends Copy>(
  locals: readonly L[],
  remotes: readonly R[],
  matchers: readonly Matcher<L, R>[],
): { pairs: Pair<L, R>[]; unpaired: R[] } {
  const pairs = new Map<L, Pair<L, R>>();
  const unpaired = new Set(remotes);
  const rivalOf = (local: L, others: readonly L[] | undefined, by: "id" | "name") => {
    const other = others?.find((each) => each !== local);
    return other && { local: other, by };
  };

  for (const matcher of matchers) {
    const waiting = locals.filter((local) => !pairs.has(local) && matcher.local(local));
    const groups = groupBy(waiting, (local) => matcher.local(local) ?? "");
    for (const remote of groups.size > 0 ? unpaired : []) {
      const key = matcher.remote(remote) ?? "";
      const claimants = groups.get(key);
      if (!claimants) continue;
      groups.delete(key);
      unpaired.delete(remote);
      // A file that was copied to start a new tool still has the id. Only the original has the name too.
      const named = claimants.filter(({ name }) => name === remote.name);
      for (const local of claimants) {
        const isOriginal = named.length === 1 && named[0] === local;
        pairs.set(local, { local, remote, rival: isOriginal ? undefined : rivalOf(local, claimants, matcher.by) });
      }
    }
  }

  const sharing = (by: "id" | "name") => {
    const groups = groupBy(locals, (local) => local[by] ?? "");
    return (local: L) => rivalOf(local, local[by] ? groups.get(local[by]) : undefined, by);
  };
  const [sameName, sameId] = [sharing("name"), sharing("id")];
  return {
    pairs: locals.map((local) => pairs.get(local) ?? { local, rival: sameName(local) ?? sameId(local) }),
    unpaired: [...unpaired],
  };
}
