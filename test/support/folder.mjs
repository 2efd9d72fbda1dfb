// Folders on disk, and the built command line.
import { spawnSync } from "node:child_process";
import { mkdirSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { onTestFinished } from "vitest";
import { BIN } from "./lsp-client.mjs";
import { textOf } from "./tools.mjs";

export function folderWith(files = {}) {
  const root = realpathSync(mkdtempSync(join(tmpdir(), "tooldef-")));
  onTestFinished(() => rmSync(root, { recursive: true, force: true }));
  const path = (name) => join(root, name);

  function write(name, content) {
    mkdirSync(dirname(path(name)), { recursive: true });
    writeFileSync(path(name), Buffer.isBuffer(content) ? content : textOf(content));
  }

  function tooldef(...args) {
    const options = { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 };
    const { status, stdout, stderr } = spawnSync(process.execPath, ["--max-old-space-size=512", BIN, ...args], options);
    return { status, stdout, stderr };
  }

  for (const [name, content] of Object.entries(files)) write(name, content);
  return { root, path, write, read: (name) => readFileSync(path(name), "utf8"), tooldef };
}
