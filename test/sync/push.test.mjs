import { describe, expect, test } from "vitest";
import { refusal } from "../support/talqing.mjs";
import { handler, http, named, say, shukai } from "../support/tools.mjs";
import { checkoutOf, pulled, saying, standIn, textIn, WRITES } from "./workspace.mjs";

const A = "tools/a.tool.json";

test("creates a tool, writes its id and nothing else, and then finds no difference", async () => {
  const talqing = await standIn(saying("other", "Theirs"));
  const tool = {
    $schema: "x",
    description: null,
    ...named("a", say(" Hi\n"), http({ timeout: 5 }), handler("return {};")),
  };
  const text = `// Ours.\n${JSON.stringify(tool, null, 4)}`;
  const { run, read } = checkoutOf(talqing, {
    "a.tool.jsonc": text,
    "part.tool.json": [say("A part")],
    "lead.tool.json": shukai(),
  });
  expect((await run("push")).status).toBe(0);
  const { id } = talqing.tool("a");
  expect(read("a.tool.jsonc")).toBe(text.replace("{", `{\n    "id": "${id}",`));
  expect(await run("diff")).toMatchObject({ status: 0, stdout: "" });
  expect((await run("push")).stdout).toBe("1 tool: 1 unchanged.\n");
  expect(talqing.lines(/^(?!GET)/)).toEqual(["POST /v1/tools", `POST /v1/tools/${id}/validate`]);
});

test("sends all seven fields, so that one that was removed is cleared", async () => {
  const { run, write, json, talqing } = await pulled(saying("a", "A", { description: "Old", silent: true }));
  write(A, { id: json(A).id, ...saying("renamed", "A") });
  await run("push");
  expect(talqing.tools).toMatchObject([{ name: "renamed", description: "", silent: false }]);
});

test("a teammate's edit survives, even --force, while a conflict is skipped until then", async () => {
  const names = ["both", "mine", "theirs"];
  const { run, edit, talqing, everything } = await pulled(...names.map((name) => saying(name, "Old")));
  const texts = () => names.map((name) => textIn(talqing.tool(name)));
  for (const name of ["mine", "both"]) edit(`tools/${name}.tool.json`, "Old", "Local");
  for (const name of ["theirs", "both"]) talqing.save(saying(name, `Remote ${name}`));

  expect(await run("push")).toMatchObject({ status: 1, stderr: expect.stringContaining("both.tool.json: conflict") });
  expect(texts()).toEqual(["Remote both", "Local", "Remote theirs"]);
  expect((await run("push", "--force")).status).toBe(0);
  expect(texts()).toEqual(["Local", "Local", "Remote theirs"]);
  expect(everything(".tooldef/replaced")).toContain("Remote both");
});

test("an edit that comes after the list was read is a conflict too", async () => {
  const { run, edit, talqing } = await pulled(saying("a", "Old"));
  edit(A, "Old", "Local");
  talqing.on(/GET \/v1\/tools$/, (real) => {
    const answer = structuredClone(real());
    talqing.save(saying("a", "Just now"));
    return answer;
  });
  expect((await run("push")).status).toBe(1);
  expect(textIn(talqing.tool("a"))).toBe("Just now");
});

test("a tool must pass check and its scenarios, and the others go on", async () => {
  const scenarios = (ok) => ({ scenarios: [{ name: "runs", expect: { ok } }] });
  const { run, talqing } = checkoutOf(await standIn(), {
    "wrong.tool.json": saying("wrong", "{{userdate.a}}"),
    "broken.tool.json": "{ nonsense",
    "failing.tool.json": saying("failing", "Hi"),
    "failing.scenarios.json": scenarios(false),
    "good.tool.json": saying("good", "Hi"),
    "good.scenarios.json": scenarios(true),
  });
  const { status, stderr } = await run("push");
  expect(status).toBe(1);
  for (const part of [
    "unknown-root",
    "failing.tool.json: it does not pass its scenarios",
    "broken.tool.json: it has a syntax error",
  ])
    expect(stderr).toContain(part);
  expect((await run("push", "failing.tool.json", "--force")).status).toBe(1);
  expect(talqing.tools.map(({ name }) => name)).toEqual(["good"]);
});

