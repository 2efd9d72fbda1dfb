// What code can name on Talqing. The dry run's sandbox, the findings on code and the code editor all read this table.

const words = (text: string): string[] => text.trim().split(/\s+/);

/** The language's own globals, as Node 22 has them. TypeScript's libraries declare these. */
const LANGUAGE = words(`
  globalThis undefined NaN Infinity eval isFinite isNaN parseFloat parseInt
  decodeURI decodeURIComponent encodeURI encodeURIComponent escape unescape
  Object Function Array String Number Boolean Symbol BigInt Date RegExp Promise Proxy Reflect JSON Math Intl
  Map Set WeakMap WeakSet WeakRef FinalizationRegistry Iterator
  Error AggregateError EvalError RangeError ReferenceError SyntaxError TypeError URIError
  ArrayBuffer SharedArrayBuffer DataView Atomics Int8Array Uint8Array Uint8ClampedArray Int16Array Uint16Array
  Int32Array Uint32Array Float32Array Float64Array BigInt64Array BigUint64Array
`);

export const CONSOLE_MEMBERS = ["log", "info", "warn", "error"] as const;

/** All that the reply to `fetch` has, with its types. */
const REPLY = {
  status: "number",
  ok: "boolean",
  headers: "Record<string, string>",
  text: "() => Promise<string>",
  json: "() => Promise<any>",
};

export const REPLY_MEMBERS: readonly string[] = Object.keys(REPLY);

const typeWith = (members: [name: string, type: string][]) =>
  `{ ${members.map(([name, type]) => `${name}: ${type};`).join(" ")} }`;

/** The globals that Talqing adds, with their types. */
const ADDED = {
  console: typeWith(CONSOLE_MEMBERS.map((name) => [name, "(...values: unknown[]) => void"])),
  fetch: `(url: string, init?: { method?: string; headers?: Record<string, string>; body?: unknown }) => Promise<${typeWith(Object.entries(REPLY))}>`,
  module: "{ exports: any }",
  exports: "any",
  WebAssembly: "any",
};

export const GLOBALS: ReadonlySet<string> = new Set([...LANGUAGE, ...Object.keys(ADDED)]);

/** TypeScript for the globals that its ES libraries lack. */
export const GLOBAL_DECLARATIONS = Object.entries(ADDED)
  .map(([name, type]) => `declare const ${name}: ${type};\n`)
  .join("");

const adviceFor = (table: Record<string, string>): ReadonlyMap<string, string> =>
  new Map(Object.entries(table).flatMap(([names, advice]) => words(names).map((name) => [name, advice])));

/** What to write instead of a global that people expect from Node or a browser. */
export const INSTEAD_OF_GLOBAL = adviceFor({
  "setTimeout setInterval setImmediate clearTimeout clearInterval clearImmediate":
    "There are no timers. To limit how long the code may take, set the operation's `timeout`.",
  "AbortController AbortSignal": "To limit how long a request may take, set the operation's `timeout`.",
  queueMicrotask: "Use `Promise.resolve().then(…)`.",
  URL: "Write the address as text, with `encodeURIComponent` around each value.",
  "URLSearchParams FormData": "Join `name=value` pairs with `&`, with `encodeURIComponent` around each value.",
  "btoa atob Buffer": "Keep a credential in a secret that is already in base64, or write the encoding out in the code.",
  "TextEncoder TextDecoder": "`unescape(encodeURIComponent(text))` gives the bytes of UTF-8, one in each character.",
  crypto: "Use `Math.random` for an id that need not be secret. Leave signing to a server of your own.",
  structuredClone: "Use `JSON.parse(JSON.stringify(value))`.",
  performance: "Use `Date.now()`.",
  "process Deno Bun": "Read settings from `input.vars`, and credentials from `input.secrets`.",
  require: "Code has no modules. Copy in what it needs.",
  "Headers Request Response": "Give `fetch` a URL and a plain object, as in `fetch(url, { method, headers, body })`.",
  "XMLHttpRequest axios": "Use `fetch`.",
  "window self global": "Use `globalThis`.",
  "localStorage sessionStorage": "Return the value, and publish it to `userdata`.",
});

/** The same for a member that `console` lacks. */
export const INSTEAD_OF_CONSOLE_MEMBER = "Use `console.log`.";

/** The same for a member that the reply to `fetch`, or its `headers`, lacks. */
export const INSTEAD_OF_REPLY_MEMBER = adviceFor({
  statusText: "Use `status`.",
  "body data blob arrayBuffer bytes formData": "Use `await reply.json()` or `await reply.text()`.",
  "url redirected": "Redirects are not followed. Read `headers.location`.",
  "headers.get headers.has": 'The headers are a plain object with lower-case names: `headers["content-type"]`.',
  "headers.entries headers.forEach headers.keys headers.values":
    "The headers are a plain object. Use `Object.entries(reply.headers)`.",
});
