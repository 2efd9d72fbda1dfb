/** An entry of what `tooldef diff --format json` prints: a tool that differs from its draft. */
export interface ToolDiff {
  readonly file: string;
  readonly name: string;
  readonly state:
    | "same"
    | "local"
    | "remote"
    | "both"
    | "unknown"
    | "new"
    | "deleted"
    | "orphaned"
    | "broken"
    | "blocked";
  /** The state, in words. */
  readonly message: string;
  readonly changes: readonly { readonly path: string; readonly side: "local" | "remote" | "unknown" }[];
  /** The text of the file, as it would be with the draft in it. */
  readonly draft?: string;
}
