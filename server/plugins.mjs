// Plugins for esbuild. They change nothing in what the code does, only how much of it is loaded at the start.
import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

const CORE = resolve("shared/src/index.ts");
const CHECK = resolve("server/src/service/check.ts");

/** The file of a relative import. */
export const sourceFile = (importer, specifier) =>
  [".ts", "/index.ts"].map((ending) => resolve(dirname(importer), specifier + ending)).find(existsSync);

/** The entries of an import or export list, such as `a` or `a as b`, without those that are only types. */
const valuesIn = (list) =>
  list
    .split(",")
    .map((entry) => entry.trim())
    .filter((entry) => entry && !entry.startsWith("type "));

/** For each name that a file exports, the file that defines it. */
function definitionsOf(file) {
  const text = readFileSync(file, "utf8");
  const own = text.matchAll(/^export (?:async )?(?:const|class|function\*?) (\w+)/gm);
  const definitions = new Map([...own].map(([, name]) => [name, file]));
  for (const [, list, specifier] of text.matchAll(/^export (?:\*|\{([^}]*)\}) from "(\.[^"]+)"/gm)) {
    for (const [name, definition] of definitionsOf(sourceFile(file, specifier)))
      if (list === undefined || valuesIn(list).includes(name)) definitions.set(name, definition);
  }
  return definitions;
}

/**
 * Rewrites two kinds of import in the server's files. Each of `startingPoints` also gets an import of the check:
 * esbuild makes a chunk for each set of bundles that share some files, and this keeps all that a check needs in one.
 */
export const directImports = (startingPoints) => ({
  name: "direct-imports",
  setup({ onLoad }) {
    const definitions = definitionsOf(CORE);
    const importOf = (entry) =>
      `import { ${entry} } from ${JSON.stringify(definitions.get(entry.split(" ")[0]) ?? CORE)};`;
    const rewrites = {
      // esbuild splits bundles by whole files, so through the core's index every bundle would need all of the core.
      "#core": (entries) => entries.map(importOf).join(""),
      // To `import` from CommonJS, each file would copy the library's hundreds of exports as the server starts.
      "vscode-languageserver/node": (entries, library) =>
        `const { ${entries.join().replaceAll(" as ", ": ")} } = require("${library}");`,
    };
    // The line breaks stay, so that the source map holds.
    const rewrite = (statement, list, module) =>
      module in rewrites ? rewrites[module](valuesIn(list), module) + statement.replace(/[^\n]/g, "") : statement;
    onLoad({ filter: /(?:server|shared)[\\/]src[\\/].*\.ts$/ }, ({ path }) => ({
      loader: "ts",
      contents:
        readFileSync(path, "utf8").replace(/^import \{([^}]*)\} from "([^"]+)";/gm, rewrite) +
        (startingPoints.includes(path) ? `import ${JSON.stringify(CHECK)};` : ""),
    }));
  },
});

/** Takes work that tooldef does not need out of the loading of vscode-languageserver. */
export const leanLanguageServer = {
  name: "lean-language-server",
  setup({ onResolve, onLoad }) {
    // The library passes hundreds of exports up through six files, and TypeScript's helpers define a getter each time.
    onLoad({ filter: /node_modules[\\/]vscode-(?:jsonrpc|languageserver(?:-protocol)?)[\\/].*\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8")
        .replace("__createBinding(exports, m, p)", "exports[p] = m[p]")
        .replace(/= __importStar\(require/g, "= (require"),
    }));
    // It loads these modules of Node for functions that tooldef never calls.
    onResolve({ filter: /^(?:child_process|crypto|os)$/ }, ({ importer, path }) =>
      /node_modules[\\/]vscode-/.test(importer) ? { path, namespace: "lazy" } : undefined,
    );
    onLoad({ filter: /./, namespace: "lazy" }, ({ path }) => ({
      contents: `module.exports = new Proxy({}, { get: (_, name) => require("node:${path}")[name] });`,
    }));
  },
};

/** For the step to CommonJS. esbuild would export through getters, which are slow to define and to call. */
export const plainExports = {
  name: "plain-exports",
  setup({ onLoad }) {
    const assignment = (_, list) =>
      `module.exports = { __esModule: true, ${list.replace(/(\S+) as (\w+)/g, "$2: $1")} };`;
    onLoad({ filter: /\.js$/ }, ({ path }) => ({
      contents: readFileSync(path, "utf8").replace(/^export \{([^}]*)\};/m, assignment),
    }));
  },
};
