// How the command line meets the disk: what it finds, what it cannot read, and how it writes.
import { execFileSync, spawnSync } from "node:child_process";
import { chmodSync, chownSync, cpSync, linkSync, readdirSync, statSync, symlinkSync } from "node:fs";
import { dirname } from "node:path";
import { describe, expect, test } from "vitest";
import { folderWith } from "../support/folder.mjs";
import { BIN } from "../support/lsp-client.mjs";
import { named, say, set, textOf } from "../support/tools.mjs";

const TYPO = say("{{userdate.external_user_id}}");
const MENDED = textOf(TYPO).replace("userdate", "userdata");
const isRoot = process.getuid() === 0;
const NOBODY = 65534;

const findingsOf = ({ stdout }) => JSON.parse(stdout).findings.map(({ file, code }) => `${file} ${code}`);
const filesOf = (result) => findingsOf(result).map((each) => each.split(" ")[0]);
const typos = (...names) => Object.fromEntries(names.map((name) => [name, TYPO]));

/** Runs the bin after `preload`, which stands for what happens outside it. */
function runAfter(preload, { root }, ...args) {
  const { path } = folderWith({ "preload.cjs": `const fs = require("node:fs"); ${preload}` });
  return spawnSync(process.execPath, ["-r", path("preload.cjs"), BIN, ...args], { cwd: root, encoding: "utf8" });
}

/** Root may read and write anything, so there it runs a copy of the bin as an ordinary user. */
function runAsUser({ root }, ...args) {
  const copy = folderWith();
  cpSync(dirname(BIN), copy.root, { recursive: true, filter: (path) => !path.endsWith(".map") });
  for (const folder of [root, copy.root]) chmodSync(folder, 0o777);
  const user = isRoot ? { uid: NOBODY, gid: NOBODY } : {};
  return spawnSync(process.execPath, [copy.path("tooldef.js"), ...args], { cwd: root, encoding: "utf8", ...user });
}

describe(".gitignore", () => {
  test("holds from the repository's top down, and a deeper one has the last word", () => {
    const { root } = folderWith({
      ".git/HEAD": "",
      ".gitignore": "\uFEFFdist/\r\n*.old.tool.json\r\n/top.tool.json\r\n",
      "app/kept/.gitignore": "!dist/\n!b.old.tool.json\nlocal.tool.json\n",
      ...typos("app/top.tool.json", "app/dist/a.tool.json", "app/a.old.tool.json", "app/kept/local.tool.json"),
      ...typos("app/kept/dist/a.tool.json", "app/kept/b.old.tool.json"),
    });
    const result = spawnSync(process.execPath, [BIN, "check", "--format", "json"], { cwd: `${root}/app` });
    expect(filesOf(result)).toEqual(["kept/b.old.tool.json", "kept/dist/a.tool.json", "top.tool.json"]);
  });

  test("gives way to what is named, and a named copy is no second tool", () => {
    const tool = named("same", TYPO);
    const { tooldef, write } = folderWith({ ".gitignore": "dist\n", "a.tool.json": tool, "dist/a.tool.json": tool });
    for (const operand of ["dist", "dist/a.tool.json"])
      expect(findingsOf(tooldef("check", operand, "--format", "json"))).toEqual(["dist/a.tool.json unknown-root"]);
    write("tooldef.json", { include: ["**/*.json"] });
    expect(filesOf(tooldef("check", "--format", "json"))).toEqual(["a.tool.json"]);
    write("tooldef.json", { include: ["dist/*.json"] });
    expect(findingsOf(tooldef("check", "--format", "json"))).toContain("dist/a.tool.json duplicate-name");
  });

  test("does not hide a whole project, nor its settings", () => {
    const { root } = folderWith({
      ".git/HEAD": "",
      ".gitignore": "*\n",
      "work/.gitignore": "tooldef.json\n",
      "work/tooldef.json": { secret: [] },
      "work/a.tool.json": TYPO,
    });
    const result = spawnSync(process.execPath, [BIN, "check", "--format", "json"], { cwd: `${root}/work` });
    expect(filesOf(result)).toEqual(["tooldef.json", "a.tool.json"]);
  });
});

