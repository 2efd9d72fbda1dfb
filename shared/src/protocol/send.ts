// **Send** in the panel: the extension starts it, and the server asks back before anything leaves.
import type { Refusal } from "./common";
import type { Edits, PreviewChoice } from "./preview";

/** Where a request goes, and the secrets that go with it. */
export interface Destination {
  readonly method: string;
  /** The scheme, host and port. A secret that is part of them stands as `<secret:NAME>`. */
  readonly origin: string;
  readonly secrets: readonly string[];
}

/** A request that was really sent. */
export interface SentRequest {
  /** The path of its step. */
  readonly step: string;
  readonly method: string;
  readonly url: string;
  /** Undefined if no reply came, and `error` then says why. */
  readonly status?: number;
  readonly error?: string;
  readonly milliseconds: number;
}

/** The server's question to the extension. */
export const APPROVE_SEND = "tooldef/approveSend";

export interface SendQuestion {
  readonly destinations: readonly Destination[];
  /** Sentences that the user should read first. */
  readonly notes: readonly string[];
}

/** For each of the destinations, the values of its secrets, in their order. `null` if the user declines. */
export type SendApproval = readonly (readonly string[])[] | null;

/** The reason why a run was stopped, where the user declined. */
export const SEND_CANCELLED = "it was cancelled";

export interface SendOutcome {
  readonly sent: readonly SentRequest[];
  /** Why the run was stopped before its end, as a clause. */
  readonly stopped?: string;
  /** The replies that came, as values of the panel's form. */
  readonly values: Edits;
  /** Where they disagree with the scenario's replies, a sentence each. */
  readonly disagreements: readonly string[];
}

export interface SendRequests {
  "tooldef/send": [{ readonly uri: string } & PreviewChoice, SendOutcome | Refusal];
}
