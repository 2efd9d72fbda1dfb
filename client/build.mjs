// Builds everything into dist/: the bin, the extension, and the notices of the libraries in them.
import { readdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { build } from "esbuild";
import { buildServer, COMMON } from "../server/build.mjs";
import { writePluginStub } from "./plugin-stub.mjs";

function noticeOf(folder) {
  const { name, version, license } = JSON.parse(readFileSync(`${folder}/package.json`, "utf8"));
  const files = readdirSync(folder).filter((file) => /^licen[cs]e/i.test(file));
  return [
    `${name} ${version} (${license})`,
    ...files.map((file) => readFileSync(`${folder}/${file}`, "utf8").trim()),
  ].join("\n\n");
}

rmSync("dist", { recursive: true, force: true });
const [serverInputs, extension] = await Promise.all([
  buildServer(),
  build({ ...COMMON, entryPoints: ["client/src/extension.ts"], external: ["vscode"] }),
  build({ ...COMMON, entryPoints: { "typescript-plugin": "client/src/code/plugin/index.ts" } }),
  build({
    ...COMMON,
    entryPoints: ["page.ts", "page.css"].map((name) => `client/src/preview/page/${name}`),
    platform: "browser",
    target: "es2022",
  }),
]);

writePluginStub();

const inputs = [...serverInputs, ...Object.keys(extension.metafile.inputs)];
const libraries = new Set(inputs.flatMap((path) => /^.*node_modules\/(?:@[^/]+\/)?[^/]+/.exec(path) ?? []));
const notices = ["tooldef bundles the libraries below.", ...[...libraries].sort().map(noticeOf)];
writeFileSync("dist/THIRD-PARTY-NOTICES.txt", `${notices.join(`\n\n${"-".repeat(72)}\n\n`)}\n`);
