// A command pays only for the bundles that it needs.
import { spawnSync } from "node:child_process";
import { readFileSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { handler, named, say } from "../support/tools.mjs";

const LARGE = ["importer", "sync", "sandbox"];

test.each([
  ["check", []],
  ["preview plain.tool.json", []],
  ["test plain.tool.json", []],
  ["preview code.tool.json", ["sandbox"]],
  ["import request.txt", ["importer"]],
  // With no address it ends before any request.
  ["diff", ["sync"]],
])("`%s` loads %j", (command, expected) => {
  const { root, path } = folderWith({
    "plain.tool.json": named("plain", say("Hi")),
    "plain.scenarios.json": { scenarios: [{ name: "runs", expect: { ok: true } }] },
    "code.tool.json": named("code", handler("return 1;")),
    "request.txt": "POST https://api.example.com/notes\n\ntext={text}",
    "spy.cjs": 'process.on("exit", () => console.log(Object.keys(require.cache).join()));',
  });
  const { stdout } = spawnSync(process.execPath, ["-r", path("spy.cjs"), BIN, ...command.split(" ")], {
    cwd: root,
    env: {},
    encoding: "utf8",
  });
  const loaded = stdout.match(/[\w-]+(?=\.js\b)/g);
  expect(loaded.filter((name) => LARGE.includes(name))).toEqual(expected);
});

// esbuild escapes strings, but not patterns, and one such character doubles the memory that a bundle's source takes.
test.each(["cli", "lsp"])("the bundle %s is all ASCII", (name) => {
  expect(readFileSync(BIN.replace(/tooldef\.js$/, `${name}.js`), "utf8").match(/.{0,20}\P{ASCII}/gu)).toBeNull();
});
