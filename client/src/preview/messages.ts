// What the panel and the page inside it say to each other.
import type { Preview, Unsaved } from "#protocol";
import type { Choices } from "./choices";

/** A preview without the parts that only the extension needs. */
export type Picture = Omit<Preview, "now" | "spans" | "curl" | "replyOwners">;

/** The page is sent this as a `Delta` from the last one. */
export interface PageState {
  /** The last good one. */
  readonly preview: Picture | undefined;
  readonly choices: Choices;
  /** Why that picture is not of the file as it is now. */
  readonly problem?: string;
  readonly unsaved?: Unsaved;
  /** A newer run is taking its time. */
  readonly isSlow?: boolean;
}

/** How the user has arranged the page. */
export interface Layout {
  readonly tab: "Values" | "Flow";
  /** The outcome's part of the height, in percent. */
  readonly share: number;
  readonly indented: boolean;
  /** The flow has the outcome's room too. */
  readonly enlarged: boolean;
}

/** What VS Code keeps for the page, and hands to the panel after a reload. */
export interface Kept {
  readonly choices?: Choices;
  readonly layout?: Layout;
}

export type FromPage =
  | { readonly type: "ready" | "save" | "reset" | "dismiss" }
  | { readonly type: "tool"; readonly tool: string }
  | { readonly type: "scenario"; readonly scenario?: string }
  /** `null` leaves the value out, and no value takes the edit back. */
  | { readonly type: "set"; readonly name: string; readonly value?: string | null }
  | { readonly type: "reveal"; readonly path: string; readonly thrown?: boolean }
  | { readonly type: "copy"; readonly path: string };
