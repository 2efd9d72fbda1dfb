import type { Fetched, FetchRequest } from "#core";
import type { CallName, CallOut, Input, Names } from "./host";

/**
 * Makes a fresh world the platform's. What it returns is called once the source has run,
 * with what that threw if it did, and calls the handler.
 */
export function prepare(
  host: CallOut,
  { globals, consoleMembers }: Names,
): (given: string, ...thrown: unknown[]) => Promise<void> {
  const [MOST_LINES, LONGEST_LINE, LONGEST_TEXT, MOST_VALUES] = [100, 2000, 2 ** 24, 250_000];
  const { parse, stringify } = JSON;
  const { now } = Date;
  const { defineProperty, entries } = Object;
  const world = globalThis as unknown as Record<string, unknown>;

  function ask(call: CallName, text = "") {
    if (text.length > LONGEST_TEXT) throw new RangeError("a value passes 16 MiB, which is more than tooldef follows");
    return parse(host(call, text));
  }
  const define = (holder: object, name: string, value: unknown) =>
    defineProperty(holder, name, { value, writable: true, configurable: true });
  /** The host ends the job soon after. The throw keeps the code from going far meanwhile. */
  function lack(what: string): never {
    ask("lacks", stringify(what));
    throw new Error(what);
  }

  function textOf(value: unknown): string {
    try {
      return typeof value === "string" ? value : (stringify(value) ?? String(value));
    } catch {
      return String(value);
    }
  }
  let lines = 0;
  function log(...values: unknown[]): void {
    if (lines++ < MOST_LINES) ask("log", stringify(values.map(textOf).join(" ").slice(0, LONGEST_LINE)));
  }

  async function fetch(url: unknown, init?: { method?: unknown; headers?: object; body?: unknown }) {
    const request: FetchRequest = {
      method: String(init?.method ?? "GET").toUpperCase(),
      url: String(url),
      headers: entries(init?.headers ?? {}).map(([name, value]) => [name, String(value)]),
      body: stringify(init?.body) ?? "null",
    };
    const fetched: Fetched = ask("fetch", stringify(request));
    if (!("status" in fetched)) throw new Error("rejection" in fetched ? fetched.rejection : "ended");
    const { status, headers, text } = fetched;
    const ok = status >= 200 && status < 300;
    return { status, ok, headers, text: async () => text, json: async () => parse(text) };
  }

  for (const method of ["toString", "toTimeString"] as const) {
    const bare = Date.prototype[method];
    define(Date.prototype, method, function (this: Date) {
      return bare.call(this).replace(/\+0000$/, "$& (Coordinated Universal Time)");
    });
  }

  // The same numbers on every run, by Park and Miller's generator.
  let seed = 20_270_312;
  function next(): number {
    seed = (seed * 48_271) % 0x7fffffff;
    return seed / 0x7fffffff;
  }
  define(Math, "random", () => (Math.floor(next() * 2 ** 26) + next()) / 2 ** 26);

  // What QuickJS has, and the platform's V8 has not yet.
  for (const [holder, names] of [
    [world, Object.getOwnPropertyNames(world).filter((name) => !globals.includes(name))],
    [Error, ["isError"]],
    [world.Iterator, ["concat", "zip", "zipKeyed"]],
    [Math, ["f16round", "sumPrecise"]],
    [RegExp, ["escape"]],
    [Promise, ["try"]],
    [Map.prototype, ["getOrInsert", "getOrInsertComputed"]],
    [WeakMap.prototype, ["getOrInsert", "getOrInsertComputed"]],
  ] as [object, string[]][]) {
    for (const name of names) Reflect.deleteProperty(holder, name);
  }

  const exported: Record<string, unknown> = {};
  const module = { exports: exported };
  const console = Object.fromEntries(consoleMembers.map((name) => [name, log]));
  for (const [name, value] of entries({ console, fetch, module, exports: exported })) define(world, name, value);
  for (const name of globals.filter((each) => !(each in world)))
    define(world, name, new Proxy({}, { get: () => lack(`\`${name}\`, which tooldef's sandbox does not have`) }));

  function guarded(root: string, values: object, { unknowns, clockKeys }: Input): object {
    const { keys, others } = unknowns[root] ?? { keys: [], others: false };
    if (keys.length === 0 && !others && !clockKeys[root]) return values;
    const own = new Set<string | symbol>();
    function read(key: string | symbol): void {
      // The language itself asks any object for these two.
      if (typeof key !== "string" || key === "toJSON" || key === "then" || own.has(key)) return;
      if (clockKeys[root]?.includes(key)) now();
      if (keys.includes(key) || (others && !(key in values))) lack(`\`${root}.${key.slice(0, 60)}\``);
    }
    const after =
      <T>(reflect: (target: object, key: string | symbol) => T) =>
      (target: object, key: string | symbol) => {
        read(key);
        return reflect(target, key);
      };
    return new Proxy(values, {
      get: after(Reflect.get),
      has: after(Reflect.has),
      getOwnPropertyDescriptor: after(Reflect.getOwnPropertyDescriptor),
      set: (target, key, value) => own.add(key) && Reflect.set(target, key, value),
    });
  }

  let counted = 0;
  function sendable(_key: string, value: unknown): unknown {
    if (++counted > MOST_VALUES)
      throw new RangeError(`the result has over ${MOST_VALUES} values, more than tooldef follows`);
    const kind = value instanceof Promise ? "promise" : typeof value;
    if (kind !== "promise" && kind !== "function" && kind !== "bigint" && kind !== "symbol") return value;
    throw new TypeError(`the result holds a ${kind}, which cannot become JSON`);
  }

  return async (givenJson, ...thrown) => {
    try {
      if (thrown.length > 0) throw thrown[0];
      const handler = module.exports?.default ?? module.exports?.handler ?? world.handler;
      if (typeof handler !== "function") throw new TypeError("the code has no handler function that can be found");
      const given: Input = parse(givenJson);
      const roots = entries<object>(parse(given.input)).map(([root, values]) => [root, guarded(root, values, given)]);
      ask("result", stringify(await handler(Object.fromEntries(roots)), sendable) ?? "null");
    } catch (error) {
      const { message = textOf(error), stack = "" } = Object(error);
      ask("throw", stringify({ message: String(message).slice(0, LONGEST_LINE), stack: String(stack) }));
    }
  };
}
