#!/usr/bin/env node
// The `tooldef` bin. Each half is a bundle of its own, so that neither pays for loading the other.
const args = process.argv.slice(2);

if (args[0] === "lsp" && args.includes("--stdio")) (require("./lsp/server") as typeof import("./lsp/server")).serve();
else void (require("./cli/cli") as typeof import("./cli/cli")).run(args);
