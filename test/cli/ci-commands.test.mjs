// Users' text that looks like a command to a CI system stays text in every output.
import { execFileSync, spawnSync } from "node:child_process";
import { expect, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { handler, named, say } from "../support/tools.mjs";

const TEXT = "::error::a\n  ::stop-commands::b ##[error]c ##vso[task.complete]d ##teamcity[buildProblem]";
const COMMAND = /^\s*::|##\w*\[/m;

const POST = { kind: "http", config: { method: "POST", url: "https://api.example.com/", body: TEXT } };
const FILES = {
  "a.tool.json": named("a", say(TEXT), handler(`console.log(${JSON.stringify(TEXT)}); return 1;`)),
  "a.scenarios.json": { scenarios: [{ name: TEXT, expect: { effects: [] } }] },
  "post.tool.json": named("post", POST),
  "::warning::.tool.json": { ...named("b", say("Hi")), [TEXT]: 1 },
};

const run = (command) =>
  spawnSync(process.execPath, [BIN, ...command.split(" ")], { cwd: folderWith(FILES).root, encoding: "utf8" });

test.each([
  "check",
  "check --format json",
  "check --format sarif",
  "preview a.tool.json",
  "preview a.tool.json --format json",
  "preview post.tool.json --format curl",
  "export a.tool.json",
  "test",
  "test --update",
  "test --format json",
  "test --format junit",
])("`%s`", (command) => {
  const { stdout, stderr } = run(command);
  expect(stdout + stderr).toContain("stop-commands");
  expect(stdout + stderr).not.toMatch(COMMAND);
});

test.each(["check", "test"])("the only commands of `%s --format github` are its annotations", (command) => {
  const { stdout } = run(`${command} --format github`);
  expect(stdout).toContain("stop-commands");
  expect(stdout.replace(/^::(?:error|warning|notice) file=/gm, "annotation")).not.toMatch(COMMAND);
});

test("JSON and shell commands keep their meaning", () => {
  expect(JSON.parse(run("export a.tool.json").stdout)).toEqual(FILES["a.tool.json"]);
  const script = `curl() { for last; do :; done; printf %s "$last"; }\n${run("preview post.tool.json --format curl").stdout}`;
  expect(execFileSync("sh", ["-c", script], { encoding: "utf8" })).toBe(TEXT);
});