test("a field that only a newer Talqing knows keeps no scenario from running", async () => {
  const { run, edit, write, talqing } = await pulled({
    name: "a",
    operations: [{ kind: "say", config: { text: "Old", pitch: 2 } }],
  });
  write("tools/a.scenarios.json", { scenarios: [{ name: "speaks", expect: { effects: [{ text: "New" }] } }] });
  edit(A, "Old", "Wrong");
  expect(await run("push")).toMatchObject({ status: 1, stderr: expect.stringContaining('"Wrong"') });
  edit(A, "Wrong", "New");
  expect((await run("push")).status).toBe(0);
  expect(talqing.tool("a").operations[0].config).toMatchObject({ text: "New", pitch: 2 });
  edit(A, '"pitch"', '"volume"');
  expect(await run("push")).toMatchObject({ status: 1, stderr: expect.stringContaining("does not pass `check`") });
});

test("in a list, one tool's newer field does not hold back the tool before it", async () => {
  const list = (text) => [saying("a", text), { name: "b", operations: [{ kind: "say", config: { text, pitch: 2 } }] }];
  const { run, write, talqing } = checkoutOf(await standIn(...list("Old")), { [A]: list("Old") });
  await run("diff");
  write(A, list("New"));
  expect((await run("push")).status).toBe(0);
  expect(talqing.tools.map(textIn)).toEqual(["New", "New"]);
});

test("settings with a mistake stop a push, and those that do not parse a pull too", async () => {
  const { run, write, talqing, files } = checkoutOf(await standIn(saying("b", "B")), { [A]: saying("a", "A") });
  write("tooldef.json", { exlude: ["tools"] });
  expect(await run("push")).toMatchObject({ status: 1, stderr: expect.stringContaining("tooldef.json does not pass") });
  write("tooldef.json", '{ "exclude": ');
  expect([(await run("push")).status, (await run("pull")).status]).toEqual([2, 2]);
  expect([talqing.lines(WRITES), files()]).toEqual([[], ["tooldef.json", A]]);
});

test("takes only the paths that it is given, and refuses one with no whole tool", async () => {
  const { run, edit, write, talqing } = await pulled(saying("a", "Old"), saying("b", "Old"));
  for (const name of ["a", "b"]) edit(`tools/${name}.tool.json`, "Old", "New");
  write("lead.tool.json", shukai());
  await run("push", A);
  expect(["a", "b"].map((name) => textIn(talqing.tool(name)))).toEqual(["New", "Old"]);
  for (const path of ["lead.tool.json", "missing.tool.json"]) expect((await run("push", path)).status).toBe(2);
});

test("a copy that still has its original's id does not overwrite it", async () => {
  const { run, write, json, talqing } = await pulled(saying("a", "A"));
  write("copy.tool.json", { ...json(A), ...saying("copy", "Copy") });
  expect(await run("push", "copy.tool.json", "--force")).toMatchObject({
    status: 1,
    stderr: expect.stringContaining("the same id as tools/a.tool.json"),
  });
  expect(talqing.lines(WRITES)).toEqual([]);
});

test("shows Talqing's refusals and verdicts in its words, with the file, until they are mended", async () => {
  const talqing = await standIn();
  const { run } = checkoutOf(talqing, { "a.tool.json": saying("a", "A"), "b.tool.json": saying("b", "B") });
  talqing.on(/POST \/v1\/tools$/, () => refusal(400, "Too many tools", ["Upgrade the plan"]));
  talqing.verdict = { errors: ["No such secret"], warnings: ["Slow"] };
  expect(await run("push", "--publish")).toMatchObject({
    status: 1,
    stderr: [
      "a.tool.json: Talqing answered 400: Too many tools\n  - Upgrade the plan",
      "b.tool.json: Talqing warns: Slow",
      "b.tool.json: Talqing would not publish it: No such secret\n",
    ].join("\n"),
  });
  expect(talqing.lines(/publish/)).toEqual([]);
  expect((await run("push", "b.tool.json")).status).toBe(1);
  talqing.verdict.errors = [];
  expect((await run("push")).status).toBe(0);
});

