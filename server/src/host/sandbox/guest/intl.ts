import type { CallOut, IntlAnswer, IntlCall } from "./host";

/** QuickJS has no `Intl`. This replacement keeps only each instance's settings, and asks the host for every answer. */
export function installIntl(host: CallOut): void {
  const METHODS = {
    Collator: ["compare"],
    DateTimeFormat: ["format", "formatToParts", "formatRange", "formatRangeToParts"],
    DisplayNames: ["of"],
    ListFormat: ["format", "formatToParts"],
    NumberFormat: ["format", "formatToParts", "formatRange", "formatRangeToParts"],
    PluralRules: ["select", "selectRange"],
    RelativeTimeFormat: ["format", "formatToParts"],
    Segmenter: ["segment"],
  };

  function tagged(this: Record<string, unknown>, key: string, json: unknown): unknown {
    const value = this[key];
    if (value instanceof Date) return { $: "date", text: `${value.getTime()}` };
    if (value instanceof Locale) return `${value}`;
    if (value instanceof Set) return [...value];
    const isLost = typeof value === "number" || typeof value === "bigint" || value === undefined;
    return isLost ? { $: typeof value, text: Object.is(value, -0) ? "-0" : `${value}` } : json;
  }

  // Taken now, since `prepare` replaces the globals with classes that mark an error as the author's.
  const errors = { range: RangeError, type: TypeError };

  function call(request: IntlCall): unknown {
    const answer: IntlAnswer = JSON.parse(host("intl", JSON.stringify(request, tagged)));
    if ("error" in answer) throw new (answer.isRange ? errors.range : errors.type)(answer.error);
    return answer.value;
  }

  class Locale {
    declare tag: string;
    constructor(...settings: unknown[]) {
      Object.assign(this, call({ name: "Locale", settings, method: "", args: [] }));
    }
    private changed(method: string) {
      return new Locale((call({ name: "Locale", settings: [this.tag], method, args: [] }) as Locale).tag);
    }
    maximize() {
      return this.changed("maximize");
    }
    minimize() {
      return this.changed("minimize");
    }
    toString() {
      return this.tag;
    }
  }

  function classOf(name: string, methods: string[]) {
    // Some of these classes may be called without `new`, and their methods without an instance.
    function Class(...settings: unknown[]) {
      const ask = (method: string, args: unknown[]) => call({ name, settings, method, args });
      const instance = Object.create(Class.prototype);
      ask("", []);
      for (const method of [...methods, "resolvedOptions"]) {
        const takesClock = name === "DateTimeFormat" && /^format(?:ToParts)?$/.test(method);
        const value = (...args: unknown[]) => ask(method, takesClock ? [args[0] ?? Date.now()] : args);
        Object.defineProperty(instance, method, { value });
      }
      return instance;
    }
    Class.supportedLocalesOf = (...args: unknown[]) => call({ name, method: "supportedLocalesOf", args });
    return Class;
  }

  const members: Record<string, unknown> = { Locale };
  for (const [name, methods] of Object.entries(METHODS)) members[name] = classOf(name, methods);
  for (const method of ["getCanonicalLocales", "supportedValuesOf"])
    members[method] = (...args: unknown[]) => call({ name: "", method, args });

  const define = (holder: object, name: string, value: unknown) =>
    Object.defineProperty(holder, name, { value, writable: true, configurable: true });
  define(globalThis, "Intl", members);
  for (const [{ prototype }, methods] of [
    [Date, ["toLocaleString", "toLocaleDateString", "toLocaleTimeString"]],
    [Number, ["toLocaleString"]],
    [BigInt, ["toLocaleString"]],
    [String, ["localeCompare", "toLocaleLowerCase", "toLocaleUpperCase"]],
  ] as const) {
    for (const method of methods)
      define(prototype, method, function (this: object, ...args: unknown[]) {
        return call({ receiver: this instanceof Date ? this : this.valueOf(), method, args });
      });
  }
  define(Array.prototype, "toLocaleString", function (this: number[], ...args: []) {
    return this.map((item) => item?.toLocaleString(...args)).join();
  });
}
