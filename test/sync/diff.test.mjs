import { expect, test } from "vitest";
import { code, http, named, say } from "../support/tools.mjs";
import { checkoutOf, pulled, saying, standIn, textIn } from "./workspace.mjs";

test("shows each field, and the side that changed it, and changes no file", async () => {
  const { run, edit, write, talqing, everything } = await pulled(
    saying("both", "Old"),
    named("mine", code("one\ntwo\nthree")),
    saying("same", "Old"),
    saying("theirs", "Old"),
  );
  edit("tools/both.tool.json", "Old", "Local");
  edit("tools/mine.tool.json", "two", "2");
  write("tools/new.tool.json", saying("new", "Hi"));
  talqing.save({ name: "both", silent: true });
  talqing.save(named("theirs", { kind: "end_call" }, say("Old")));
  talqing.save({ name: "same" });
  const before = everything("tools");
  expect(await run("diff")).toMatchObject({
    status: 1,
    stderr: "Compared 5 tools: 4 differ.\n",
    stdout: `tools/both.tool.json: conflict: it changed both here and on Talqing
  operations.0.config.text (changed here)
    - "Old"
    + "Local"
  silent (changed on Talqing)
    + true

tools/mine.tool.json: changed here
  operations.0.config.source_ts
    - two
    + 2

tools/new.tool.json: new, and not on Talqing yet

tools/theirs.tool.json: changed on Talqing
  operations.0
    + {"kind":"end_call"}

`,
  });
  expect((await run("diff", "tools/same.tool.json")).status).toBe(0);
  expect(everything("tools")).toBe(before);
  expect(talqing.lines(/^(?!GET)/)).toEqual([]);
});

test("as JSON, gives the draft in the file's own layout", async () => {
  const text = (said) =>
    `// Ours.\n{ "id": "1", "name": "a", "operations": [{ "kind": "say", "config": { "text": "${said}" } }] }`;
  const talqing = await standIn(saying("a", "Remote"));
  talqing.tools[0].id = "1";
  const { stdout } = await checkoutOf(talqing, { "a.tool.jsonc": text("Local") }).run("diff", "--format", "json");
  expect(JSON.parse(stdout).tools).toMatchObject([
    { file: "a.tool.jsonc", state: "unknown", changes: [{ path: "operations.0.config.text" }], draft: text("Remote") },
  ]);
});

test("repeats neither side's credentials, nor a terminal's control codes", async () => {
  const withToken = (token, description) => ({
    description,
    ...named("a", http({ headers: { Authorization: `Bearer ${token}` } })),
  });
  const { run } = checkoutOf(await standIn(withToken("remote0123456789abcdefXYZ", "\u009b2J\n\u001b[2J")), {
    "a.tool.json": withToken("local0123456789abcdefXYZ", "Plain"),
  });
  for (const format of ["text", "json"]) {
    const { stdout } = await run("diff", "--format", format);
    expect(stdout).toContain("headers.Authorization");
    expect(stdout).not.toContain("0123456789abcdef");
    expect(stdout).not.toContain("\u001b");
    if (format === "json") expect(JSON.parse(stdout).tools[0].draft).toContain("Bearer ****");
  }
});

test("200 unchanged tools take one request, and more are read by pages", async () => {
  const tools = Array.from({ length: 201 }, (_, index) => saying(`t${index}`, "Hi"));
  const talqing = await standIn(...tools.slice(1));
  const { run } = checkoutOf(
    talqing,
    Object.fromEntries(tools.slice(1).map((tool) => [`${tool.name}.tool.json`, tool])),
  );
  expect([(await run("diff")).status, (await run("push")).status]).toEqual([0, 0]);
  expect(talqing.lines(/tools/)).toEqual(["GET /v1/tools", "GET /v1/tools"]);
  talqing.save(tools[0]);
  expect(await run("diff")).toMatchObject({ status: 0, stderr: expect.stringContaining("No file here has `t0`") });
});

test("as JSON, names a file that is too broken to tell what it holds", async () => {
  const { run, edit } = await pulled(saying("a", "A"));
  edit("tools/a.tool.json", "{", "");
  const { status, stdout } = await run("diff", "--format", "json");
  expect([status, JSON.parse(stdout).tools]).toMatchObject([1, [{ file: "tools/a.tool.json", state: "broken" }]]);
});

test("as JSON, gives a file of several tools once, with every draft in it", async () => {
  const talqing = await standIn(saying("a", "Remote a"), saying("b", "Remote b"));
  const { run } = checkoutOf(talqing, { "all.tool.json": [saying("a", "A"), saying("b", "B")] });
  const [first, second] = JSON.parse((await run("diff", "--format", "json")).stdout).tools;
  expect([JSON.parse(first.draft).map(textIn), second.draft]).toEqual([["Remote a", "Remote b"], undefined]);
});

test("remembers that the two sides are equal, so that a later edit is no conflict", async () => {
  const talqing = await standIn(saying("a", "Old"));
  const { run, edit } = checkoutOf(talqing, { "a.tool.json": saying("a", "Old") });
  await run("diff");
  edit("a.tool.json", "Old", "New");
  expect((await run("push")).status).toBe(0);
});
