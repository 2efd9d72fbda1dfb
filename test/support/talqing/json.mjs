// JSON as the stand-in for Talqing reads and writes it.

/** A number as it is spelt, such as `1.0`, which JavaScript would lose. */
export const exact = (spelling) => `\0${spelling}`;
export const decode = (text) =>
  JSON.parse(
    text.replace(/"(?:[^"\\]|\\.)*"|-?\d[\d.eE+-]*/g, (token) =>
      token.startsWith('"') || String(Number(token)) === token ? token : JSON.stringify(exact(token)),
    ),
  );
export const encode = (value) => JSON.stringify(value).replace(/"\\u0000([^"]*)"/g, "$1");

export const nulls = (...keys) => Object.fromEntries(keys.map((key) => [key, null]));
export const mapValues = (object, change) =>
  Object.fromEntries(Object.entries(object).map(([key, value]) => [key, change(value, key)]));

/** Talqing's database does not keep the order of keys. */
export function reordered(value) {
  if (Array.isArray(value)) return value.map(reordered);
  if (value === null || typeof value !== "object") return value;
  const entries = Object.entries(mapValues(value, reordered));
  return Object.fromEntries(entries.sort(([a], [b]) => a.length - b.length || (a < b ? -1 : 1)));
}

/** Ends a request with an error. */
export class Refusal extends Error {
  constructor(status, message) {
    super(message);
    this.status = status;
  }
}
