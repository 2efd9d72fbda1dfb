import type { Ending, FailureKind } from "#core";

export const SOURCE_FILE = "source.ts";

export interface Thrown {
  readonly kind: FailureKind;
  readonly message: string;
  readonly stack?: string;
}

/** The commonest of QuickJS's messages, in the words of V8, which the platform runs. */
const WORDINGS: [RegExp, string][] = [
  [/^cannot read property 'Symbol.iterator' of (undefined|null)$/, "$1 is not iterable"],
  [/^empty array$/, "Reduce of empty array with no initial value"],
  [/^cannot read property ('.*') of (undefined|null)$/s, "Cannot read properties of $2 (reading $1)"],
  [/^cannot set property ('.*') of (undefined|null)$/s, "Cannot set properties of $2 (setting $1)"],
  [/^Date value is NaN$/, "Invalid time value"],
];

const FRAME = new RegExp(`[ (]${SOURCE_FILE}:(\\d+)`);

export function endingOf({ kind, message, stack = "" }: Thrown): Ending {
  const line = FRAME.exec(stack)?.[1];
  const error = WORDINGS.reduce((text, [ours, theirs]) => text.replace(ours, theirs), String(message));
  return { kind, error, line: line === undefined ? undefined : Number(line) };
}
