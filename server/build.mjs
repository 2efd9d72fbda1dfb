// Bundles the bin into dist/, and writes the JSON Schemas beside it.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { recordBytecode } from "./bytecode.mjs";

/** Modules that are loaded only when needed. Each is a bundle of its own, which the others `require`. */
const LAZY = {
  "../../remote": { in: "server/src/remote/index.ts", out: "sync" },
  "./source": { in: "shared/src/features/import/source.ts", out: "importer" },
  "@babel/parser": { in: "@babel/parser", out: "typescript-parser" },
  "eslint-scope": { in: "eslint-scope", out: "scope-analyser" },
  "./supervisor": { in: "server/src/host/sandbox/supervisor.ts", out: "sandbox" },
  "./worker": { in: "server/src/host/sandbox/worker.ts", out: "sandbox-worker" },
  "./interpreter": { in: "server/src/host/sandbox/interpreter.ts", out: "sandbox-interpreter" },
  "./validator": { in: "server/src/host/sandbox/validator.ts", out: "schema-validator" },
  "ipaddr.js": { in: "ipaddr.js", out: "ip-addresses" },
  picomatch: { in: "picomatch", out: "glob-matcher" },
};

const lazyBundles = {
  name: "lazy-bundles",
  setup({ onResolve }) {
    onResolve({ filter: /./ }, ({ path, kind }) =>
      kind === "require-call" && Object.hasOwn(LAZY, path)
        ? { path: `./${LAZY[path].out}.js`, external: true }
        : undefined,
    );
  },
};

export const COMMON = {
  bundle: true,
  platform: "node",
  target: "node20",
  // jsonc-parser's `main` loads its parts in a way that no bundler can follow.
  mainFields: ["module", "main"],
  minify: true,
  sourcemap: true,
  metafile: true,
  legalComments: "none",
  outdir: "dist",
  logLevel: "warning",
};

export async function buildServer() {
  const { metafile } = await build({
    ...COMMON,
    entryPoints: [
      { in: "server/src/main.ts", out: "tooldef" },
      { in: "server/src/cli/cli.ts", out: "cli" },
      { in: "server/src/lsp/server.ts", out: "lsp" },
      ...Object.values(LAZY),
    ],
    plugins: [lazyBundles],
  });
  copyFileSync(new URL(import.meta.resolve("@jitl/quickjs-ng-wasmfile-release-sync/wasm")), "dist/quickjs.wasm");
  await recordBytecode();
  mkdirSync("dist/schemas", { recursive: true });
  for (const kind of ["tool", "agent", "scenarios", "settings"]) {
    writeFileSync(
      `dist/schemas/${kind}.schema.json`,
      execFileSync(process.execPath, ["dist/tooldef.js", "schema", kind]),
    );
  }
  return Object.keys(metafile.inputs);
}
