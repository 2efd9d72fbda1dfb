// What leaves the command line: no credential, and what CI and the platform take.
import { spawnSync } from "node:child_process";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { API, http, named, say } from "../support/tools.mjs";

const KEY = "made-up-AAAA1111&BBBB/2222";
const HOLDER = http({ headers: { "X-Auth-Token": KEY } });

describe("credentials", () => {
  test.each([
    ...["text", "json", "sarif", "github"].map((format) => ["check", "b.tool.json", "--format", format]),
    ...["text", "json"].map((format) => ["preview", "b.tool.json", "--format", format]),
    ...["text", "json", "junit"].map((format) => ["test", "--format", format]),
    ["export", "b.tool.json"],
    ["preview", "b.tool.json", "--scenario", KEY.replace("made", "mode")],
  ])("one that only a neighbour marks as such is hidden by %s %s %s %s", (...args) => {
    const { tooldef } = folderWith({
      "a.tool.json": HOLDER,
      "b.tool.json": named("b", { ...say(`${"x".repeat(70)} ${KEY}`), [KEY]: 1 }),
      "b.scenarios.json": { scenarios: [{ name: KEY, expect: { ok: false } }] },
    });
    const { stdout, stderr } = tooldef(...args);
    expect(stdout + stderr).toContain("********");
    expect(stdout + stderr).not.toMatch(/AAAA1111|BBBB/);
    if (["json", "sarif"].includes(args.at(-1))) expect(() => JSON.parse(stdout)).not.toThrow();
  });

  test("JSON stays valid where one is a number, or has escapes", () => {
    const [digits, awkward] = ["8146203957461082", 'made-up-"CCCC\\3333\nDDDD4444\\'];
    const text = JSON.stringify(http({ method: "POST", body: { api_key: digits, again: 0, client_secret: awkward } }));
    const { tooldef } = folderWith({ "a.tool.json": text.replace('"again":0', `"again":${digits}`) });
    const { body } = JSON.parse(tooldef("preview", "a.tool.json", "--format", "json").stdout).requests[0];
    expect(body).toEqual({
      api_key: "*".repeat(16),
      again: "*".repeat(16),
      client_secret: expect.stringMatching(/^\*+\\?$/),
    });
  });

  test("export keeps one, and warns without repeating it", () => {
    const { status, stdout, stderr } = folderWith({ "a.tool.json": HOLDER }).tooldef("export", "a.tool.json");
    expect([status, JSON.parse(stdout)]).toEqual([0, HOLDER]);
    expect(stderr).toMatch(/^tooldef: warning: the output holds the credential at a\.tool\.json:1\. [^*]*$/);
  });
});

describe("CI", () => {
  const inSubfolder = (files, format, env = {}) =>
    spawnSync(process.execPath, [BIN, "check", "--format", format], {
      cwd: files.path("app"),
      encoding: "utf8",
      env: { ...process.env, ...env },
    }).stdout;
  const TOOL = { "app/tools/a.tool.json": say("{{userdate.a}}") };

  test("paths are the repository's, wherever the command runs", () => {
    const [repository, archive] = [folderWith({ ...TOOL, ".git": "gitdir: elsewhere" }), folderWith(TOOL)];
    const line = /^::error file=app\/tools\/a\.tool\.json,line=1,.*::app\/tools\/a\.tool\.json:1:33: `userdate`/;
    expect(inSubfolder(repository, "github")).toMatch(line);
    expect(inSubfolder(archive, "github", { GITHUB_WORKSPACE: archive.root })).toMatch(line);
    const [{ locations }] = JSON.parse(inSubfolder(repository, "sarif")).runs[0].results;
    expect(locations[0].physicalLocation.artifactLocation.uri).toBe("app/tools/a.tool.json");
  });

  test("SARIF doubles the braces in its messages", () => {
    const [{ results, invocations }] = JSON.parse(inSubfolder(folderWith(TOOL), "sarif")).runs;
    expect(results[0].message.text).toContain("`{{{{userdata.a}}}}`");
    expect(invocations[0].executionSuccessful).toBe(true);
  });
});

describe("export", () => {
  const exported = (name, content) => folderWith({ [name]: content }).tooldef("export", name);
  const laidOut = (value) => ({ status: 0, stderr: "", stdout: `${JSON.stringify(value, null, 2)}\n` });

  test("an agent is under `config`, once", () => {
    const config = { name: "Desk", prompt: "Help.", vars: [] };
    expect(exported("a.agent.json", { $schema: "s", ...config })).toEqual(laidOut({ config }));
    expect(exported("a.agent.json", { config })).toEqual(laidOut({ config }));
    expect(exported("a.agent.json", { ...config, id: "desk" })).toEqual(laidOut({ id: "desk", config }));
  });

  test("a text that is many times its file takes little memory", () => {
    const deep = Array.from({ length: 100 }).reduce((inner) => [inner], Array(300_000).fill(0));
    const tool = { method: "POST", url: API, body: { deep, empty: {} } };
    const { root } = folderWith({ "a.tool.json": tool });
    const options = { cwd: root, encoding: "utf8", maxBuffer: 2 ** 30 };
    const { stdout } = spawnSync(process.execPath, ["--max-old-space-size=96", BIN, "export", "a.tool.json"], options);
    expect(stdout === laidOut(tool).stdout).toBe(true);
  });
});
