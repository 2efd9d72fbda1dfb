// Files of code and prompts, on the command line.
import { existsSync, symlinkSync } from "node:fs";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { code, file, named } from "../support/tools.mjs";

const agent = (name, path) => ({ name, prompt: file(path) });

test("a shared prompt is reported once at its own line, and --fix keeps its BOM and line ends", () => {
  const prompt = "\uFEFF# Desk\r\n{{userdate.name}}\r\n";
  const { tooldef, read } = folderWith({
    "a.agent.json": agent("A", "./p/a.md"),
    "b.agent.json": agent("B", "p/a.md"),
    "p/a.md": prompt,
  });
  const { findings } = JSON.parse(tooldef("check", "p/a.md", "--format", "json").stdout);
  expect(findings).toMatchObject([{ file: "p/a.md", code: "unknown-root", start: { line: 2, column: 1 } }]);
  tooldef("check", "--fix");
  expect(read("p/a.md")).toBe(prompt.replace("userdate", "userdata"));
});

test("a link that leads out of the project is not read, even with the finding turned off", () => {
  const outside = folderWith({ "private.md": "Private" });
  const { tooldef, path, write } = folderWith({ "a.agent.json": agent("A", "./a.md") });
  symlinkSync(outside.path("private.md"), path("a.md"));
  expect(tooldef("check").stdout).toMatch(/missing-file\n.*outside the project/);
  write("tooldef.json", { rules: { "missing-file": "off" } });
  expect(tooldef("export", "a.agent.json")).toMatchObject({ status: 1, stdout: "" });
});

test("a credential in a file of code is hidden, and a throw names the file", () => {
  const key = "q8Zr4Lm2Vx7Tn1Kp9Wd3Hs6J";
  const source = `export default () => {\n  const api_key = "${key}", b = () => btoa;\n  throw new Error(api_key);\n};\n`;
  const { tooldef, write } = folderWith({ "t/a.tool.json": named("a", code(file("../a.ts"))), "a.ts": source });
  expect(tooldef("check").stdout).toMatch(/^a\.ts:2:.*\n.*\n.*api_key = "\*+"/);
  write("a.ts", source.replace("btoa", "1"));
  const { stdout } = tooldef("preview", "t/a.tool.json");
  expect(stdout).toContain(" a.ts:3:3");
  expect(stdout).not.toContain(key);
});

test("`test` on a file of code runs the scenarios of the tools that use it", () => {
  const { tooldef } = folderWith({
    "a.tool.json": named("a", code(file("./a.ts"))),
    "a.ts": "export default () => 1;",
    "a.scenarios.json": { scenarios: [{ name: "s", expect: { ok: true } }] },
  });
  expect(tooldef("test", "a.ts")).toMatchObject({ status: 0, stdout: expect.stringContaining("1 passed") });
});

test("extract moves what has several lines, says what stays, and then has nothing to do", () => {
  const operations = [code("export default () =>\n  1;\n"), code("export default () => 2;\n")];
  const { tooldef, read, path, write } = folderWith({ "a.tool.json": named("a", ...operations) });
  const before = tooldef("export", "a.tool.json").stdout;
  expect(tooldef("extract")).toMatchObject({ status: 0, stdout: "Created a.ts, from a.tool.json.\n" });
  expect(JSON.parse(read("a.tool.json")).operations).toEqual([code(file("./a.ts")), operations[1]]);
  expect(tooldef("export", "a.tool.json").stdout).toBe(before);

  write("b.agent.json", { prompt: "a\r\nb" });
  expect(tooldef("extract")).toMatchObject({
    status: 2,
    stdout: "",
    stderr: expect.stringMatching(/b\.agent\.json:1 stays/),
  });
  expect(["a-2.ts", "b.md"].filter((name) => existsSync(path(name)))).toEqual([]);
});
