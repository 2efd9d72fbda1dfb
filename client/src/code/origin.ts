// Where a draft came from, and how that follows the tool as it changes. Nothing here needs VS Code.
import type { CodeAnchor } from "#protocol";

export interface Origin {
  /** The URI of the tool's file. */
  readonly tool: string;
  readonly anchor: CodeAnchor;
}

/** Each draft is a folder in here, in the storage of whichever window made it. */
export const DRAFTS_FOLDER = "code";

const IN_STORAGE = new RegExp(
  `/(?:globalStorage|workspaceStorage/[^/]+)/([^/]+)/${DRAFTS_FOLDER}/[0-9a-f]{8}/[^/]+(?<!\\.d)\\.ts$`,
);

export const isDraftPath = (path: string, extensionId: string): boolean =>
  IN_STORAGE.exec(path)?.[1]?.toLowerCase() === extensionId.toLowerCase();

/** The origin after `length` characters of the tool, from `start` on, have given way to `inserted` others. */
export function afterEdit(origin: Origin, start: number, length: number, inserted: number): Origin {
  const { offset } = origin.anchor;
  if (offset === undefined || start > offset) return origin;
  return {
    ...origin,
    anchor: { ...origin.anchor, offset: start + length <= offset ? offset + inserted - length : undefined },
  };
}

/** The origin after a file or a folder has moved. */
export const afterMove = (origin: Origin, from: string, to: string): Origin =>
  `${origin.tool}/`.startsWith(`${from}/`) ? { ...origin, tool: to + origin.tool.slice(from.length) } : origin;

export const isSameOperation = ({ tool, anchor }: Origin, other: Origin): boolean =>
  tool === other.tool &&
  anchor.source === other.anchor.source &&
  (anchor.offset === other.anchor.offset || (anchor.twins === 1 && other.anchor.twins === 1));

/** Reads an origin that was saved on disk. The tool may have changed since, so the offset is dropped. */
export function restored(kept: unknown): Origin | undefined {
  const { tool, anchor } = (kept ?? {}) as Partial<Origin>;
  return typeof tool === "string" && typeof anchor?.source === "string" && typeof anchor.annotation !== "string"
    ? { tool, anchor: { ...anchor, offset: undefined } }
    : undefined;
}