describe("nothing of ours is skipped in silence", () => {
  test("a dangling link and a pipe are named, in every format, and the rest is checked", () => {
    const { tooldef, path } = folderWith({ "A.TOOL.JSON": TYPO });
    for (const name of ["gone.tool.json", ".#A.tool.json", "gone.json", "result"]) symlinkSync("nowhere", path(name));
    execFileSync("mkfifo", [path("pipe.tool.json")]);
    const json = tooldef("check", "--format", "json");
    expect([json.status, findingsOf(json), JSON.parse(json.stdout).unreadable]).toEqual([
      2,
      ["A.TOOL.JSON unknown-root"],
      [
        { file: "gone.tool.json", reason: "it is a link to something that is not there" },
        { file: "pipe.tool.json", reason: "it is not a regular file" },
      ],
    ]);
    expect(tooldef("check").stdout).toContain("Checked 1 file: 1 error. 2 could not be read.");
    expect(tooldef("check", "--format", "github").stdout).toMatch(
      /^::error file=gone\.tool\.json,.*::gone\.tool\.json: /,
    );
    expect(JSON.parse(tooldef("check", "--format", "sarif").stdout).runs[0].invocations).toMatchObject([
      {
        executionSuccessful: false,
        toolExecutionNotifications: ["gone.tool.json", "pipe.tool.json"].map((uri) => ({
          locations: [{ physicalLocation: { artifactLocation: { uri } } }],
        })),
      },
    ]);
  });

  test("a folder that cannot be read fails the check only where it is ours", () => {
    const folder = folderWith({ "a.tool.json": say("Hi"), "data/x": "" });
    chmodSync(folder.path("data"), 0);
    const results = [runAsUser(folder, "check"), runAsUser(folder, "check", ".", "data")];
    folder.write("tooldef.json", { include: ["data/*.json"] });
    results.push(runAsUser(folder, "check"));
    chmodSync(folder.path("data"), 0o755);
    expect(results.map(({ status, stderr }) => [status, stderr])).toEqual([
      [0, "tooldef: data was not searched: permission denied.\n"],
      [2, "tooldef: cannot read data: permission denied.\n"],
      [2, "tooldef: cannot read data: permission denied.\n"],
    ]);
  });

  test("a file that is larger than the first read is read whole", () => {
    const { tooldef } = folderWith({ "a.tool.json": [say("é".repeat(70_000)), TYPO] });
    expect(findingsOf(tooldef("check", "--format", "json"))).toEqual(["a.tool.json unknown-root"]);
  });
});

test("a tool finds its scenarios whatever the case of their names", () => {
  const { tooldef } = folderWith({
    "Book.TOOL.JSON": named("book", say("Hi")),
    "book.Scenarios.json": { scenarios: [{ name: "s", expect: { ok: false } }] },
  });
  expect([tooldef("check").status, tooldef("test", "Book.TOOL.JSON").status]).toEqual([0, 1]);
});

test("on macOS, a path in another case is the same file", () => {
  const folder = folderWith({
    "tools/a.tool.json": named("a", TYPO),
    "Drafts/a.tool.json": named("a", TYPO),
    "tooldef.json": { exclude: ["drafts"] },
  });
  const macOS = 'Object.defineProperty(process, "platform", { value: "darwin" });';
  expect(findingsOf(runAfter(macOS, folder, "check", "Tools/A.tool.json", ".", "--format", "json"))).toEqual([
    "tools/a.tool.json unknown-root",
  ]);
});

