import { rmSync } from "node:fs";
import { expect, test } from "vitest";
import { exact } from "../support/talqing.mjs";
import { branch, code, http, named, say, shukai, textOf } from "../support/tools.mjs";
import { checkoutOf, pulled, saying, standIn, textIn, WRITES } from "./workspace.mjs";

test("writes tools without defaults, agents and the secrets' names, all of which check and diff accept", async () => {
  const book = named(
    "book",
    http(
      { timeout: 5, headers: { "X-Key": "{{secrets.CRM}}" } },
      { publish_fields: [{ path: "id", store: "tooldata" }] },
    ),
    code("export default async function handler() { return {}; }"),
    branch("{{tooldata.id}}", "exists", undefined, { then: [{ kind: "end_call" }] }),
  );
  const talqing = await standIn(book);
  const { id } = talqing.tool("book");
  talqing.publish(talqing.tool("book"));
  const agent = talqing.saveAgent({ name: "Front desk", prompt: "Hello.", tools: [{ tool_id: id }] });
  talqing.secrets.push({ id: "s", name: "CRM", value_hint: "z9q7" });
  const { run, json, files, read, everything } = checkoutOf(talqing);

  const { status, output } = await run("pull");
  expect(status).toBe(0);
  expect(files()).toEqual(["agents/Front desk.agent.json", "tooldef.json", "tools/book.tool.json"]);
  expect(json("tools/book.tool.json")).toEqual({ id, ...book });
  const written = json("agents/Front desk.agent.json");
  expect(written).toMatchObject({ id: agent.id, config: { prompt: "Hello.", llm: agent.config.llm } });
  expect([written.config.tools, written.config.vars]).toEqual([[{ tool_id: id }], undefined]);
  expect(json("tooldef.json")).toEqual({ secrets: ["CRM"] });
  expect(read(".tooldef/.gitignore")).toBe("*\n");
  expect(output + everything()).not.toContain("z9q7");
  expect(await run("diff")).toMatchObject({ status: 0, stdout: "" });
  expect((await run("check")).status).toBe(0);

  const before = everything();
  expect((await run("pull")).stdout).toBe("1 tool: 1 unchanged. 1 agent: 1 unchanged.\n");
  expect(everything()).toBe(before);
  expect(talqing.lines(WRITES)).toEqual([]);
});

test("edits a file in place wherever it is, and keeps its comments, order, BOM and line ends", async () => {
  const talqing = await standIn(saying("greet", "Hello"));
  const lines = (...more) =>
    `\uFEFF${["// Ours.", "{", ...more, '\t"operations": [', '\t\t{ "config": { "text": "Hello" }, "kind": "say", "on_error": "abort" } // first', "\t],", '\t"name": "greet"', "}", ""].join("\r\n")}`;
  const { run, read, files } = checkoutOf(talqing, { "deep/mine.tool.jsonc": lines() });
  await run("pull");
  const tool = talqing.save({ ...saying("welcome", "Hi") }, talqing.tool("greet"));
  expect((await run("pull")).status).toBe(0);
  expect(files()).toEqual(["deep/mine.tool.jsonc", "tooldef.json"]);
  expect(read("deep/mine.tool.jsonc")).toBe(
    lines(`\t"id": "${tool.id}",`).replace("Hello", "Hi").replace("greet", "welcome"),
  );
});

test("never changes an id that a file has, and keeps the workspace's in the lock", async () => {
  const talqing = await standIn(saying("greet", "Hello"));
  const { run, json } = checkoutOf(talqing, { "a.tool.json": { id: "made-up", ...saying("greet", "Hello") } });
  await run("pull");
  const { id } = talqing.save(saying("welcome", "Hi"), talqing.tool("greet"));
  await run("pull");
  expect(json("a.tool.json")).toEqual({ id: "made-up", ...saying("welcome", "Hi") });
  expect(json("tooldef.lock.json")).toEqual({ default: { "made-up": id } });
});

test("works on the whole project from a folder inside it, and on each tool of a list", async () => {
  const talqing = await standIn(saying("a", "A"), saying("b", "B"));
  const { runWith, path, json, files } = checkoutOf(talqing, {
    "tooldef.json": {},
    "both.tool.json": [saying("a", "A"), saying("b", "B")],
    "inner/notes.txt": "",
  });
  await runWith({}, ["pull"], path("inner"));
  for (const name of ["a", "b", "c"]) talqing.save(saying(name, "New"));
  await runWith({}, ["pull"], path("inner"));
  expect(json("both.tool.json").map(textIn)).toEqual(["New", "New"]);
  expect(files()).toEqual(["both.tool.json", "inner/notes.txt", "tooldef.json", "tools/c.tool.json"]);
});

test("an unpushed edit survives, even --force, while a conflict is skipped until then", async () => {
  const { run, edit, json, talqing, everything } = await pulled(
    ...["mine", "theirs", "both"].map((name) => saying(name, "Old")),
  );
  const texts = () => ["mine", "theirs", "both"].map((name) => textIn(json(`tools/${name}.tool.json`)));
  for (const name of ["mine", "both"]) edit(`tools/${name}.tool.json`, "Old", `Local ${name}`);
  for (const name of ["theirs", "both"]) talqing.save(saying(name, "Remote"));

  expect(await run("pull")).toMatchObject({ status: 1, stderr: expect.stringContaining("both.tool.json: conflict") });
  expect(texts()).toEqual(["Local mine", "Remote", "Local both"]);
  expect((await run("pull", "--force")).status).toBe(0);
  expect(texts()).toEqual(["Local mine", "Remote", "Remote"]);
  expect(everything(".tooldef/replaced")).toContain("Local both");
});

