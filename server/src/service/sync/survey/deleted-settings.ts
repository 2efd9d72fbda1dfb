// Finds the settings that have been deleted from an agent's or a task's file, and that Talqing still has.
import { changesBetween, type Fields, isInStep, isSame, type Past } from "#core";
import type { Paired } from "./item";

export interface DeletedSettings {
  readonly paths: readonly string[];
  /** The file's content when it still had them. */
  readonly from: Fields;
}

/** How far back to look without a memory: HEAD, its parent, and the last two commits that changed the file. */
const RECENT_VERSIONS = 4;

function formerContent({ local, remote, content }: Paired, past: Past): Fields | undefined {
  if (past.onBranch) return past.onBranch.file;
  let count = 0;
  for (const version of past.commits) {
    if (!isSame(version, content) && isInStep(local.resource, remote.content, version)) return version;
    if (++count === RECENT_VERSIONS) break;
  }
  return undefined;
}

export function deletedSettingsOf(item: Paired, pastOf: () => Past): DeletedSettings | undefined {
  const { resource } = item.local;
  const from = resource.noun === "tool" ? undefined : formerContent(item, pastOf());
  if (!from) return undefined;
  const draftFor = (file: Fields) => resource.narrowed(item.remote.content, file);
  const paths = changesBetween(resource, draftFor(from), draftFor(item.content)).flatMap(({ path, before, after }) =>
    after === undefined && before !== null ? path.join(".") : [],
  );
  return paths.length > 0 ? { paths, from } : undefined;
}
