// What the panel and the page inside it say to each other.
import type { Preview, PreviewChoice } from "#protocol";

/** The spans move with every keystroke, and stay with the panel. */
export type Picture = Omit<Preview, "spans">;

/** The page is sent this as a `Delta` from the last one. */
export interface PageState {
  /** The last good one. */
  readonly preview: Picture | undefined;
  readonly values: PreviewChoice["values"];
  /** Why that picture is not of the file as it is now. */
  readonly problem?: string;
}

export type FromPage =
  | { readonly type: "ready" }
  | { readonly type: "choose"; readonly tool: string; readonly scenario?: string }
  | { readonly type: "set"; readonly name: string; readonly value: string }
  | { readonly type: "reveal"; readonly path: string }
  | { readonly type: "copy"; readonly path: string }
  | { readonly type: "save" };
