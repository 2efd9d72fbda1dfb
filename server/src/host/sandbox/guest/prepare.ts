import type { FailureKind, Fetched, FetchRequest } from "#core";
import type { CallName, CallOut, Input, Names } from "./host";

/**
 * Gives a fresh interpreter the platform's globals. Returns the function that calls the handler.
 * The host calls that function after the source has run, and passes any error that the source threw.
 */
export function prepare(
  host: CallOut,
  { globals, consoleMembers }: Names,
): (given: string, ...thrown: unknown[]) => Promise<void> {
  const [MOST_LINES, LONGEST_LINE, LONGEST_TEXT, MOST_VALUES] = [100, 2000, 2 ** 24, 250_000];
  const { parse, stringify } = JSON;
  const { now } = Date;
  // biome-ignore lint/suspicious/noShadowRestrictedNames: the globals are replaced below, and these stay the language's own
  const { TypeError, RangeError } = globalThis;
  const { defineProperty, entries } = Object;
  const world = globalThis as unknown as Record<string, unknown>;

  function ask(call: CallName, text = "") {
    if (text.length > LONGEST_TEXT) passLimit("a value passes 16 MiB, which is more than tooldef follows");
    return parse(host(call, text));
  }
  const define = (holder: object, name: string, value: unknown) =>
    defineProperty(holder, name, { value, writable: true, configurable: true });
  /** The host ends the job soon after. The throw keeps the code from going far meanwhile. */
  function lack(what: string): never {
    ask("lacks", stringify(what));
    throw new Error(what);
  }

  /** Ends the job, even if the code catches the error. */
  function passLimit(message: string): never {
    const error = new RangeError(message);
    ask("throw", stringify({ kind: "limit", message, stack: error.stack }));
    throw error;
  }

  // An error of one of these classes is a crash, unless the author's code made it.
  const LANGUAGE_ERRORS = [TypeError, RangeError, ReferenceError, SyntaxError, URIError];
  const kinds = new WeakMap<object, FailureKind>();
  function marked(error: object, kind: FailureKind): object {
    kinds.set(error, kind);
    return error;
  }
  for (const type of LANGUAGE_ERRORS) {
    const authors = new Proxy(type, {
      construct: (target, args, subclass) => marked(Reflect.construct(target, args, subclass), "throw"),
      apply: (target, _this, args) => marked(Reflect.construct(target, args), "throw"),
    });
    define(world, type.name, authors);
    define(type.prototype, "constructor", authors);
  }
  function kindOf(error: object): FailureKind {
    // The interpreter's stack is not the platform's, so nobody knows whether that would overflow too.
    const isOverflow = error instanceof RangeError && error.message.startsWith("Maximum call stack");
    const isCrash = LANGUAGE_ERRORS.some((type) => error instanceof type);
    return kinds.get(error) ?? (isOverflow ? "limit" : isCrash ? "crash" : "throw");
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
    if ("ending" in fetched) throw new Error("ended");
    if ("rejection" in fetched) throw marked(new Error(fetched.rejection), fetched.kind);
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

  // Park and Miller's generator, which gives the same numbers for the same seed.
  let seed = 0;
  function next(): number {
    seed = ((seed || ask("seed")) * 48_271) % 0x7fffffff;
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
    const { keys, others, absent = [] } = unknowns[root] ?? { keys: [], others: false };
    if (keys.length === 0 && !others && !clockKeys[root]) return values;
    const own = new Set<string | symbol>();
    function read(key: string | symbol): void {
      // `JSON.stringify` and `await` ask any object for `toJSON` and `then`.
      if (typeof key !== "string" || key === "toJSON" || key === "then" || own.has(key)) return;
      if (clockKeys[root]?.includes(key)) now();
      if (keys.includes(key) || (others && !(key in values) && !absent.includes(key)))
        lack(`\`${root}.${key.slice(0, 60)}\``);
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
  function sendable(key: string, value: unknown): unknown {
    if (Number.isNaN(value)) ask("nan", stringify(key));
    if (++counted > MOST_VALUES) passLimit(`the result has over ${MOST_VALUES} values, more than tooldef follows`);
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
      ask(
        "throw",
        stringify({
          kind: kindOf(Object(error)),
          message: String(message).slice(0, LONGEST_LINE),
          stack: String(stack),
        }),
      );
    }
  };
}