describe("--fix", () => {
  test("keeps hard links, whether the file grows or shrinks", () => {
    const { tooldef, path, read } = folderWith({
      "a.tool.json": say("{{userdat.external_user_id}}"),
      "b.tool.json": say("{{userdatas.external_user_id}}"),
    });
    for (const name of ["a", "b"]) linkSync(path(`${name}.tool.json`), path(`${name}.txt`));
    expect(tooldef("check", "--fix").status).toBe(0);
    expect([read("a.txt"), read("b.txt"), statSync(path("a.txt")).nlink]).toEqual([MENDED, MENDED, 2]);
  });

  test.runIf(isRoot)("keeps the owner and the group, for root and for a member of the group", () => {
    for (const run of [(folder) => folder.tooldef("check", "--fix"), (folder) => runAsUser(folder, "check", "--fix")]) {
      const folder = folderWith({ "a.tool.json": TYPO });
      chownSync(folder.path("a.tool.json"), 1234, NOBODY);
      chmodSync(folder.path("a.tool.json"), 0o664);
      expect(run(folder).status).toBe(0);
      expect(statSync(folder.path("a.tool.json"))).toMatchObject({ uid: 1234, gid: NOBODY, mode: 0o100664 });
      expect([folder.read("a.tool.json"), readdirSync(folder.root)]).toEqual([MENDED, ["a.tool.json"]]);
    }
  });

  test("leaves a file with hard links whole when the write fails", () => {
    const text = textOf(TYPO) + " ".repeat(10_000);
    const { root, read, path } = folderWith({ "a.tool.json": text });
    linkSync(path("a.tool.json"), path("a.txt"));
    const script = 'trap "" XFSZ; ulimit -f 2; exec "$0" "$1" check --fix';
    const { status } = spawnSync("sh", ["-c", script, process.execPath, BIN], { cwd: root });
    expect([status, read("a.tool.json")]).toEqual([2, text]);
  });

  test("on Ctrl+C finishes the file at hand, leaves no other behind, and stops", () => {
    const folder = folderWith(typos("a.tool.json", "b.tool.json"));
    const interrupt = 'fs.fsyncSync = () => process.kill(process.pid, "SIGINT");';
    expect(runAfter(interrupt, folder, "check", "--fix").signal).toBe("SIGINT");
    expect(readdirSync(folder.root).map(folder.read)).toEqual([MENDED, textOf(TYPO)]);
  });

  test("refuses a file that has changed since it was read", () => {
    const folder = folderWith(typos("a.tool.json", "b.tool.json"));
    const meanwhile = textOf(set("userdata", "mine"));
    const save = `fs.fsyncSync = () => fs.writeFileSync("b.tool.json", ${JSON.stringify(meanwhile)});`;
    expect(runAfter(save, folder, "check", "--fix")).toMatchObject({
      status: 2,
      stderr: "tooldef: cannot fix b.tool.json: it has changed since it was read.\n",
    });
    expect(folder.read("b.tool.json")).toBe(meanwhile);
  });
});

test.each(["check", "export a.tool.json"])("`%s` fails when its output is cut short", (command) => {
  const { root } = folderWith({ "a.tool.json": Array(40).fill(say("{{userdata.a}}")) });
  const script = `trap "" XFSZ; ulimit -f 1; exec "$0" "$1" ${command} > out.txt`;
  expect(spawnSync("sh", ["-c", script, process.execPath, BIN], { cwd: root, encoding: "utf8" })).toMatchObject({
    status: 2,
    stderr: "tooldef: cannot write the result: file too large.\n",
  });
});

test.each([
  [{}, 'add "include": ["loose.json"] to tooldef.json'],
  [{ include: ["a.tool.json"] }, 'add "loose.json" to "include" in tooldef.json'],
])("under the settings %j, a tool with another name gets the advice: %s", (settings, advice) => {
  const tool = named("greet", say("Hi"));
  const { tooldef } = folderWith({ "tooldef.json": settings, "a.tool.json": say("Hi"), "loose.json": tool });
  expect(tooldef("check").stderr).toContain(advice);
});
