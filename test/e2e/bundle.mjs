import { resolve } from "node:path";
import { pathToFileURL } from "node:url";
import { build } from "esbuild";

/** Turns one of this folder's TypeScript programs into a file that Node runs, and returns its path. */
export async function bundle(name, define = {}) {
  const outfile = resolve(`.vscode-test/e2e/${name}.js`);
  await build({
    entryPoints: [`test/e2e/${name}.ts`],
    bundle: true,
    platform: "node",
    packages: "external",
    outfile,
    define,
  });
  return outfile;
}

export const load = async (name) => import(pathToFileURL(await bundle(name)).href);
