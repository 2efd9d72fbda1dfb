#!/usr/bin/env node
// The `tooldef` bin. The language server and the command line are separate bundles, so neither loads the other.

// From version 22.8, Node can keep compiled code between runs, which saves a quarter of a short run.
(require("node:module") as { enableCompileCache?(): void }).enableCompileCache?.();

const args = process.argv.slice(2);

if (args[0] === "lsp" && args.includes("--stdio")) (require("./lsp/server") as typeof import("./lsp/server")).serve();
else void (require("./cli/cli") as typeof import("./cli/cli")).run(args);
