import { mkdirSync, rmSync } from "node:fs";
import { join } from "node:path";
import { expect, test } from "vitest";
import { BOOK, withCall } from "../support/calls.mjs";
import { folderWith } from "../support/folder.mjs";
import { fileOf, filesOf, post } from "../support/scenarios.mjs";
import { named, say } from "../support/tools.mjs";

const replies = { "POST /a": {} };
const PASSING = filesOf(named("a", say("Hi")), fileOf({ expect: { ok: true } }));
const UNTESTED = { "b.tool.json": named("b", say("1"), say("2")) };

test("a failure shows a short diff, with what is the same left out", () => {
  const body = Object.fromEntries([..."abcdefghijkl"].map((key) => [key, 1]));
  const file = fileOf({ expect: { requests: [{ body }] } });
  const { stdout } = folderWith(filesOf(post("/a", { body: { ...body, b: 2, z: 1 } }), file)).tooldef("test");
  expect(stdout.split("\n").slice(2, -3)).toEqual([
    "       a.scenarios.json:1:51: requests.0.body (- expected, + actual)",
    ...["  {", '    "a": 1', '-   "b": 1', '+   "b": 2', '    "c": 1', '    "d": 1', "  …"].map(
      (line) => `         ${line}`,
    ),
    ...['    "k": 1', '    "l": 1', '+   "z": 1', "  }"].map((line) => `         ${line}`),
  ]);
});

test("a long text is cut to where it differs", () => {
  const [start, end] = ["a".repeat(500), "z".repeat(500)];
  const file = fileOf({ expect: { effects: [{ text: `${start}old${end}` }] } });
  const { stdout } = folderWith(filesOf(say(`${start}new${end}`), file)).tooldef("test");
  expect(stdout).toMatch(/expected: …a{40}oldz{117}…\n +actual: {3}…a{40}newz{117}…\n/);
});

test("--update writes, keeps a BOM, shows each change, and fails for what it would not record", () => {
  const file = `\uFEFF${JSON.stringify(fileOf({ replies, expect: { model: "done" } }, { replies: { "POST /old": { body: 1 } } }))}`;
  const { tooldef, read } = folderWith(filesOf(post("/a", {}, { silent: true }), file));
  const { status, stdout } = tooldef("test", "--update");
  expect(stdout).toMatch(
    /^Updated “s0” in a.scenarios.json\n {2}model\n {4}- "done"\n {4}\+ "nothing"\nDid not update “s1”/,
  );
  expect([status, stdout]).toEqual([1, expect.stringContaining("1 passed, 1 failed")]);
  expect(read("a.scenarios.json")).toBe(file.replace('"done"', ' "nothing"'));
});

test("coverage counts tools with no scenarios, which every format names", () => {
  const { tooldef } = folderWith({ ...PASSING, ...UNTESTED });
  for (const format of ["text", "json", "junit", "github"]) {
    const { status, stdout, stderr } = tooldef("test", "--format", format);
    expect([status, stdout + stderr]).toEqual([0, expect.stringContaining("b.tool.json")]);
  }
  expect(tooldef("test", "--min-coverage", "33.4")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("1 of 3 operations (33.3%)"),
  });
  expect(tooldef("test", "--min-coverage", "33.3").status).toBe(0);
  expect(tooldef("test", "a.scenarios.json", "--min-coverage", "100").status).toBe(0);
  expect(tooldef("test", "b.tool.json", "--min-coverage", "1").status).toBe(1);
  expect(tooldef("test", "--min-coverage", "101").status).toBe(2);
});

test("every format shows a file that could not be read", () => {
  const { tooldef, write, path } = folderWith({ ...PASSING, ...UNTESTED });
  write("b.scenarios.json", Buffer.from([0xff, 0xfe, 0x7b, 0]));
  const printed = (format) => {
    const { status, stdout } = tooldef("test", "--format", format);
    expect(status).toBe(2);
    return stdout;
  };
  expect(printed("text")).toMatch(/b\.scenarios\.json\n {2}This cannot be read.*1 file could not be read/s);
  expect(JSON.parse(printed("json")).unreadable).toMatchObject([{ file: "b.scenarios.json" }]);
  expect(printed("github")).toMatch(/^::error file=b\.scenarios\.json/);
  rmSync(path("a.scenarios.json"));
  expect(printed("junit")).toMatch(/<testsuites [^>]*tests="1" failures="0" errors="1".*<error message=/s);
});

test("an annotation has its place in the repository, and a name stays text", () => {
  const file = { scenarios: [{ name: "a\n::error::b", expect: { ok: false } }] };
  const { tooldef, root } = folderWith({ "in/a.tool.json": say("Hi"), "in/a.scenarios.json": file });
  mkdirSync(join(root, ".git"));
  expect(tooldef("test", "in", "--format", "github").stdout.split("\n")).toEqual([
    expect.stringMatching(/^::error file=in\/a.scenarios.json,line=1,.*::in\/a.scenarios.json:1:\d+: ok%0A/),
    "0 passed, 1 failed",
    "",
  ]);
});

test("a call is previewed as a transcript and as JSON", () => {
  const { tooldef } = folderWith(withCall([{ user: "A table" }, BOOK, { tool: "handoff_to_billing" }]));
  const preview = (...more) => tooldef("preview", "front.agent.json", "--scenario", "s0", ...more).stdout;
  expect(preview("--set", "vars.desk=lobby").replace(/ +/g, " ")).toMatch(
    /^The call succeeds.*Front Hello Ana, this is lobby.*person A table.*2\. The model calls book.*stores userdata.ref = "A7".*Billing takes over.*hangs up/s,
  );
  expect(JSON.parse(preview("--format", "json"))).toMatchObject({
    ok: true,
    error: null,
    turns: [
      { user: "A table" },
      { tool: "book", args: { guests: 2 }, requests: [{ method: "POST" }] },
      { agent: "Front" },
    ],
    agent: "Billing",
    prompt: "Help Ana.",
    userdata: { ref: "A7" },
  });
});

test("the preview of a call says if its turns have errors", () => {
  const { tooldef } = folderWith(withCall([{ usr: "Hi" }]));
  expect(tooldef("preview", "front.agent.json", "--scenario", "s0").stderr).toMatch(/the scenario `s0` has \d errors?/);
});

test("a call's failure points into the tool, and what calls reach counts for coverage", () => {
  const { tooldef } = folderWith(withCall([{ tool: "cancel", expect: { requests: [] } }]));
  const { stdout } = tooldef("test");
  expect(stdout).toMatch(/turn 1 \(cancel\): `cancel` reads `userdata.ref`.*\n +see cancel\.tool\.json:1:\d+\n/);
  expect(stdout.split("have no scenarios")[1]).not.toMatch(/cancel|look_up/);
});

test("explore --save creates a scenario file or adds to one, and says what it saved", () => {
  const { tooldef, read } = folderWith({
    "a.tool.json": named("a", post("/a")),
    ...UNTESTED,
    "b.scenarios.json": '\uFEFF{ "scenarios": [] }',
  });
  expect(tooldef("explore", "--save")).toMatchObject({
    status: 0,
    stdout: expect.stringContaining("Saved 2 scenarios in a.scenarios.json:\n  usual values\n  POST /a fails\n"),
  });
  expect(read("b.scenarios.json")).toMatch(/^\uFEFF.*"effects"/s);
  expect(tooldef("test", "--min-coverage", "100").status).toBe(0);
  expect(JSON.parse(tooldef("explore", "--save", "--format", "json").stdout).saved).toEqual([]);
});
