// Libraries that most files never need. Each is a bundle of its own, read when it is first asked for.
import { once } from "./collections";

declare const require: (name: string) => unknown;

export const typescriptParser = once(() => require("@babel/parser") as typeof import("@babel/parser"));
export const ipAddresses = once(() => require("ipaddr.js") as typeof import("ipaddr.js"));
export const domainNames = once(() => require("tldts") as typeof import("tldts"));
export const globMatcher = once(() => require("picomatch") as typeof import("picomatch"));
export const scopeAnalyser = once(() => require("eslint-scope") as typeof import("eslint-scope"));
export const patternWriter = once(() => require("randexp") as typeof import("randexp").default);
export const htmlConverter = once(() => require("html-to-text") as typeof import("html-to-text"));
