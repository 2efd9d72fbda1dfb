// Bundles the bin into dist/, and writes the JSON Schemas beside it.
//
// What the source loads with `await import("x")` or `require("x")` becomes a bundle of its own, which is read on first
// use. So does each `FOLDER/worker.ts`, as `FOLDER-worker.js`. Code that several bundles need goes into shared chunks.
import { execFileSync } from "node:child_process";
import { copyFileSync, mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { createRequire } from "node:module";
import { basename, dirname, resolve } from "node:path";
import { build } from "esbuild";
import { directImports, leanLanguageServer, plainExports, sourceFile } from "./plugins.mjs";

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

const SOURCES = ["server/src", "shared/src"].flatMap((folder) =>
  readdirSync(folder, { recursive: true })
    .filter((name) => name.endsWith(".ts"))
    .map((name) => resolve(folder, name)),
);

const isOurs = (module) => SOURCES.includes(module);

/** A file of ours, or the name of a library. */
const moduleOf = (importer, specifier) => (specifier.startsWith(".") ? sourceFile(importer, specifier) : specifier);

const bundleName = (module) =>
  isOurs(module) ? `${basename(dirname(module))}-${basename(module, ".ts")}` : module.match(/\w+/g).join("-");

const modulesLoadedBy = (call) =>
  SOURCES.flatMap((file) => [...readFileSync(file, "utf8").matchAll(call)].map(([, name]) => moduleOf(file, name)));

const REQUIRED = new Set(modulesLoadedBy(/\brequire\("(?!node:)([^"]+)"\)/g));
const IMPORTED = modulesLoadedBy(/\bawait import\("(\.[^"]+)"\)/g);
const WORKERS = SOURCES.filter((file) => basename(file) === "worker.ts");
/** The sandbox has a thread of its own, which checks no files. */
const BESIDE_CHECK = [...REQUIRED, ...IMPORTED, ...WORKERS].filter((module) => basename(dirname(module)) !== "sandbox");

const requiredBundles = {
  name: "required-bundles",
  setup({ onResolve }) {
    onResolve({ filter: /./ }, ({ importer, path, kind }) => {
      const module = kind === "require-call" && isOurs(importer) && moduleOf(importer, path);
      return REQUIRED.has(module) ? { path: `./${bundleName(module)}.js`, external: true } : undefined;
    });
  },
};

const require = createRequire(import.meta.url);
const entriesFor = (modules) => modules.map((module) => ({ in: require.resolve(module), out: bundleName(module) }));

/** esbuild splits only ES modules. Node starts sooner on CommonJS, and can load that without waiting. */
async function buildOwnBundles() {
  const { metafile } = await build({
    ...COMMON,
    entryPoints: [
      { in: "server/src/main.ts", out: "tooldef" },
      ...entriesFor([...REQUIRED, ...WORKERS].filter(isOurs)),
    ],
    format: "esm",
    splitting: true,
    minify: false,
    plugins: [directImports(BESIDE_CHECK), requiredBundles, leanLanguageServer],
  });
  await build({
    ...COMMON,
    entryPoints: Object.keys(metafile.outputs).filter((path) => path.endsWith(".js")),
    bundle: false,
    format: "cjs",
    supported: { "dynamic-import": false },
    plugins: [plainExports],
    allowOverwrite: true,
  });
  return metafile;
}

/** Returns the files that went into the bundles. */
export async function buildServer() {
  const [own, libraries] = await Promise.all([
    buildOwnBundles(),
    build({ ...COMMON, entryPoints: entriesFor([...REQUIRED].filter((module) => !isOurs(module))) }),
  ]);
  copyFileSync(new URL(import.meta.resolve("@jitl/quickjs-ng-wasmfile-release-sync/wasm")), "dist/quickjs.wasm");
  mkdirSync("dist/schemas", { recursive: true });
  for (const kind of ["tool", "agent", "task", "scenarios", "settings"]) {
    writeFileSync(
      `dist/schemas/${kind}.schema.json`,
      execFileSync(process.execPath, ["dist/tooldef.js", "schema", kind]),
    );
  }
  return Object.keys({ ...own.inputs, ...libraries.metafile.inputs });
}
