// A tool, task or agent of the project, with its draft and which of the two has changed.
import { type Fields, merge, type Noun, type Standing, type Subject, type SyncState } from "#core";
import type { Remote } from "../api/talqing";
import type { Local } from "./checkout";
import { digestOf } from "./memory";

export type Item = {
  readonly local: Local;
  /** The file's content as it would be sent. */
  readonly content: Fields;
} & (
  | (Standing & { readonly remote: Remote })
  /** Talqing never had it, or no longer has it. It is `orphaned` if the file has also changed since. */
  | { readonly state: "new" | "deleted" | "orphaned"; readonly remote?: undefined }
  | { readonly state: "broken" | "blocked"; readonly remote?: Remote; readonly reason: string }
);

export type Paired = Item & { readonly remote: Remote };

/** A tool, task or agent as its file has it, as its draft has it, or both. */
export type Sides =
  { readonly local: Local; readonly remote?: Remote } | { readonly local?: undefined; readonly remote: Remote };

/** The file's side, or the draft's if there is no file. */
export const definitionOf = (item: Sides): Local | Remote => (item.local ? item.local : item.remote);

export const nounOf = (item: Sides): Noun => definitionOf(item).resource.noun;

// Each of these is a clause that follows a file's name.
export const BROKEN = "it has a syntax error or a repeated key, which `tooldef check` shows";
export const LACKS_FILE = "a `$file` in it cannot be read or joined, which `tooldef check` shows";
export const HOLDS_KEY = "it spells out the API key. Put that in a secret";

const STATES = {
  same: "unchanged",
  local: "changed here",
  remote: "changed on Talqing",
  both: "conflict: it changed both here and on Talqing",
  behind: "conflict: Talqing has a newer state than this git branch",
  reverted: "conflict: the file has gone back to an earlier state, and Talqing has a later one",
  unknown: "conflict: it differs from Talqing's, and neither `.tooldef/` nor git tells which side changed",
  new: "new, and not on Talqing yet",
  deleted: "deleted on Talqing",
  orphaned: "conflict: it changed here, and was deleted on Talqing",
};

export const describe = (item: Item): string => ("reason" in item ? item.reason : STATES[item.state]);

/** Whether both sides have the item, and the user must choose between them. */
export const isConflict = ({ state }: Item): boolean => ["both", "behind", "reverted", "unknown"].includes(state);

/** The state as `diff --format json` names it. */
export const publicStateOf = ({ state }: Item): SyncState =>
  state === "behind" || state === "reverted" || state === "same" ? "unknown" : state;

export function subjectOf({ local, remote }: { local: Local; remote?: Remote }): Subject {
  const { resource, name = "", file, index, content } = local;
  const digests = { fileDigest: digestOf(content), draftDigest: remote ? digestOf(remote.content) : "" };
  return { noun: resource.noun, name, file: file.name, index, ...digests };
}

/** The draft, without the settings that the file leaves out. */
export const draftOf = ({ local, remote, content }: Paired): Fields => local.resource.narrowed(remote.content, content);

/** Both sides' changes, as they would be sent. */
export function mergeOf(item: Paired, base: Fields, preferred?: "mine" | "theirs") {
  const [{ resource }, mine] = [item.local, item.content];
  return merge({ base: resource.narrowed(base, mine), mine, theirs: draftOf(item) }, resource.tag, preferred);
}

/** For sorting. A new item may want the name that another is giving up, so new items are saved last. */
export const newLast = (a: Sides, b: Sides): number => Number(!a.remote) - Number(!b.remote);
