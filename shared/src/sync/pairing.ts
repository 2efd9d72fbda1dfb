// Which file is which of the platform's tools.
import { groupBy } from "../collections";
import type { Copy } from "./resource";

export interface Pair<L, R> {
  readonly local: L;
  readonly remote?: R;
  /** Another file has the same id or name, so there is no telling which is meant. */
  readonly rival?: { readonly local: L; readonly by: "id" | "name" };
}

/** Pairs by id, and failing that by name. `formerName` is the name that a remote one had when it was last in step. */
export function pair<L extends Copy, R extends Copy>(
  locals: readonly L[],
  remotes: readonly R[],
  formerName: (remote: R) => string | undefined,
): { pairs: Pair<L, R>[]; unpaired: R[] } {
  const pairs = new Map<L, Pair<L, R>>();
  const unpaired = new Set(remotes);
  const waiting = (by: "id" | "name") =>
    groupBy(
      locals.filter((local) => local[by] && !pairs.has(local)),
      (local) => local[by] ?? "",
    );
  const rivalOf = (local: L, others: readonly L[], by: "id" | "name") => {
    const other = others.find((each) => each !== local);
    return other && { local: other, by };
  };

  function claim(by: "id" | "name", keyOf: (remote: R) => string | undefined): void {
    const groups = waiting(by);
    for (const remote of groups.size > 0 ? unpaired : []) {
      const key = keyOf(remote) ?? "";
      const claimants = groups.get(key);
      if (!claimants) continue;
      groups.delete(key);
      unpaired.delete(remote);
      // A file that was copied to start a new tool still has the id, and the original has the name too.
      const named = claimants.filter(({ name }) => name === remote.name);
      for (const local of claimants) {
        const isOriginal = named.length === 1 && named[0] === local;
        pairs.set(local, { local, remote, rival: isOriginal ? undefined : rivalOf(local, claimants, by) });
      }
    }
  }

  claim("id", ({ id }) => id);
  claim("name", ({ name }) => name);
  claim("name", formerName);
  const namesakes = groupBy(locals, ({ name = "" }) => name);
  const alone = (local: L) => ({
    local,
    rival: rivalOf(local, (local.name && namesakes.get(local.name)) || [], "name"),
  });
  return { pairs: locals.map((local) => pairs.get(local) ?? alone(local)), unpaired: [...unpaired] };
}
