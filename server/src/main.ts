#!/usr/bin/env node
// The `tooldef` bin. Each half is a bundle of its own, so that neither pays for loading the other.
import { load } from "./compiled";

const args = process.argv.slice(2);

if (args[0] === "lsp" && args.includes("--stdio")) (load("./lsp.js") as typeof import("./lsp/server")).serve();
else void (load("./cli.js") as typeof import("./cli/cli")).run(args);