test("asks about the region where a new address knows no id, and remembers each address by itself", async () => {
  const { run, runWith, edit, read, talqing } = await pulled(saying("a", "Old"));
  const other = await standIn();
  const there = (...args) => runWith({ TALQING_BASE_URL: other.url }, args);
  const text = read(A);
  await there("pull");
  expect(await there("push")).toMatchObject({ status: 2, stderr: expect.stringContaining("right region") });
  expect(other.tools).toEqual([]);
  expect((await there("push", "--force")).status).toBe(0);
  expect(read(A)).toBe(text);
  edit(A, "Old", "New");
  expect([(await there("push")).status, (await run("push")).status]).toEqual([0, 0]);
  expect([...other.tools, ...talqing.tools].map(textIn)).toEqual(["New", "New"]);
});

test("a tool that was deleted on Talqing comes back only with --force, and can then be renamed", async () => {
  const { run, edit, talqing } = await pulled(saying("a", "Old"));
  talqing.tools = [];
  expect(await run("push")).toMatchObject({ status: 0, stderr: expect.stringContaining("deleted on Talqing") });
  edit(A, "Old", "New");
  expect((await run("push")).status).toBe(1);
  expect(talqing.tools).toEqual([]);
  await run("push", "--force");
  expect(talqing.tools.map(textIn)).toEqual(["New"]);
  edit(A, '"a"', '"renamed"');
  await run("push");
  expect(talqing.tools.map(({ name }) => name)).toEqual(["renamed"]);
});

test("what a newer Talqing fills in is a difference, which a pull brings into the file", async () => {
  const talqing = await standIn();
  const { run, json } = checkoutOf(talqing, { "a.tool.json": saying("a", "A") });
  talqing.on(/POST/, (real) => {
    const answer = real();
    answer.body.operations[0].config.volume = 1;
    return answer;
  });
  expect(await run("push")).toMatchObject({ status: 1, stderr: expect.stringContaining("operations.0.config.volume") });
  expect([(await run("diff")).status, (await run("pull")).status, (await run("diff")).status]).toEqual([1, 0, 0]);
  expect(json("a.tool.json").operations[0].config.volume).toBe(1);
});

test("a save that Talqing answers with 200 and does not keep stays a change to push", async () => {
  const { run, edit, json, talqing } = await pulled(saying("a", "Old"));
  edit(A, "Old", "New");
  talqing.on(/PATCH/, () => ({ body: talqing.tool("a") }));
  expect(await run("push", "--publish")).toMatchObject({ status: 1, stderr: expect.stringContaining("did not keep") });
  expect(await run("diff")).toMatchObject({ status: 1, stdout: expect.stringContaining("changed here") });
  await run("pull");
  expect([textIn(json(A)), talqing.lines(/publish/)]).toEqual(["New", []]);
  expect((await run("push")).status).toBe(0);
  expect(textIn(talqing.tool("a"))).toBe("New");
});

test.each([/POST \/v1\/tools$/, /PATCH/])(
  "a save whose answer is lost at %s is validated by the next run",
  async (at) => {
    const { run, write, edit, talqing } = await pulled(saying("a", "Old"));
    if (at.test("PATCH")) edit(A, "Old", "New");
    else write("b.tool.json", saying("b", "New"));
    talqing.on(at, (real) => real() && "drop");
    talqing.verdict.errors = ["No such secret"];
    expect([(await run("push")).status, (await run("pull")).status]).toEqual([2, 0]);
    expect(await run("push")).toMatchObject({ status: 1, stderr: expect.stringContaining("No such secret") });
  },
);

test("a file that is renamed after a cut-off create makes no second tool", async () => {
  const { run, write, json, talqing } = checkoutOf(await standIn(), { [A]: saying("a", "One") });
  talqing.on(/POST/, (real) => real() && "drop");
  await run("push");
  write(A, saying("renamed", "Two"));
  expect((await run("push")).status).toBe(0);
  expect(talqing.tools).toMatchObject([{ name: "renamed", id: json(A).id }]);
});

test.each([
  ["operations", "operation"],
  ["operations", "steps"],
  ["json_schema", "json_shema"],
])("`%s` written as `%s` empties no draft, whatever level the settings give that", async (right, wrong) => {
  const { run, edit, write, talqing } = await pulled(saying("a", "A", { json_schema: { type: "object" } }));
  write("tooldef.json", { rules: { "unknown-field": "off", "missing-field": "off" } });
  edit(A, `"${right}"`, `"${wrong}"`);
  expect(await run("push", "--force")).toMatchObject({ status: 1, stderr: expect.stringContaining(right) });
  expect(talqing.lines(WRITES)).toEqual([]);
});

