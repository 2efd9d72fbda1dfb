import type { Span } from "../syntax/node";

export interface Segment extends Span {
  readonly key: string;
}

/** The keys of a dotted path into a result, and their places in it. White space around it and empty keys do not count. */
export function segmentsOf(path: string): Segment[] {
  const lead = path.length - path.trimStart().length;
  return [...path.trim().matchAll(/[^.]+/g)].map(({ 0: key, index }) => ({
    key,
    start: lead + index,
    end: lead + index + key.length,
  }));
}

export const keysOfPath = (path: string): string[] => path.trim().split(".").filter(Boolean);
