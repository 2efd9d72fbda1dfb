// Answers the guest's `Intl` and `toLocale…` with this thread's, as they are on a machine in UTC that speaks en-US.
import type { IntlAnswer, IntlCall } from "./guest/host";

type Methods = Record<string, (...args: unknown[]) => unknown>;

const TAGGED: Record<string, (text: string) => unknown> = {
  date: (text) => new Date(Number(text)),
  number: Number,
  bigint: BigInt,
  undefined: () => undefined,
};

const revived = (_key: string, value: { $?: string; text: string } | null) =>
  value?.$ && Object.hasOwn(TAGGED, value.$) ? TAGGED[value.$]?.(value.text) : value;

/** A locale that is not known falls back to the last of the list, and never to the machine's. */
const withDefaults = ([locales, options]: unknown[]) => [
  [...Intl.getCanonicalLocales(locales as string[]), "en-US"],
  { timeZone: "UTC", ...(options as object) },
];

/** Making an `Intl` object takes far longer than using it. */
const made = new Map<string, Methods>();
const MOST_MADE = 32;

function instanceOf(name: string, settings: unknown[]): Methods {
  const key = JSON.stringify([name, settings]);
  const Class = (Intl as unknown as Record<string, new (...args: unknown[]) => Methods>)[name];
  if (!Class || !Object.hasOwn(Intl, name)) throw new TypeError(`Intl.${name} is not a constructor`);
  const instance = made.get(key) ?? new Class(...(name === "Locale" ? settings : withDefaults(settings)));
  if (made.size === MOST_MADE) made.clear();
  made.set(key, instance);
  return instance;
}

const LOCALE_FIELDS = "baseName language script region calendar hourCycle numberingSystem".split(" ");

/** The values that JSON cannot carry. */
function plain(value: unknown): unknown {
  if (value instanceof Intl.Locale)
    return { tag: `${value}`, ...Object.fromEntries(LOCALE_FIELDS.map((name) => [name, Reflect.get(value, name)])) };
  // A segment's `input` is left out, since each would repeat the whole text.
  if (typeof value === "object" && value && "containing" in value)
    return Array.from(value as Intl.Segments, ({ input: _, ...segment }) => segment);
  return value;
}

function invoke(target: unknown, method: string, args: unknown[]): unknown {
  if (method === "constructor" || method.startsWith("_")) throw new TypeError("not a function");
  return (target as Methods)[method]?.(...args);
}

function answer(call: IntlCall): unknown {
  const { method, args } = call;
  if ("receiver" in call) {
    // This gives the same text as `toLocaleString`, which would make a new format for each number.
    if (typeof call.receiver === "number") return invoke(instanceOf("NumberFormat", args), "format", [call.receiver]);
    const at = method === "localeCompare" ? 1 : 0;
    return invoke(call.receiver, method, [...args.slice(0, at), ...withDefaults(args.slice(at))]);
  }
  if (!call.settings) return invoke(call.name ? Reflect.get(Intl, call.name) : Intl, method, args);
  const instance = instanceOf(call.name, call.settings);
  return method ? invoke(instance, method, args) : instance;
}

export function callIntl(json: string): IntlAnswer {
  try {
    return { value: plain(answer(JSON.parse(json, revived))) };
  } catch (error) {
    return { error: (error as Error).message, isRange: error instanceof RangeError };
  }
}
