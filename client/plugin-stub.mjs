// TypeScript's server loads a plugin only from the `node_modules` of an extension, which `vsce` leaves out. So a stub
// that leads to our bundle is put there: into the checkout for F5, and into the `.vsix` when this file is run.
import { lstatSync, mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { fileURLToPath } from "node:url";

const [{ name }] = JSON.parse(readFileSync("package.json", "utf8")).contributes.typescriptServerPlugins;
const FOLDER = `node_modules/${name}`;
const STUB = 'module.exports = require("../../dist/typescript-plugin.js").default;\n';

export function writePluginStub() {
  // A `node_modules` that is a link belongs to another checkout, and the stub would lead to that one's bundle.
  if (!lstatSync("node_modules", { throwIfNoEntry: false })?.isDirectory()) return;
  mkdirSync(FOLDER, { recursive: true });
  writeFileSync(`${FOLDER}/index.js`, STUB);
}

if (process.argv[1] === fileURLToPath(import.meta.url)) {
  const { default: AdmZip } = await import("adm-zip");
  const vsix = new AdmZip("tooldef.vsix");
  vsix.addFile(`extension/${FOLDER}/index.js`, Buffer.from(STUB));
  vsix.writeZip();
}