test("a difference is a conflict where nothing is remembered", async () => {
  const { run, json, talqing, path } = await pulled(saying("a", "Old"));
  rmSync(path(".tooldef"), { recursive: true });
  talqing.save(saying("a", "New"));
  expect(await run("pull")).toMatchObject({ status: 1, stderr: expect.stringContaining("tells which side changed") });
  expect(textIn(json("tools/a.tool.json"))).toBe("Old");
});

test("numbers arrive as written, and unknown fields are carried there and back", async () => {
  const talqing = await standIn();
  talqing.fields.push("tags");
  const body = { long: exact("12345678901234567890123"), float: exact("1.0") };
  talqing.save({ ...named("a", http({ method: "POST", body, retries: 2 })), tags: ["x"], description: "Old" });
  const { run, read, edit } = checkoutOf(talqing);
  await run("pull");
  expect(read("tools/a.tool.json")).toMatch(/12345678901234567890123,\s+"float": 1\.0\s/);
  edit("tools/a.tool.json", "Old", "New");
  expect((await run("push")).status).toBe(0);
  expect(talqing.tool("a")).toMatchObject({ description: "New", operations: [{ config: { body, retries: 2 } }] });
  expect(talqing.requests.find(({ line }) => WRITES.test(line)).body).toContain('"tags":["x"]');
});

test("no name leaves its folder, or meets another on a disk that ignores case", async () => {
  const talqing = await standIn(...["getx", "getX", "taken"].map((name) => saying(name, name)));
  for (const name of ["../../up", "a/b", "a\\b", "Twin", "Twin "]) talqing.saveAgent({ name });
  const { run, files, json } = checkoutOf(talqing, { "tools/Taken.tool.json": shukai() });
  const expected = [
    ...["Twin-2", "Twin", "____up", "a_b-2", "a_b"].map((stem) => `agents/${stem}.agent.json`),
    "tooldef.json",
    ...["Taken", "getX", "getx-2", "taken-2"].map((stem) => `tools/${stem}.tool.json`),
  ];
  for (const _ of ["first", "again"]) {
    expect((await run("pull")).status).toBe(0);
    expect(files()).toEqual(expected);
  }
  expect(json("tools/getx-2.tool.json").name).toBe("getx");
});

test("adds secrets to the settings, and names one that the workspace lacks", async () => {
  const talqing = await standIn();
  talqing.secrets.push({ id: "1", name: "NEW" }, { id: "2", name: "KEPT" });
  const settings = (more) => `{\n  // Ours.\n  "secrets": ["GONE", "KEPT"${more}]\n}\n`;
  const { run, read } = checkoutOf(talqing, { "tooldef.json": settings("") });
  expect(await run("pull")).toMatchObject({ status: 0, stderr: "tooldef.json: the workspace has no secret `GONE`.\n" });
  expect(read("tooldef.json")).toBe(settings(', "NEW"'));
});

test("deletes no file, and writes none from a region that has nothing", async () => {
  const { run, talqing, files } = await pulled(saying("a", "A"), saying("b", "B"));
  talqing.tools.pop();
  expect(await run("pull")).toMatchObject({
    status: 0,
    stderr: expect.stringContaining("a.tool.json: deleted on Talqing"),
  });
  expect(files()).toContain("tools/a.tool.json");

  const elsewhere = checkoutOf(await standIn());
  expect((await elsewhere.run("pull")).stderr).toContain("right region");
  expect(elsewhere.everything()).toBe("");
});

test("a broken file is neither overwritten nor doubled, and --force keeps a copy of it", async () => {
  const { run, edit, write, read, files, json, everything } = await pulled(saying("a", "A"), saying("b", "B"));
  edit("tools/a.tool.json", '"A"', '"Half');
  write("tools/b.tool.json", "<<<<<<< HEAD");
  expect((await run("pull")).status).toBe(1);
  expect(read("tools/a.tool.json")).toContain("Half");
  await run("pull", "--force");
  expect(textIn(json("tools/a.tool.json"))).toBe("A");
  expect(everything(".tooldef/replaced")).toContain("Half");
  expect(files()).toEqual(["tooldef.json", "tools/a.tool.json", "tools/b.tool.json"]);
});

test("a file that is too broken to tell what it holds is not doubled, wherever it is", async () => {
  const { job, files } = checkoutOf(await standIn(saying("a", "A")), {
    "mine.tool.json": textOf(saying("a", "A")).slice(1),
  });
  expect(await job("pull")).toMatchObject({
    status: "failed",
    output: expect.stringContaining("mine.tool.json: it may be a"),
  });
  expect(files()).toEqual(["mine.tool.json", "tooldef.json"]);
});

test("makes nothing twice where git ignores the folder, and nothing where the settings exclude it", async () => {
  const talqing = await standIn(named("a", say("A")));
  talqing.saveAgent({ name: "Host" });
  const { run, files } = checkoutOf(talqing, { ".gitignore": "tools/", "tooldef.json": { exclude: ["agents"] } });
  for (const _ of ["first", "again"]) expect((await run("pull")).status).toBe(0);
  expect(files()).toEqual([".gitignore", "tooldef.json", "tools/a.tool.json"]);
});
