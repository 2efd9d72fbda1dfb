// Stops a job whose address and key work, but lead to another workspace than the one that is meant.
import { LOCK_FILE, type Project } from "#core";
import type { Remote } from "../api/talqing";
import { Stop } from "../report";
import type { Session } from "../session";
import type { Local } from "./checkout";
import type { IdLock } from "./id-lock";
import type { Survey } from "./survey";

export function refuseOtherEnvironment(
  { env, talqing }: Session,
  { environments }: Project["settings"],
  lock: IdLock,
  locals: readonly Local[],
  remotes: readonly Remote[],
): void {
  const own = new Set(lock.ids.values());
  const present = new Set(remotes.flatMap(({ id }) => (own.has(id) ? [] : id)));
  function refuse(workspace: string, advice: string): never {
    const { address, key } = talqing.requests.connection.names;
    throw new Stop(
      "key",
      `${address} and ${key} lead to ${workspace}, so nothing was done. Correct them, or ${advice}.`,
    );
  }

  for (const [name, ids] of lock.sections) {
    if (name === undefined || name === env) continue;
    const found = [...ids].filter(([, id]) => present.has(id));
    // Without `--env`, it does no harm to reach an environment that has the files' own ids and defaults.
    const isAsTheFiles = found.every(([key, id]) => key === id) && !environments.get(name)?.size;
    if (found.length === 0 || (env === undefined && isAsTheFiles)) continue;
    refuse(`the workspace that ${LOCK_FILE} knows as the environment \`${name}\``, "choose that environment");
  }

  // An environment with no ids yet may be a new name for the workspace that the files came from.
  if (env === undefined || own.size === 0 || remotes.some(({ id }) => own.has(id))) return;
  const unnamed = [...locals.flatMap(({ id }) => id ?? []), ...(lock.sections.get(undefined)?.values() ?? [])];
  if (unnamed.some((id) => present.has(id)))
    refuse("the workspace that is used with no environment", `remove \`${env}\` from ${LOCK_FILE}`);
}

/** The key also works in a wrong region, which has none of the project. Saving there would create everything again. */
export function refuseWrongRegion({
  session: { env, talqing, report },
  items,
  lock,
  remotes,
  isNewWorkspace,
}: Survey): void {
  const expected = items.flatMap(({ local }) => [lock.idOf(local), env === undefined ? local.id : undefined]);
  const ids = new Set(expected.filter(Boolean));
  if (!isNewWorkspace || ids.size === 0 || remotes.some(({ id }) => ids.has(id))) return;
  const advice =
    env === undefined ? "name it as an environment in the settings" : `remove \`${env}\` from ${LOCK_FILE}`;
  throw new Stop(
    "address",
    `${talqing.requests.connection.address} knows none of this project's ids, so nothing was saved. Is that the right region, and the right key? If so, ${advice}, or run ${report.command("push --force")}.`,
  );
}
