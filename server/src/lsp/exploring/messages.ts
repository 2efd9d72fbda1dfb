// What the server and its exploring thread say to each other.
import type { CallFinding, ProjectTexts } from "../../service/explore-changes";

/** Each message about a project cancels the search of that project that is under way. */
export type ToWorker = { readonly id: number; readonly texts: ProjectTexts } | { readonly forget: string };

/** Every request gets one answer. That of a cancelled search has neither findings nor an error. */
export interface FromWorker {
  readonly id: number;
  readonly findings?: readonly CallFinding[];
  readonly error?: string;
}
