// An esbuild plugin that turns `import { a } from "#core"` into an import of the file that defines `a`.
// esbuild splits bundles by whole files, so through the core's index every bundle would need all of the core.
import { existsSync, readFileSync } from "node:fs";
import { dirname, resolve } from "node:path";

const CORE = resolve("shared/src/index.ts");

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

export const directImports = {
  name: "direct-imports",
  setup({ onLoad }) {
    const definitions = definitionsOf(CORE);
    const importOf = (entry) =>
      `import { ${entry} } from ${JSON.stringify(definitions.get(entry.split(" ")[0]) ?? CORE)};`;
    onLoad({ filter: /server[\\/]src[\\/].*\.ts$/ }, ({ path }) => ({
      loader: "ts",
      // The line breaks stay, so that the source map holds.
      contents: readFileSync(path, "utf8").replace(
        /^import \{([^}]*)\} from "#core";/gm,
        (statement, list) => valuesIn(list).map(importOf).join("") + statement.replace(/[^\n]/g, ""),
      ),
    }));
  },
};
