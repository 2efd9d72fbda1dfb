#!/usr/bin/env node
// The `tooldef` bin. The language server and the command line are separate bundles, so neither loads the other.

const args = process.argv.slice(2);

// From version 22.8, Node can keep compiled code between runs, which saves a quarter of a short run. It keeps only what
// the first run compiled, so that must not be a run that checks no file.
const checksNothing = /^(?:$|-|help|explain|schema)/.test(args[0] ?? "") || args.includes("--help");
if (!checksNothing) (require("node:module") as { enableCompileCache?(): void }).enableCompileCache?.();

if (args[0] === "lsp" && args.includes("--stdio")) (require("./lsp/server") as typeof import("./lsp/server")).serve();
else void (require("./cli/cli") as typeof import("./cli/cli")).run(args);
