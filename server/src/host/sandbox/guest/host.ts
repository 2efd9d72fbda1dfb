// The functions in this folder run inside the interpreter, which gets them as text.
// So each must stand alone: it may import types, and use nothing else from outside itself.
import type { CodeJob } from "#core";

export type CallName = "log" | "result" | "throw" | "lacks" | "fetch" | "intl";

/** What it takes and gives is JSON. */
export type CallOut = (call: CallName, text: string) => string;

export type Names = Pick<CodeJob, "globals" | "consoleMembers">;
export type Input = Pick<CodeJob, "input" | "unknowns" | "clockKeys">;

/** A method of a date, number or text; or of `Intl`, one of its classes, or an instance that has `settings`. */
export type IntlCall = { readonly method: string; readonly args: unknown[] } & (
  | { readonly receiver: unknown }
  | { readonly name: string; readonly settings?: unknown[] }
);

export type IntlAnswer = { readonly value: unknown } | { readonly error: string; readonly isRange: boolean };
