export const EXIT = { ok: 0, failed: 1, unable: 2 } as const;
export type Exit = (typeof EXIT)[keyof typeof EXIT];

export const ownFault = (error: unknown): string => `this is a fault in tooldef, and not in your files: ${error}`;

export interface Option {
  readonly doc: string;
  /** What the help calls the option's value. An option with no `value` and no `choices` is a switch. */
  readonly value?: string;
  /** The first is the default. */
  readonly choices?: readonly string[];
  readonly multiple?: boolean;
}

export type Values = Record<string, string | boolean | (string | boolean)[] | undefined>;

export interface Command {
  readonly name: string;
  /** Such as `FILE`, which must be given, or `[PATH…]`. */
  readonly operand: string;
  readonly doc: string;
  readonly example: string;
  readonly options: Readonly<Record<string, Option>>;
  run(operands: string[], values: Values): Exit | Promise<Exit>;
}

export const formatOption = (formats: object): Option => ({
  doc: "How to print the result.",
  choices: Object.keys(formats),
});
