// Libraries that most files never need. Each is a bundle of its own, read when it is first asked for.
declare const require: (name: string) => unknown;

function once<T>(load: () => unknown): () => T {
  let library: unknown;
  return () => {
    library ??= load();
    return library as T;
  };
}

export const typescriptParser = once<typeof import("@babel/parser")>(() => require("@babel/parser"));
export const schemaValidator = once<typeof import("@cfworker/json-schema")>(() => require("@cfworker/json-schema"));
export const ipAddresses = once<typeof import("ipaddr.js")>(() => require("ipaddr.js"));
export const globMatcher = once<typeof import("picomatch")>(() => require("picomatch"));
