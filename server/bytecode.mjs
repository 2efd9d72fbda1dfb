// Puts the bin through what users do first, so that it keeps the bytecode of that. See src/compiled.ts.
import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import { readFileSync } from "node:fs";
import { pathToFileURL } from "node:url";
import { createProtocolConnection } from "vscode-languageserver/node";

const BIN = "dist/tooldef.js";
const TOOL = "examples/talqing/book.tool.json";
const env = { TOOLDEF_RECORD_BYTECODE: "1" };

async function editTool() {
  const server = spawn(process.execPath, [BIN, "lsp", "--stdio"], { env });
  const editor = createProtocolConnection(server.stdout, server.stdin);
  server.on("exit", () => editor.dispose());
  editor.listen();
  const textDocument = { uri: pathToFileURL(TOOL).href, languageId: "json", version: 1 };
  const text = readFileSync(TOOL, "utf8");
  await editor.sendRequest("initialize", { rootUri: pathToFileURL("examples").href, capabilities: {} });
  await editor.sendNotification("initialized", {});
  await editor.sendNotification("textDocument/didOpen", { textDocument: { ...textDocument, text } });
  await editor.sendRequest("textDocument/diagnostic", { textDocument });
  server.stdin.end();
  await once(server, "exit");
}

export async function recordBytecode() {
  spawnSync(process.execPath, [BIN, "check", "examples"], { env });
  await editTool();
}
