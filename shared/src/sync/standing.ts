// Which side has changed, by what the two last had in common.
import type { Fields } from "../model/value";
import { changesBetween, type Resource } from "./resource";

/** The two sides when they were last in step. They differ only if the platform tidied in a way that we do not know. */
export interface Base {
  readonly local: Fields;
  readonly remote: Fields;
}

/** The side that changed. It is `unknown` where they differ, and nothing is remembered. */
export type Standing = "same" | "local" | "remote" | "both" | "unknown";

export function standingOf(resource: Resource, local: Fields, remote: Fields, base: () => Base | undefined): Standing {
  const differ = (a: Fields, b: Fields) => changesBetween(resource, a, b).length > 0;
  if (!differ(local, remote)) return "same";
  const last = base();
  if (!last) return "unknown";
  const hasRemoteChanged = differ(last.remote, remote);
  if (differ(last.local, local)) return hasRemoteChanged ? "both" : "local";
  return hasRemoteChanged ? "remote" : "same";
}