test("a file with a repeated key is not pushed, whatever level the settings give that", async () => {
  const { run, edit, write, talqing } = await pulled(saying("a", "A"));
  write("tooldef.json", { rules: { "duplicate-key": "off" } });
  edit(A, '"text": "A"', '"text": "A", "text": "B"');
  expect(await run("push")).toMatchObject({ status: 1, stderr: expect.stringContaining("repeated key") });
  expect(talqing.lines(WRITES)).toEqual([]);
});

test.each([/POST \/v1\/tools$/, /PATCH/, /validate/, /publish/])(
  "a run that is cut off at %s makes nothing twice",
  async (at) => {
    const { run, write, edit, json, talqing } = await pulled(saying("a", "Old"));
    edit(A, "Old", "New");
    write("b.tool.json", saying("b", "New"));
    talqing.on(at, (real) => real() && "drop");
    await run("push", "--publish");
    expect((await run("push", "--publish")).status).toBe(0);
    expect(talqing.tools.map((tool) => [textIn(tool), tool.published_version])).toEqual([
      ["New", 1],
      ["New", 1],
    ]);
    expect(talqing.lines(WRITES)).toHaveLength(4);
    expect(json("b.tool.json").id).toBe(talqing.tool("b").id);
  },
);

describe("--publish", () => {
  test("publishes what differs from its live version, and names the agents on an older one", async () => {
    const talqing = await standIn(
      saying("a", "Old"),
      saying("quiet", "Hi"),
      named("coded", handler("return {};")),
      saying("draft", "Hi"),
    );
    for (const name of ["a", "quiet", "coded"]) talqing.publish(talqing.tool(name));
    const entry = (name) => ({ tool_id: talqing.tool(name).id });
    talqing.publish(talqing.saveAgent({ name: "Hooked", on_enter: entry("a") }));
    talqing.publish(talqing.saveAgent({ name: "Listed", tools: [entry("a")] }));
    talqing.publish(talqing.saveAgent({ name: "Current", tools: [entry("quiet")] }));
    talqing.saveAgent({ name: "Unpublished", tools: [entry("a")] });
    const { run, edit } = checkoutOf(talqing);
    await run("pull");
    edit(A, "Old", "New");

    const { status, stdout } = await run("push", "--publish");
    expect(status).toBe(0);
    const versions = () => ["a", "quiet", "coded", "draft"].map((name) => talqing.tool(name).published_version);
    expect(versions()).toEqual([2, 1, 1, 1]);
    expect(stdout.match(/agent \w+ still runs version 1 of a/g)).toEqual(
      ["Listed", "Hooked"].map((name) => `agent ${name} still runs version 1 of a`),
    );
    expect(talqing.lines(/^(?!GET).*agents|DELETE/)).toEqual([]);

    talqing.requests.length = 0;
    await run("push", "--publish");
    expect(talqing.lines(/\/tools/)).toEqual(["GET /v1/tools"]);
  });

  test("does not take a changed draft for live because its earlier content was", async () => {
    const { run, edit, talqing } = await pulled(saying("a", "One"));
    await run("push", "--publish");
    talqing.save(saying("a", "Two"));
    await run("pull");
    await run("push", "--publish");
    expect(textIn(talqing.version(talqing.tool("a")))).toBe("Two");
    edit(A, "Two", "Three");
    await run("push");
    await run("push", "--publish");
    expect(textIn(talqing.version(talqing.tool("a")))).toBe("Three");
  });

  test("publishes no draft that was not checked here", async () => {
    const { run, talqing } = await pulled(
      saying("theirs", "Old"),
      saying("wrong", "{{userdate.a}}"),
      saying("raced", "Old"),
    );
    talqing.save(saying("theirs", "Unreviewed"));
    talqing.on(
      new RegExp(`GET .*${talqing.tool("raced").id}`),
      (real) => talqing.save(saying("raced", "Just now")) && real(),
    );
    expect((await run("push", "--publish")).status).toBe(1);
    expect(talqing.lines(WRITES)).toEqual([]);
  });
});
