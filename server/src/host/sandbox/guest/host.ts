// The functions in this folder run inside the interpreter, which gets them as text.
// So each must stand alone: it may import types, and use nothing else from outside itself.
import type { CodeJob } from "#core";

export type CallName = "log" | "nan" | "result" | "throw" | "lacks" | "fetch" | "intl" | "seed";

/** The guest's one way to call the host. `text` and the result are JSON. */
export type CallOut = (call: CallName, text: string) => string;

export type Names = Pick<CodeJob, "globals" | "consoleMembers">;
export type Input = Pick<CodeJob, "input" | "unknowns" | "clockKeys">;

/** A method call: on a date, a number or a text; or on `Intl`, one of its classes, or an instance made with `settings`. */
export type IntlCall = { readonly method: string; readonly args: unknown[] } & (
  | { readonly receiver: unknown }
  | { readonly name: string; readonly settings?: unknown[] }
);

export type IntlAnswer = { readonly value: unknown } | { readonly error: string; readonly isRange: boolean };
