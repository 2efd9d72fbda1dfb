// A command pays only for the bundles that it needs.
import { spawnSync } from "node:child_process";
import { readdirSync, readFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { handler, named, say } from "../support/tools.mjs";

const DIST = dirname(BIN);

/** Each large feature, and a source file that only it needs. */
const LARGE = {
  importer: /src\/import\/openapi\//,
  sync: /src\/sync\/compare\.ts/,
  sandbox: /sandbox\/supervisor\.ts/,
  typescript: /@babel\/parser/,
  lsp: /vscode-jsonrpc/,
  network: /host\/network/,
  map: /talqing\/map\.ts/,
  editor: /features\/editing\/hover\.ts/,
};

const sourcesOf = (bundle) => JSON.parse(readFileSync(`${bundle}.map`, "utf8")).sources;

test.each([
  ["check", ["typescript"]],
  ["preview plain/a.tool.json", []],
  ["check plain", []],
  ["test plain", []],
  ["preview code.tool.json", ["sandbox", "typescript"]],
  ["import request.txt", ["importer", "typescript"]],
  ["map plain", ["map"]],
  // With no address it ends before any request.
  ["diff plain", ["sync", "network"]],
])("`%s` loads %j", (command, expected) => {
  const { root, path } = folderWith({
    "plain/tooldef.json": {},
    "plain/a.tool.json": named("plain", say("Hi")),
    "plain/a.scenarios.json": { scenarios: [{ name: "runs", expect: { ok: true } }] },
    "code.tool.json": named("code", handler("return 1;")),
    "request.txt": "POST https://api.example.com/notes\n\ntext={text}",
    "spy.cjs": 'process.on("exit", () => console.log(Object.keys(require.cache).join()));',
  });
  const { stdout } = spawnSync(process.execPath, ["-r", path("spy.cjs"), BIN, ...command.split(" ")], {
    cwd: root,
    env: {},
    encoding: "utf8",
  });
  const loaded = stdout.match(/[\w-]+\.js\b/g).flatMap((name) => sourcesOf(join(DIST, name)));
  expect(Object.keys(LARGE).filter((name) => loaded.some((source) => LARGE[name].test(source)))).toEqual(expected);
});

const BUNDLES = readdirSync(DIST)
  .filter((name) => name.endsWith(".js") && !["extension.js", "page.js"].includes(name))
  .map((name) => join(DIST, name));
const isOurs = (source) => /^\.\.\/(?:shared|server)\//.test(source);

test("only the code for the network can make a request", () => {
  const users = BUNDLES.filter((bundle) => /require\("(node:)?https?"\)/.test(readFileSync(bundle, "utf8")));
  expect(users.length).toBeGreaterThan(0);
  expect(users.filter((bundle) => !sourcesOf(bundle).some((source) => /host\/network/.test(source)))).toEqual([]);
});

test("no source file is in two bundles", () => {
  const sources = BUNDLES.flatMap(sourcesOf).filter(isOurs);
  expect(sources.length).toBeGreaterThan(100);
  expect(sources.filter((source, index) => sources.indexOf(source) !== index)).toEqual([]);
});

// esbuild escapes strings, but not patterns, and one such character doubles the memory that a bundle's source takes.
test("the bundles of the rules and the server are all ASCII", () => {
  const early = BUNDLES.filter((bundle) =>
    sourcesOf(bundle).some((source) => /\/(?:rules|lsp)\//.test(source) && isOurs(source)),
  );
  expect(early.flatMap((bundle) => readFileSync(bundle, "utf8").match(/.{0,20}\P{ASCII}/gu) ?? [])).toEqual([]);
});
