// What the panel and the page inside it say to each other.
import type { CallPreview, Preview, ProjectMap, Unsaved } from "#protocol";
import type { Choices } from "./choices";

/** The parts of an answer that only the extension needs. Most of them change with every keystroke. */
export const KEPT_BACK = ["now", "replyOwners", "spans", "places", "runs", "draft"] as const;

export type RunView = Omit<Preview, (typeof KEPT_BACK)[number]>;
export type CallView = Omit<CallPreview, (typeof KEPT_BACK)[number]>;

export const isCall = <T extends RunView | CallView>(view: T): view is Extract<T, CallView> => "turns" in view;

/** The page is sent this as a `Delta` from the last one. */
export interface PageState {
  /** The last one that could be made. */
  readonly preview: RunView | CallView | undefined;
  readonly choices: Choices;
  /** Why `preview` is not of the file as it is now. */
  readonly problem?: string;
  readonly unsaved?: Unsaved;
  /** What goes wrong in the scenario that another feature has opened. */
  readonly note?: string;
  /** A newer run is taking its time. */
  readonly isSlow?: boolean;
  /** Only while it is in sight. */
  readonly map?: ProjectMap;
  /** The titles of the buttons that other features add. */
  readonly actions: readonly string[];
  /** The run was opened from a turn of a call. */
  readonly isFromCall: boolean;
}

/** How the user has arranged the page. */
export interface Layout {
  readonly tab: "Values" | "Flow";
  readonly callTab: "Transcript" | "Map";
  /** The outcome's part of the height, in percent. */
  readonly share: number;
  readonly indented: boolean;
  /** The flow has the outcome's room too. */
  readonly enlarged: boolean;
  /** What the model is told is shown as the very text that it gets. */
  readonly exact: boolean;
}

/** What VS Code keeps for the page, and hands to the panel after a reload. */
export interface SavedState {
  readonly choices?: Choices;
  readonly layout?: Layout;
}

/** The messages that change what is run. A `turn` counts from 0 among the turns of a call. */
export type EditMessage =
  | { readonly type: "reset" }
  | { readonly type: "tool"; readonly tool: string }
  | { readonly type: "scenario"; readonly scenario?: string }
  /** `null` leaves the value out, and no value takes the edit back. */
  | { readonly type: "set"; readonly name: string; readonly value?: string | null; readonly turn?: number }
  | { readonly type: "insert"; readonly turn: number; readonly written: string }
  | { readonly type: "remove"; readonly turn: number };

/** Made only while it is in sight. The `details` of a run are its flow, and all of its steps. */
export type CostlyPart = "details" | "map";

export type FromPage =
  | EditMessage
  | { readonly type: "ready" | "save" | "dismiss" | "back" }
  | { readonly type: "inSight"; readonly part?: CostlyPart }
  | { readonly type: "action"; readonly title: string }
  /** `id` is a step's path, or the id of a part of a transcript or of the map. */
  | { readonly type: "reveal"; readonly id: string; readonly thrown?: boolean }
  | { readonly type: "copy" | "openRun"; readonly id: string };
