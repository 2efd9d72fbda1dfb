// A keystroke changes little of a large preview, and messages to the page are slow. So only the changes are sent.

type Parts = Record<string, unknown>;

/** A new value, or the changes to some parts of the old one. */
export type Delta = { readonly value?: unknown } | { readonly parts: Record<string, Delta> };

const hasParts = (value: unknown): value is Parts => typeof value === "object" && value !== null;

/** Undefined if the two values are equal. */
export function deltaOf(before: unknown, after: unknown): Delta | undefined {
  if (!hasParts(before) || !hasParts(after)) return before === after ? undefined : { value: after };
  if (Array.isArray(before) !== Array.isArray(after) || before.length !== after.length) return { value: after };
  let parts: Record<string, Delta> | undefined;
  for (const key of Object.keys({ ...before, ...after })) {
    const delta = deltaOf(before[key], after[key]);
    if (delta) parts = Object.assign(parts ?? {}, { [key]: delta });
  }
  return parts && { parts };
}

/** Applies a delta. Each part that did not change stays the same object, so the page need not draw it again. */
export function withDelta<T>(before: T, delta: Delta): T {
  if (!("parts" in delta)) return delta.value as T;
  const after = (Array.isArray(before) ? [...before] : { ...before }) as Parts;
  for (const [key, part] of Object.entries(delta.parts)) {
    after[key] = withDelta(after[key], part);
    if (after[key] === undefined) delete after[key];
  }
  return after as T;
}
