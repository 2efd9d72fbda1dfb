import { spawnSync } from "node:child_process";
import { readdirSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";

const SHOP = `openapi: 3.1.0
servers: [{ url: "https://api.example.com" }]
paths:
  /orders/{id}:
    post:
      operationId: changeOrder
      requestBody: { content: { application/x-www-form-urlencoded: { schema: { properties: { note: { type: string } } } } } }
      responses: { 200: { content: { application/json: { example: { status: changed } } } } }
    delete: { operationId: dropOrder }
    head: { operationId: peek }
`;
const shop = (files) => folderWith({ "shop.yaml": SHOP, ...files });

test("an address in place of a file is refused, with what to do", () => {
  const { status, stderr } = folderWith({}).tooldef("import", "https://api.example.com/openapi.json");
  expect([status, stderr]).toEqual([2, expect.stringContaining("Save the description as a file")]);
});

test("what is written passes check and test, and what is skipped is named", () => {
  const { tooldef, path } = shop();
  const { status, stdout, stderr } = tooldef("import", "shop.yaml", "--out", "new/tools");
  expect(status).toBe(0);
  expect(stdout).toContain("Imported 2 tools, and skipped 1.");
  expect(stderr).toContain("Skipped `peek` (HEAD /orders/{id})");
  expect(readdirSync(path("new/tools"))).toEqual([
    "change_order.scenarios.json",
    "change_order.tool.json",
    "drop_order.tool.json",
  ]);
  expect(tooldef("check", "--max-warnings", "0").status).toBe(0);
  expect(tooldef("test")).toMatchObject({ status: 0, stdout: expect.stringContaining("1 passed") });
});

test("a tool that exists is left alone and gets no scenario, and the others are written", () => {
  const { tooldef, path, read } = shop({ "t/change_order.tool.jsonc": "mine" });
  expect(tooldef("import", "shop.yaml", "--out", "t")).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("t/change_order.tool.jsonc: it exists"),
  });
  expect(readdirSync(path("t"))).toEqual(["change_order.tool.jsonc", "drop_order.tool.json"]);
  expect(read("t/change_order.tool.jsonc")).toBe("mine");
});

test("--list names the requests, and --only picks by either name", () => {
  const { tooldef } = shop();
  expect(tooldef("import", "shop.yaml", "--list").stdout).toMatch(
    /change_order +POST \/orders\/\{id\} +\(changeOrder\)/,
  );
  for (const name of ["dropOrder", "drop_order"])
    expect(
      JSON.parse(tooldef("import", "shop.yaml", "--only", name, "--only", "peek", "--to", "shukai").stdout),
    ).toMatchObject({ name: "drop_order", method: "DELETE" });
});

test("--fill and --required-only take arguments away from the model, and the scenario still passes", () => {
  const { tooldef, read } = shop();
  const options = ["--only", "changeOrder", "--fill", "id={{vars.order}}", "--required-only", "--out", "t"];
  expect(tooldef("import", "shop.yaml", ...options).stderr).toContain("set the agent's variable `order`");
  expect(JSON.parse(read("t/change_order.tool.json"))).toMatchObject({
    json_schema: { properties: {} },
    operations: [{ config: { url: "https://api.example.com/orders/{{vars.order}}" } }],
  });
  expect(read("t/change_order.tool.json")).not.toContain("args.");
  expect(tooldef("test").status).toBe(0);
});

test.each([
  [
    ["shop.yaml", "--out", "t", "--fill", "nots=1"],
    /no request has a parameter `nots` to fill. Did you mean `note`\?\n/,
  ],
  [["shop.yaml", "--out", "t", "--fill", "note"], /--fill takes NAME=TEXT/],
  [["shop.yaml"], /3 requests.*--only.*--out/],
  [["shop.yaml", "--out", "t", "--only", "dropOrder", "--only", "dropOrdr"], /`dropOrdr`. Did you mean `dropOrder`/],
  [["shop.yaml", "--out", "t", "--only", "peek"], /nothing is left/],
  [["shop.yaml", "--out", "t", "--to", "vapi"], /no platform `vapi`/],
  [["none.txt", "--out", "t"], /cannot import none.txt: no such file/],
  [["latin.txt", "--out", "t"], /not UTF-8/],
])("%j says why, and writes nothing", (args, cause) => {
  const { tooldef, root } = shop({ "latin.txt": Buffer.from("curl \xe9", "latin1") });
  expect(tooldef("import", ...args)).toEqual({ status: 2, stdout: "", stderr: expect.stringMatching(cause) });
  expect(readdirSync(root)).toEqual(["latin.txt", "shop.yaml"]);
});

test("- is standard input, up to the limit", () => {
  const fromInput = (input) => spawnSync(process.execPath, [BIN, "import", "-"], { input, encoding: "utf8" });
  expect(JSON.parse(fromInput("\uFEFFcurl https://api.example.com/tea").stdout).name).toBe("get_tea");
  expect(fromInput(" ".repeat(2 ** 24 + 1))).toMatchObject({
    status: 2,
    stderr: expect.stringContaining("over 16 MiB"),
  });
});
