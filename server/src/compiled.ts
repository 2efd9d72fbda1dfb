// Compiling is a third of what a short run adds to Node's start, so the build keeps V8's bytecode beside the bundles.
// It is for the very Node that made it. Any other loads the bundles as usual.
import { existsSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { Script } from "node:vm";

/** Only the build sets this. What has been compiled by the end of its run is kept. */
const isRecording = process.env.TOOLDEF_RECORD_BYTECODE === "1";

function run(filename: string): unknown {
  const kept = `${filename}.${process.version}-${process.platform}-${process.arch}.bytecode`;
  const cachedData = existsSync(kept) ? readFileSync(kept) : undefined;
  if (!cachedData && !isRecording) return require(filename);

  const source = `(function (module, exports, require, __dirname) {${readFileSync(filename, "utf8")}\n})`;
  const script = new Script(source, { filename, cachedData });
  if (isRecording) process.on("exit", () => writeFileSync(kept, script.createCachedData()));
  // To import `node:module` for its class would take some milliseconds.
  const module = { exports: {}, loaded: true } as NodeJS.Module;
  require.cache[filename] = module;
  script.runInThisContext()(module, module.exports, load, __dirname);
  return module.exports;
}

/** The bundles' `require`. */
export function load(name: string): unknown {
  if (!name.startsWith("./")) return require(name);
  const filename = join(__dirname, name);
  return require.cache[filename]?.exports ?? run(filename);
}
