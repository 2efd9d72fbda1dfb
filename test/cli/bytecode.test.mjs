// The build's bytecode only saves time: the bin answers the same without it, and where V8 turns it down.
import { spawnSync } from "node:child_process";
import { cpSync, readdirSync } from "node:fs";
import { dirname } from "node:path";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { handler, named } from "../support/tools.mjs";

test("the build keeps the bytecode of both halves, for its own Node", () => {
  const kept = readdirSync(dirname(BIN)).filter((name) => name.includes(process.version));
  expect(kept.map((name) => name.split(".")[0])).toEqual(expect.arrayContaining(["cli", "lsp"]));
});

test("`check` finds the same with the bytecode, without it, and under a flag that it does not fit", () => {
  const { root, path } = folderWith({ "a.tool.json": named("a", handler("return (;")) });
  cpSync(dirname(BIN), path(".bare"), { recursive: true, filter: (name) => !/\.(?:bytecode|map)$/.test(name) });
  const [first, ...others] = [[BIN], [path(".bare/tooldef.js")], ["--no-lazy", BIN]].map(
    (args) => spawnSync(process.execPath, [...args, "check"], { cwd: root, encoding: "utf8" }).stdout,
  );
  expect(first).toContain("code-syntax");
  expect(others).toEqual([first, first]);
});
